//! A hall in which to try one rule at a time, with content of the test's own.
//!
//! Five alike members stand at `at(0, 0)` and face east. Each has 1,000 health, 100 power and no
//! chance of a critical, and knows every ability of the scene. A creature's `health = 100` is
//! 1,000 too. Places are in centimetres east and south of the party. The floor runs 50 m each way
//! and 100 m east, and one wall stands on it, from `at(-1000, -1100)` to `at(1000, -1000)`.

// Each test binary uses its own part of this.
#![allow(dead_code)]

mod scene;

use std::ops::Index;

use emberwake_combat::{
    Heading, Ticks,
    content::{AbilityId, AuraId, PoolId},
    fight::{Actor, ActorId, Aim, Event, EventKind, Fight, HeldAura, Intent, Refusal, Seat},
};
pub use scene::Scene;
use terms::Point;

pub const ANA: ActorId = ActorId(0);
pub const BO: ActorId = ActorId(1);
pub const CY: ActorId = ActorId(2);
pub const DI: ActorId = ActorId(3);
pub const ED: ActorId = ActorId(4);
pub const PARTY: [ActorId; 5] = [ANA, BO, CY, DI, ED];

/// Enemies are numbered in the order in which the scene names them.
pub const FOE: ActorId = ActorId(5);
pub const FOE_2: ActorId = ActorId(6);
pub const FOE_3: ActorId = ActorId(7);
pub const FOE_4: ActorId = ActorId(8);

pub const fn at(east: i32, south: i32) -> Point {
    Point { x: 5_000 + east, y: 5_000 + south }
}

/// A fight under way, which remembers all its events. `arena[ANA]` is an actor.
pub struct Arena {
    pub fight: Fight,
    past: Vec<Event>,
}

impl Index<ActorId> for Arena {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        self.fight.actor(id).expect("an actor who is there")
    }
}

/// Acting. Those that return nothing panic at a refusal.
impl Arena {
    pub fn submit(&mut self, who: ActorId, intent: Intent) -> Result<(), Refusal> {
        self.fight.submit(Seat(who.0 as u8), intent)
    }

    #[track_caller]
    pub fn act(&mut self, who: ActorId, intent: Intent) {
        assert_eq!(self.submit(who, intent), Ok(()), "{intent:?}");
    }

    pub fn try_aim(&mut self, who: ActorId, ability: &str, aim: Aim) -> Result<(), Refusal> {
        self.submit(who, Intent::Cast { ability: self.ability(ability), aim })
    }

    pub fn try_cast(&mut self, who: ActorId, ability: &str, on: ActorId) -> Result<(), Refusal> {
        self.try_aim(who, ability, Aim::Actor(on))
    }

    #[track_caller]
    pub fn cast(&mut self, who: ActorId, ability: &str, on: ActorId) {
        assert_eq!(self.try_cast(who, ability, on), Ok(()), "{ability}");
    }

    #[track_caller]
    pub fn cast_at(&mut self, who: ActorId, ability: &str, point: Point) {
        assert_eq!(self.try_aim(who, ability, Aim::Point(point)), Ok(()), "{ability}");
    }

    /// From the next tick. `None` stops.
    #[track_caller]
    pub fn walk(&mut self, who: ActorId, heading: Option<Heading>) {
        self.act(who, Intent::Move { heading, facing: None, at: self.fight.now() });
    }

    /// At once, in a straight line, so not through the wall.
    #[track_caller]
    pub fn place(&mut self, who: ActorId, point: Point) {
        self.cast_at(who, "blink", point);
        assert_eq!(self[who].position, point);
    }

    /// Takes health from a friend, in tens.
    #[track_caller]
    pub fn hurt(&mut self, friend: ActorId, amount: i32) {
        let who = if PARTY.contains(&friend) { friend } else { ANA };
        (0..amount / 10).for_each(|_| self.cast(who, "scratch", friend));
    }

    #[track_caller]
    pub fn fell(&mut self, member: ActorId) {
        self.cast(member, "fell", member);
    }

    pub fn step(&mut self) {
        self.past.extend(self.fight.events());
        self.fight.step();
    }

    pub fn wait(&mut self, millis: u32) {
        (0..Ticks::millis(millis).0).for_each(|_| self.step());
    }

    /// Returns how many milliseconds it took, and panics after two minutes.
    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) -> u32 {
        let start = self.millis();
        while !holds(self) {
            assert!(self.millis() - start < 120_000, "it never happened");
            self.step();
        }
        self.millis() - start
    }
}

/// Looking.
impl Arena {
    pub fn millis(&self) -> u32 {
        Ticks(self.fight.now().0).as_millis()
    }

    pub fn ability(&self, id: &str) -> AbilityId {
        self.fight.content().abilities.find(id).expect(id)
    }

    pub fn aura(&self, id: &str) -> AuraId {
        self.fight.content().auras.find(id).expect(id)
    }

    pub fn pool(&self, id: &str) -> PoolId {
        self.fight.content().pools.find(id).expect(id)
    }

    /// The health that it lacks.
    pub fn lost(&self, who: ActorId) -> i32 {
        self[who].most_health() - self[who].health
    }

    pub fn amount(&self, who: ActorId, pool: &str) -> i32 {
        self[who].pool(self.pool(pool)).expect(pool).amount()
    }

    pub fn held(&self, who: ActorId, aura: &str) -> Option<&HeldAura> {
        self[who].auras.iter().find(|held| held.aura == self.aura(aura))
    }

    pub fn has(&self, who: ActorId, aura: &str) -> bool {
        self.held(who, aura).is_some()
    }

    /// The living ones.
    pub fn summons(&self, owner: ActorId) -> Vec<ActorId> {
        let owned = |actor: &&Actor| actor.owner == Some(owner) && actor.is_alive();
        self.fight.actors().filter(owned).map(|actor| actor.id).collect()
    }

    /// Since the start.
    pub fn log(&self) -> impl Iterator<Item = Event> {
        self.past.iter().chain(self.fight.events()).copied()
    }

    pub fn events(&self, kind: EventKind) -> Vec<Event> {
        self.log().filter(|event| event.kind == kind).collect()
    }

    #[track_caller]
    pub fn last(&self, kind: EventKind) -> Event {
        self.events(kind).pop().expect("an event of that kind")
    }

    /// When each event of a kind happened, in milliseconds.
    pub fn times(&self, kind: EventKind) -> Vec<u32> {
        self.events(kind).iter().map(|event| Ticks(event.tick.0).as_millis()).collect()
    }

    /// The `raw` of each event of a kind.
    pub fn raws(&self, kind: EventKind) -> Vec<i32> {
        self.events(kind).iter().map(|event| event.raw).collect()
    }
}
