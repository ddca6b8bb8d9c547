//! What came of a run, and of many.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use terms::Class;

use crate::{
    Ticks,
    content::{AbilityId, CreatureId},
    fight::{ActorId, Event, EventKind, Fight, Side},
    saving,
};

/// A summon's deeds count as its owner's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassTally {
    /// How many seats it had, and in how many of them it won.
    pub seats: u64,
    pub wins: u64,
    pub combat_ticks: u64,
    pub damage: u64,
    /// Effective healing, and what its shields absorbed.
    pub healing: u64,
    pub overheal: u64,
    pub damage_taken: u64,
    pub deaths: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BossTally {
    pub pulls: u64,
    pub kills: u64,
    pub ticks: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub is_won: bool,
    /// If time ran out, the index of the first pack that still stood.
    pub stuck_at: Option<usize>,
    pub ticks: u64,
    pub combat_ticks: u64,
    pub wipes: u64,
    /// By seat.
    pub members: Vec<(Class, ClassTally)>,
    pub bosses: BTreeMap<CreatureId, BossTally>,
    /// How many members each ability killed.
    pub killed_by: BTreeMap<AbilityId, u64>,
    /// Of the final state, and of every event on the way.
    pub digest: String,
    pub(super) history: u64,
}

impl ClassTally {
    /// An amount for each second in combat.
    pub fn rate(&self, amount: u64) -> u64 {
        amount * u64::from(Ticks::PER_SECOND) / self.combat_ticks.max(1)
    }
}

impl Outcome {
    pub(super) fn of(classes: &[Class]) -> Self {
        Self {
            members: classes.iter().map(|&class| (class, ClassTally::default())).collect(),
            ..Self::default()
        }
    }

    pub(super) fn count(&mut self, fight: &Fight) {
        self.ticks += 1;
        self.combat_ticks += u64::from(fight.progress().in_combat);
        for event in fight.events() {
            let id = |actor: Option<ActorId>| actor.map_or(u64::MAX, |id| id.0.into());
            for part in [
                u64::from(event.tick.0) << 32 | u64::from(event.raw.cast_unsigned()),
                id(event.source) << 32 ^ id(event.target),
            ] {
                self.history =
                    (self.history.rotate_left(5) ^ part).wrapping_mul(0x517c_c1b7_2722_0a95);
            }
            self.count_event(fight, event);
        }
    }

    fn count_event(&mut self, fight: &Fight, event: &Event) {
        // By slot, since a summon may have gone in the same tick.
        let (source, target) =
            (event.source.map(|id| &fight.state[id]), event.target.map(|id| &fight.state[id]));
        let amount = |amount: i32| amount.max(0) as u64;
        let (is_on_enemy, boss) = (
            target.is_some_and(|target| target.side == Side::Enemy),
            target.filter(|target| target.is_boss()),
        );
        if let Some((_, by)) =
            source.and_then(|source| self.members.get_mut(source.owner.unwrap_or(source.id).slot()))
        {
            match event.kind {
                EventKind::Damage if is_on_enemy => {
                    by.damage += amount(event.effective + event.absorbed)
                }
                EventKind::Heal | EventKind::Absorbed => {
                    (by.healing, by.overheal) =
                        (by.healing + amount(event.effective), by.overheal + amount(event.overheal))
                }
                _ => {}
            }
        }
        let member =
            event.target.and_then(|id| self.members.get_mut(id.slot())).map(|(_, tally)| tally);
        match (event.kind, member, boss.and_then(|boss| boss.creature())) {
            (EventKind::Damage, Some(member), _) => {
                member.damage_taken += amount(event.effective + event.absorbed)
            }
            (EventKind::Died, Some(member), _) => {
                member.deaths += 1;
                event
                    .ability
                    .into_iter()
                    .for_each(|ability| *self.killed_by.entry(ability).or_default() += 1);
            }
            (EventKind::Wiped, ..) => self.wipes += 1,
            (EventKind::Pulled, _, Some(kind)) => self.bosses.entry(kind).or_default().pulls += 1,
            (EventKind::BossDefeated, _, Some(kind)) => {
                let (tally, engaged_at) = (
                    self.bosses.entry(kind).or_default(),
                    boss.and_then(|boss| boss.mind.as_ref()?.engaged_at),
                );
                (tally.kills, tally.ticks) = (
                    tally.kills + 1,
                    tally.ticks + u64::from(event.tick.since(engaged_at.unwrap_or(event.tick)).0),
                );
            }
            _ => {}
        }
    }
}

/// Of runs in the order of their seeds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub runs: u64,
    pub wins: u64,
    pub wipes: u64,
    pub ticks: u64,
    pub combat_ticks: u64,
    /// Of the runs that were won.
    pub winning_ticks: u64,
    pub classes: BTreeMap<Class, ClassTally>,
    /// `ticks` is of the kills only.
    pub bosses: BTreeMap<CreatureId, BossTally>,
    pub killed_by: BTreeMap<AbilityId, u64>,
    /// How many ran out of time, by the index of the first pack that still stood.
    pub stuck_at: BTreeMap<usize, u64>,
    pub digest: String,
}

impl Summary {
    pub fn deaths(&self) -> u64 {
        self.classes.values().map(|class| class.deaths).sum()
    }

    pub fn add(&mut self, outcome: &Outcome) {
        let won = u64::from(outcome.is_won);
        self.runs += 1;
        self.wins += won;
        self.wipes += outcome.wipes;
        self.ticks += outcome.ticks;
        self.combat_ticks += outcome.combat_ticks;
        self.winning_ticks += won * outcome.ticks;
        self.digest = saving::digest(format!("{}{}", self.digest, outcome.digest).as_bytes());
        if let Some(pack) = outcome.stuck_at {
            *self.stuck_at.entry(pack).or_default() += 1;
        }
        for (class, member) in &outcome.members {
            let total = self.classes.entry(*class).or_default();
            total.seats += 1;
            total.wins += won;
            total.combat_ticks += outcome.combat_ticks;
            total.damage += member.damage;
            total.healing += member.healing;
            total.overheal += member.overheal;
            total.damage_taken += member.damage_taken;
            total.deaths += member.deaths;
        }
        for (boss, fought) in &outcome.bosses {
            let total = self.bosses.entry(*boss).or_default();
            *total = BossTally {
                pulls: total.pulls + fought.pulls,
                kills: total.kills + fought.kills,
                ticks: total.ticks + fought.ticks,
            };
        }
        for (ability, deaths) in &outcome.killed_by {
            *self.killed_by.entry(*ability).or_default() += deaths;
        }
    }
}

impl FromIterator<Outcome> for Summary {
    fn from_iter<Outcomes: IntoIterator<Item = Outcome>>(outcomes: Outcomes) -> Self {
        let mut summary = Self::default();
        outcomes.into_iter().for_each(|outcome| summary.add(&outcome));
        summary
    }
}
