//! What a prompt may say of a resident.
//!
//! [`Persona::recall`] gives public memories alone, unless there is a listener who may hear more.

use std::fmt::Write;

use chronicle::Names;
use sim::Simulation;
use society::{Memory, Recollection, Resident, Whisperer};
use terms::{CharacterId, Keyword, RealmTime};

use crate::{
    prompt::quoted,
    recall::{Recalled, rank},
};

/// Whoever whispered.
pub struct Listener {
    pub from: Whisperer,
    /// Their character's. An account's name is half of a sign-in, and goes into no prompt.
    pub name: Option<String>,
    /// The last few with this resident, the oldest first.
    pub earlier: Vec<Exchange>,
    /// How many there have been in all.
    pub turn: u64,
}

pub struct Exchange {
    pub heard: String,
    pub said: String,
}

#[derive(Clone, Copy)]
pub struct Persona<'a> {
    pub simulation: &'a Simulation,
    pub resident: &'a Resident,
    /// `None` for anything that can become public.
    pub listener: Option<&'a Listener>,
}

impl Names for Persona<'_> {
    fn character(&self, who: CharacterId) -> Option<String> {
        match who {
            CharacterId::Human(id) => {
                self.listener.filter(|it| it.from.character == Some(id))?.name.clone()
            }
            resident => self.simulation.society().character(resident),
        }
    }
}

impl<'a> Persona<'a> {
    /// All that they may draw on, the best first.
    pub(crate) fn recall(&self, query: &str) -> Vec<Recalled<'a>> {
        let society = self.simulation.society();
        let memories = society.memories(self.resident.id).into_iter().flat_map(|all| all.iter());
        let from = self.listener.map(|listener| listener.from);
        let allowed =
            memories.filter(|it| from.map_or(it.what.is_public(), |from| from.may_hear(&it.what)));
        let recalled = allowed.map(|memory| Recalled {
            memory,
            text: self.words_for(memory),
            is_shared: matches!(memory.what, Recollection::Whisper(_))
                || from.is_some_and(|from| from.shares(&memory.what)),
            matches: 0,
        });
        rank(recalled.collect(), query, society.now())
    }

    /// In words, the best first.
    pub fn memories_of(&self, query: &str, most: usize) -> Vec<String> {
        self.recall(query).into_iter().take(most).map(|it| it.text).collect()
    }

    pub(crate) fn words_for(&self, memory: &Memory) -> String {
        let words = chronicle::recall(memory, &self.simulation.content().atlas, self).to_string();
        match memory.what {
            Recollection::Boss(_) | Recollection::Run(_) => format!("On a dungeon run: {words}"),
            _ => words,
        }
    }

    pub(crate) fn trust(&self) -> i8 {
        let character = self.listener.and_then(|listener| listener.from.character);
        let trust = |id| self.simulation.society().trust(self.resident.id, CharacterId::Human(id));
        character.map_or(0, trust)
    }

    pub(crate) fn doing(&self) -> String {
        match self.simulation.whereabouts(self.resident.id) {
            Some(body) => chronicle::doing(&body, &self.simulation.content().atlas),
            None if self.resident.delve.is_some() => "On a dungeon run".to_owned(),
            None => "Just arriving".to_owned(),
        }
    }

    /// Nothing in it is finer than the part of the day, so that a repeated request is the same prompt.
    pub(crate) fn describe(&self) -> String {
        let (society, resident) = (self.simulation.society(), self.resident);
        let nature = society.personality(resident);
        let calling = terms::calling(resident.ancestry, resident.class, resident.build);
        let mut text = format!(
            "{} is a level {} {} {} of the {}, in a fantasy realm.\nNature: {}\nGoal: {}\n",
            resident.name,
            resident.level,
            calling[0],
            calling[1],
            resident.faction.label(),
            quoted(&format!("{}. {}", nature.name, nature.description)),
            quoted(&resident.goal.text),
        );
        if let Some(guild) = resident.guild.and_then(|id| society.guild(id)) {
            let _ = writeln!(text, "Guild: {}", guild.name);
        }
        let zone = self.simulation.content().atlas.zone(resident.zone);
        let time =
            ["night", "morning", "afternoon", "evening"][usize::from(society.now().hour() / 6)];
        let _ = writeln!(
            text,
            "It is {time} in {}. {}.",
            zone.map_or("the wilds", |it| &it.name),
            self.doing()
        );
        text
    }

    /// The oldest first, as they were lived.
    pub(crate) fn list<'m>(&self, recalled: impl Iterator<Item = &'m Recalled<'m>>) -> String {
        let mut recalled: Vec<_> = recalled.collect();
        recalled.sort_by_key(|it| it.memory.id);
        let mut text = format!("What {} remembers:\n", self.resident.name);
        for Recalled { memory, text: words, .. } in recalled {
            let _ =
                writeln!(text, "- {}: {}", age(memory.at, self.simulation.now()), quoted(words));
        }
        text
    }
}

fn age(at: RealmTime, now: RealmTime) -> String {
    match now.since(at) / RealmTime::HOUR {
        0 => "Within the hour".to_owned(),
        1..24 => "Hours ago".to_owned(),
        24..48 => "Yesterday".to_owned(),
        hours => format!("{} days ago", hours / 24),
    }
}
