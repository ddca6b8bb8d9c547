//! What a player or a watcher is shown, and what a client can foresee from that.
//!
//! A view is built field by field. It holds no seed, threat, timer of a creature's or hidden enemy,
//! and names no hidden enemy as a source or a target.

mod prediction;

pub use prediction::Prediction;
use serde::{Deserialize, Serialize};
use terms::{Difficulty, Point};

use crate::{
    Heading, Length, RestoreError, Tick,
    content::{AbilityId, AuraId, DungeonId, Stats},
    fight::{
        Actor, ActorId, Aim, Cast, Event, Fight, Hands, HeldAura, Identity, Logged, Patch, Pool,
        Progress, Seat, Side,
    },
    saving,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub tick: Tick,
    pub dungeon: DungeonId,
    pub difficulty: Difficulty,
    pub progress: Progress,
    /// The party's members first, in the order of their seats.
    pub figures: Vec<Figure>,
    pub patches: Vec<ShownPatch>,
    /// `None` for a watcher.
    pub own: Option<Own>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub id: ActorId,
    pub identity: Identity,
    pub side: Side,
    pub owner: Option<ActorId>,
    pub position: Point,
    pub facing: Heading,
    pub bulk: Length,
    pub health: i32,
    pub most_health: i32,
    pub target: Option<ActorId>,
    pub cast: Option<Cast>,
    pub auras: Vec<ShownAura>,
    pub pools: Vec<Pool>,
    pub is_engaged: bool,
    pub is_evading: bool,
    pub is_resting: bool,
    /// From 1; 0 for a member.
    pub phase: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownAura {
    pub aura: AuraId,
    pub source: Option<ActorId>,
    pub stacks: u8,
    pub charges: u8,
    pub absorb: i32,
    pub gained: Tick,
    pub ends: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShownPatch {
    pub ability: AbilityId,
    pub side: Side,
    pub centre: Point,
    pub radius: Length,
    pub placed: Tick,
    pub strikes: Tick,
    pub ends: Tick,
}

/// What only a seat's own player needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Own {
    pub seat: Seat,
    /// Before auras.
    pub base: Stats,
    pub hands: Hands,
    /// For each of its auras in turn, when it next pulses and when its proc is ready.
    pub aura_timers: Vec<(Tick, Tick)>,
}

impl View {
    pub fn figure(&self, id: ActorId) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.id == id)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        saving::encode(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RestoreError> {
        saving::decode(bytes)
    }
}

impl Fight {
    /// For a seat, or without one for a watcher. Both see what the party sees.
    pub fn view(&self, seat: Option<Seat>) -> View {
        let show =
            |&Patch {
                 ability,
                 side,
                 centre,
                 radius,
                 placed,
                 strikes,
                 ends,
                 next_pulse: _,
                 every: _,
                 origin: _,
             }| ShownPatch { ability, side, centre, radius, placed, strikes, ends };
        View {
            tick: self.now(),
            dungeon: self.dungeon(),
            difficulty: self.state.difficulty,
            progress: *self.progress(),
            figures: self
                .actors()
                .filter(|actor| actor.is_seen_by(Side::Party))
                .map(|actor| self.figure(actor))
                .collect(),
            patches: self.state.patches.iter().map(show).collect(),
            own: seat.and_then(|seat| self.own(seat)),
        }
    }

    /// Of [`Self::events`], what the party saw. What a hidden enemy did to someone has no source.
    pub fn seen_events(&self) -> impl Iterator<Item = Event> {
        self.state.log.iter().filter_map(|&Logged { event, hides_source, hides_target }| {
            let was_felt = !hides_source
                || event.target.is_some()
                    && !matches!(
                        event.kind,
                        crate::fight::EventKind::CastStarted | crate::fight::EventKind::Cast
                    );
            (was_felt && !hides_target)
                .then_some(Event { source: event.source.filter(|_| !hides_source), ..event })
        })
    }

    /// All that a seat's view has beyond a watcher's.
    pub fn own(&self, seat: Seat) -> Option<Own> {
        let member = self.member(seat)?;
        let is_unseen = |id| self.state.seen_by(Side::Party, id).is_err();
        let mut hands = member.hands.clone();
        // A burst can leave combo points on an enemy that it did not reveal.
        hands.combo.take_if(|&mut (on, _)| is_unseen(on));
        // An ability that needs no target is queued with whatever aim it was given.
        if let Some((_, aim)) = &mut hands.queued
            && matches!(*aim, Aim::Actor(id) if is_unseen(id))
        {
            *aim = Aim::Current;
        }
        let timers = member.auras.iter().map(|held| (held.next_pulse, held.proc_ready_at));
        Some(Own { seat, base: member.base, hands, aura_timers: timers.collect() })
    }

    fn figure(&self, actor: &Actor) -> Figure {
        let seen =
            |id: Option<ActorId>| id.filter(|&id| self.state.seen_by(Side::Party, id).is_ok());
        let show = |&HeldAura {
                        aura,
                        stacks,
                        charges,
                        absorb,
                        gained,
                        ends,
                        origin,
                        next_pulse: _,
                        proc_ready_at: _,
                    }| ShownAura {
            aura,
            source: seen(Some(origin.source)),
            stacks,
            charges,
            absorb,
            gained,
            ends,
        };
        let Actor {
            id,
            identity,
            side,
            owner,
            position,
            facing,
            bulk,
            health,
            target,
            cast,
            ref auras,
            ref pools,
            ref hands,
            ref mind,
            stats: _,
            condition: _,
            base: _,
            passives: _,
            repeats: _,
            lends_threat: _,
            next_aura_at: _,
            is_gone: _,
        } = *actor;
        Figure {
            id,
            identity,
            side,
            owner: seen(owner),
            position,
            facing,
            bulk,
            health,
            most_health: actor.most_health(),
            target: seen(target),
            cast: cast.map(|cast| Cast { target: seen(cast.target), ..cast }),
            auras: auras.iter().map(show).collect(),
            pools: pools.clone(),
            is_engaged: actor.is_engaged(),
            is_evading: actor.is_evading(),
            is_resting: hands.is_resting,
            phase: mind.as_ref().map_or(0, |mind| mind.phase),
        }
    }
}
