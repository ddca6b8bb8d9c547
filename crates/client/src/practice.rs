//! A whole dungeon with four companions, played on this machine alone.

use std::sync::Arc;

use combat::{
    Seed,
    companion::{Companion, Order, Skill, Style},
    content::{ContentPack, DungeonId},
    fight::{Event, Fight, Intent, PackState, Refusal, Seat, Setup},
    trial::Trial,
    view::View,
};
use terms::{Class, CombatRole, Difficulty, Keyword};

use crate::Sitter;

const COMPANIONS: [&str; 5] = ["Bren", "Ila", "Corr", "Wyn", "Tace"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub dungeon: DungeonId,
    pub difficulty: Difficulty,
    pub class: Class,
    /// The only boss to fight, counting from 1.
    pub boss: Option<u8>,
}

pub struct Practice {
    fight: Fight,
    seat: Seat,
    companions: Vec<Companion>,
    only_pack: Option<usize>,
    /// How many of the fight's present events have been handed over.
    told: usize,
}

impl Practice {
    /// `None` if the content has no such dungeon, boss or class.
    pub fn start(content: &Arc<ContentPack>, plan: Plan, seed: Seed) -> Option<Self> {
        let dungeon = content.dungeons.get(plan.dungeon)?;
        let only_pack = match plan.boss {
            Some(number) => {
                Some(dungeon.bosses(content).nth(usize::from(number).checked_sub(1)?)?.0)
            }
            None => None,
        };
        // One of each class that deals damage, so that no two in the party look alike.
        let strikers =
            Class::ALL.iter().copied().filter(|class| class.role() == CombatRole::Damage);
        let with = strikers.filter(|&class| class != plan.class).chain([plan.class]).collect();
        let classes = Trial { with, ..Trial::of(plan.dungeon) }.party(seed);
        let seat = Seat(classes.iter().position(|&class| class == plan.class)? as u8);
        let party = classes.iter().map(|&class| content.loadout(class, dungeon.level));
        let setup = Setup {
            dungeon: plan.dungeon,
            difficulty: plan.difficulty,
            party: party.collect::<Option<_>>()?,
            seed,
            first_pack: only_pack.unwrap_or(0),
        };
        let (style, quirks) =
            (Style { skill: Skill::BEST, ..Style::default() }, seed.derive("quirks"));
        let others = (0..classes.len() as u8).map(Seat).filter(|&other| other != seat);
        let companion = |other: Seat| Companion::new(other, style, quirks ^ u64::from(other.0));
        Some(Self {
            fight: Fight::new(content.clone(), &setup).ok()?,
            seat,
            companions: others.map(companion).collect(),
            only_pack,
            told: 0,
        })
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn sitters(&self) -> Vec<Sitter> {
        let sitter = |(index, name): (u8, &str)| {
            let is_ai = Seat(index) != self.seat;
            Sitter { name: if is_ai { name } else { "You" }.to_owned(), is_ai }
        };
        (0..).zip(COMPANIONS).map(sitter).collect()
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    pub fn view(&self) -> View {
        self.fight.view(Some(self.seat))
    }

    pub fn submit(&mut self, intent: Intent) -> Result<(), Refusal> {
        self.fight.submit(self.seat, intent)
    }

    /// Take the events first, since a step forgets them.
    pub fn step(&mut self) {
        self.fight.step();
        self.told = 0;
        let mut scratch = Vec::new();
        for companion in &mut self.companions {
            companion.play(&mut self.fight, &mut scratch);
        }
    }

    /// What the party has seen since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.fight.seen_events().skip(self.told).collect();
        self.told += events.len();
        events
    }

    pub fn is_won(&self) -> bool {
        let is_cleared = |pack| self.fight.pack_state(pack) == Some(PackState::Cleared);
        self.only_pack.map_or(self.fight.progress().is_won, is_cleared)
    }

    pub fn order(&mut self, order: Order) {
        self.companions.iter_mut().for_each(|companion| companion.order = order);
    }

    pub fn set_skill(&mut self, skill: Skill) {
        self.companions.iter_mut().for_each(|companion| companion.style.skill = skill);
    }
}
