//! A whole dungeon with four companions, played on this machine alone.

use std::sync::Arc;

use combat::{
    Seed,
    companion::{Companion, Skill, Style},
    content::{ContentPack, DungeonId},
    fight::{Actor, Fight, PackState, Refusal, Seat, Setup},
    trial::Trial,
};
use terms::{Class, CombatRole, Difficulty, Keyword};
use wire::{
    fight::{Input, Party, Picture, Place, told_since},
    room::{Attendance, Seated},
};

use super::{Moment, News, TICK_MILLIS};

const COMPANIONS: [&str; 5] = ["Bren", "Ila", "Corr", "Wyn", "Tace"];
/// After a longer gap, such as a sleeping tab's, the fight goes on from where it was.
const LONGEST_CATCH_UP: f64 = 10.0 * TICK_MILLIS;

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
    party: Party,
    /// Milliseconds that have passed and are not yet played.
    elapsed: f64,
    has_news: bool,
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
        let place = |index| Place { is_ai: Seat(index) != seat, ..Place::default() };
        let seats = (0..classes.len() as u8).map(place).collect();
        Some(Self {
            party: Party { seats, skill: style.skill.dial(), ..Party::default() },
            elapsed: 0.0,
            has_news: true,
            fight: Fight::new(content.clone(), &setup).ok()?,
            seat,
            companions: others.map(companion).collect(),
            only_pack,
            told: 0,
        })
    }

    pub fn is_won(&self) -> bool {
        let is_cleared = |pack| self.fight.pack_state(pack) == Some(PackState::Cleared);
        self.only_pack.map_or(self.fight.progress().is_won, is_cleared)
    }

    pub(super) fn content(&self) -> &Arc<ContentPack> {
        self.fight.content()
    }

    pub(super) fn pass(&mut self, millis: f64) {
        self.elapsed += millis.clamp(0.0, LONGEST_CATCH_UP);
    }

    pub(super) fn next_news(&mut self) -> Option<News> {
        if !std::mem::take(&mut self.has_news) {
            self.elapsed = Some(self.elapsed - TICK_MILLIS).filter(|&left| left >= 0.0)?;
            self.fight.step();
            self.told = 0;
            let mut scratch = Vec::new();
            self.companions.iter_mut().for_each(|it| it.play(&mut self.fight, &mut scratch));
        }
        let picture = Picture { view: self.fight.view(None), party: self.party.clone() };
        Some(News { picture, events: told_since(&self.fight, &mut self.told).collect() })
    }

    pub(super) fn moment(&self) -> Moment {
        let ahead = f64::from(self.fight.now().0) + self.elapsed / TICK_MILLIS;
        Moment { ahead, behind: ahead - 1.0 }
    }

    pub(super) fn sitters(&self, party: &Party) -> Vec<Seated> {
        let sitter = |(place, name): (&Place, &str)| {
            let (name, attendance) =
                if place.is_ai { (name, Attendance::Ai) } else { ("You", Attendance::Present) };
            Seated { name: name.to_owned(), attendance, readiness: None }
        };
        party.seats.iter().zip(COMPANIONS).map(sitter).collect()
    }

    pub(super) fn own(&self) -> Option<&Actor> {
        self.fight.member(self.seat)
    }

    /// With one player, a vote simply carries.
    pub(super) fn give(&mut self, input: Input) -> Result<(), Refusal> {
        match input {
            Input::Intent(intent) => self.fight.submit(self.seat, intent)?,
            Input::Mark(mark, bearer) => {
                self.party.marks = self.party.marks.map(|other| other.filter(|_| other != bearer));
                self.party.marks[mark as usize] = bearer;
            }
            Input::Order(command) => self.party.command = command,
            Input::Vote(dial) => self.party.skill = dial,
        }
        for companion in &mut self.companions {
            companion.order = self.party.command.from_seat(self.seat);
            companion.style.skill = self.party.skill.try_into().unwrap_or(Skill::BEST);
        }
        self.has_news = true;
        Ok(())
    }
}
