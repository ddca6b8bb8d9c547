//! Plays a seat in any role, through the same intents as a person.
//!
//! A companion goes by what abilities do, never by their names, and by what a player could see:
//! it knows nothing of hidden enemies or of rolls to come.

mod choosing;
mod footwork;
mod hazards;
mod outlook;
mod style;
mod travelling;
mod worth;

use std::collections::VecDeque;

use outlook::Outlook;
use serde::{Deserialize, Serialize};
pub use style::{Handicap, Skill, Style};
use terms::{PARTY_SIZE, Point};

use crate::{
    Tick, Ticks,
    fight::{Fight, Intent, Seat},
};

/// How often it looks up when nothing of its own is about to finish.
const GLANCE: Ticks = Ticks(4);

/// What the party's leader has asked of its companions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Keep near this seat, and start no fights.
    Follow(Seat),
    /// Stay here, and fight only what comes.
    Wait,
    /// Follow this seat, and go for whatever it has targeted.
    Attack(Seat),
    /// The tank takes the party through the dungeon.
    #[default]
    Lead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Companion {
    seat: Seat,
    pub style: Style,
    pub order: Order,
    /// Sets its lapses apart from every other companion's.
    quirk: u64,
    looks_at: Tick,
    /// Where it is running to, out of harm's way.
    refuge: Option<Point>,
    /// Since when some enemy has been after anyone but a tank.
    loose_since: Option<Tick>,
    /// The party's health at recent glances, oldest first, since a wound takes a moment to notice.
    recent_health: VecDeque<(Tick, [i32; PARTY_SIZE])>,
}

impl Companion {
    /// `quirk` decides which things it will be slow to notice.
    pub fn new(seat: Seat, style: Style, quirk: u64) -> Self {
        Self {
            seat,
            style,
            order: Order::default(),
            quirk,
            looks_at: Tick(seat.0.into()),
            refuge: None,
            loose_since: None,
            recent_health: VecDeque::new(),
        }
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Call it between ticks. It adds what it wants to do, if anything, to `intents`.
    pub fn decide(&mut self, fight: &Fight, intents: &mut Vec<Intent>) {
        let now = fight.now();
        if now < self.looks_at {
            return;
        }
        self.looks_at = now + GLANCE;
        let is_over = fight.progress().is_won && fight.progress().portal.is_none();
        let Some(me) = fight.member(self.seat).filter(|me| me.is_alive() && !is_over) else {
            return;
        };
        let outlook = Outlook::of(fight, me, self);
        let stance = if fight.progress().in_combat {
            self.take_position(&outlook)
        } else {
            self.travel(&outlook)
        };
        let done_at = self.act(&outlook, stance, intents);
        self.looks_at = self.looks_at.min(done_at.max(now + Ticks(1)));
    }

    /// Decides, and gives the fight its intents. `scratch` saves allocating a list each time.
    pub fn play(&mut self, fight: &mut Fight, scratch: &mut Vec<Intent>) {
        self.decide(fight, scratch);
        for intent in scratch.drain(..) {
            // Like a player, it is sometimes refused, and tries something else at its next glance.
            _ = fight.submit(self.seat, intent);
        }
    }

    /// Notes everyone's health, and returns it as it was a reaction ago.
    fn health_as_noticed(&mut self, fight: &Fight) -> [i32; PARTY_SIZE] {
        let (now, members) = (fight.now(), fight.members());
        self.recent_health.push_back((
            now,
            std::array::from_fn(|seat| members.get(seat).map_or(0, |member| member.health)),
        ));
        while self
            .recent_health
            .get(1)
            .is_some_and(|&(at, _)| now.since(at) >= self.style.skill.reaction())
        {
            self.recent_health.pop_front();
        }
        self.recent_health[0].1
    }
}

/// Where a companion wants to be.
#[derive(Clone, Copy, PartialEq)]
enum Stance {
    Stand,
    /// As `Stand`, and it uses nothing that would move it.
    Hold,
    Rest,
    /// It stops for anything worth casting.
    Approach(Point),
    /// It stops for nothing.
    Hurry(Point),
}
