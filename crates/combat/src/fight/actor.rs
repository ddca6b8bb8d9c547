//! Anyone in a fight.

use serde::{Deserialize, Serialize};
use terms::{Class, CombatRole, Point};

use super::{Aim, Condition, HeldAura, Mind, Pool, Runes, control::Repeats};
use crate::{
    Heading, Length, Tick,
    content::{AbilityId, AuraId, CreatureId, GroupId, Stat, Stats},
};

/// A slot, and how often it has been reused, so that a summon's id is never another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId(pub u32);

/// A place in the party, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl ActorId {
    const SLOTS: u32 = 1 << 10;

    /// A view lists its figures in this order.
    pub fn slot(self) -> usize {
        (self.0 % Self::SLOTS) as usize
    }

    pub(crate) fn successor(self) -> Self {
        Self(self.0.wrapping_add(Self::SLOTS))
    }
}

impl From<Seat> for ActorId {
    fn from(seat: Seat) -> Self {
        Self(seat.0.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Party,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Identity {
    Member(Class),
    Creature(CreatureId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cast {
    pub ability: AbilityId,
    pub target: Option<ActorId>,
    pub point: Option<Point>,
    /// Fixed at the start, so that a cone can be stepped out of.
    pub toward: Heading,
    pub started: Tick,
    pub ends: Tick,
    /// When a channel would end if nothing cut it short.
    pub unhurried_end: Tick,
    pub pulses: u8,
    pub pushbacks: u8,
    /// What a channel paid at its start.
    pub combo: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    pub ability: AbilityId,
    pub rank: u8,
    pub ready_at: Tick,
}

/// What an actor is doing and able to do. Its own player is shown it, and nobody else.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hands {
    pub known: Vec<Known>,
    pub global_ready_at: Tick,
    pub shared_ready_at: Vec<(GroupId, Tick)>,
    /// By school.
    pub locked_until: [Tick; 7],
    pub queued: Option<(AbilityId, Aim)>,
    pub runes: Option<Runes>,
    pub combo: Option<(ActorId, u8)>,
    pub attack: Option<AbilityId>,
    pub attack_ready_at: Tick,
    pub is_attacking: bool,
    pub is_resting: bool,
    pub heading: Option<Heading>,
    /// While set, walking does not turn the actor.
    pub held_facing: Option<Heading>,
    /// Moves for ticks still to come, soonest first: when, the heading, and the facing.
    pub planned: Vec<(Tick, Option<Heading>, Option<Heading>)>,
    pub fleeing: Heading,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub id: ActorId,
    pub identity: Identity,
    pub side: Side,
    pub owner: Option<ActorId>,
    pub position: Point,
    pub facing: Heading,
    pub bulk: Length,
    pub health: i32,
    /// With its auras counted in.
    pub stats: Stats,
    pub condition: Condition,
    pub target: Option<ActorId>,
    pub cast: Option<Cast>,
    pub auras: Vec<HeldAura>,
    pub pools: Vec<Pool>,
    pub hands: Hands,
    /// Every creature has one, and no member.
    pub mind: Option<Box<Mind>>,
    pub(crate) base: Stats,
    pub(crate) passives: Vec<AuraId>,
    pub(crate) repeats: Repeats,
    pub(crate) lends_threat: Option<(ActorId, Tick)>,
    pub(crate) next_aura_at: Tick,
    /// Its slot is free.
    pub(crate) is_gone: bool,
}

impl Actor {
    pub(crate) fn new(
        id: ActorId,
        identity: Identity,
        side: Side,
        position: Point,
        base: Stats,
    ) -> Self {
        let base = base.bounded();
        Self {
            id,
            identity,
            side,
            owner: None,
            position,
            facing: Heading::EAST,
            bulk: Length(0),
            health: base[Stat::Health],
            stats: base,
            condition: Condition::default(),
            target: None,
            cast: None,
            auras: Vec::new(),
            pools: Vec::new(),
            hands: Hands::default(),
            mind: None,
            base,
            passives: Vec::new(),
            repeats: Repeats::default(),
            lends_threat: None,
            next_aura_at: Tick::NEVER,
            is_gone: false,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn most_health(&self) -> i32 {
        self.stats[Stat::Health]
    }

    /// Rounded up, so that only the dead are at 0.
    pub fn health_percent(&self) -> i32 {
        (self.health as u64 * 100).div_ceil(self.most_health() as u64) as i32
    }

    pub fn role(&self) -> Option<CombatRole> {
        match self.identity {
            Identity::Member(class) => Some(class.role()),
            Identity::Creature(_) => None,
        }
    }

    pub fn creature(&self) -> Option<CreatureId> {
        match self.identity {
            Identity::Member(_) => None,
            Identity::Creature(creature) => Some(creature),
        }
    }

    pub fn is_boss(&self) -> bool {
        self.mind.as_ref().is_some_and(|mind| mind.is_boss)
    }

    /// Every enemy has one, and nobody on the party's side.
    pub(crate) fn pack(&self) -> Option<u16> {
        self.mind.as_ref().and_then(|mind| mind.pack)
    }

    /// On its way home, where nothing can touch it.
    pub fn is_evading(&self) -> bool {
        self.mind.as_ref().is_some_and(|mind| mind.is_evading)
    }

    /// Stealth hides an actor from the other side only.
    pub fn is_seen_by(&self, side: Side) -> bool {
        self.side == side || !self.condition.is_hidden
    }

    /// Whether the gap between their edges is at most `range`.
    pub fn is_within(&self, range: Length, other: &Self) -> bool {
        (range + self.bulk + other.bulk).spans(self.position, other.position)
    }

    pub fn known(&self, ability: AbilityId) -> Option<&Known> {
        self.hands.known.iter().find(|known| known.ability == ability)
    }

    pub fn combo_on(&self, target: ActorId) -> u8 {
        self.hands.combo.filter(|&(on, _)| on == target).map_or(0, |(_, points)| points)
    }
}
