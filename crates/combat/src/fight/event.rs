//! One record for everything that happens to an actor.

use serde::{Deserialize, Serialize};

use super::{ActorId, Origin, Refusal, Rules, Side};
use crate::{
    Tick,
    content::{AbilityId, AuraId, PoolId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    CastStarted,
    /// It was paid for and took effect; for a channel, it began.
    /// `raw` is what it cost in mana.
    Cast,
    /// Its caster moved, stopped, was controlled or died.
    CastCancelled,
    /// It was queued or under way, and then could not be done.
    CastFailed(Refusal),
    /// `raw` is in milliseconds.
    PushedBack,
    /// The cast that was ended.
    Interrupted(AbilityId),
    /// `overheal` is what went past death.
    Damage,
    Heal,
    /// A shield took damage. The source is whoever gave it.
    Absorbed,
    Immune,
    Reflected,
    /// Also a refresh. `raw` is how long it lasts, in milliseconds, and `effective` its stacks.
    AuraGained,
    AuraLost,
    Dispelled,
    /// Of no pool, it is runes.
    Restored(Option<PoolId>),
    ComboGained,
    /// `raw` is in milliseconds.
    CooldownShortened(AbilityId),
    /// `raw` is in milliseconds.
    Taunted,
    ThreatChanged,
    /// A charge, leap, knockback or drag. `raw` is in centimetres.
    Displaced,
    GroundPlaced,
    Summoned,
    Dismissed,
    Hid,
    Revealed,
    Died,
    Raised,
    Pulled,
    /// It is home again, and whole.
    Reset,
    /// `raw` is the phase's number.
    PhaseBegan,
    Enraged,
    BossDefeated,
    Wiped,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    pub kind: EventKind,
    pub source: Option<ActorId>,
    pub target: Option<ActorId>,
    pub ability: Option<AbilityId>,
    pub aura: Option<AuraId>,
    /// For damage and healing, the sum of the next three.
    pub raw: i32,
    pub effective: i32,
    pub overheal: i32,
    pub absorbed: i32,
    pub is_critical: bool,
    pub is_periodic: bool,
}

/// An event, and who in it was hidden from the party at the time.
#[derive(Clone, Copy)]
pub(crate) struct Logged {
    pub event: Event,
    pub hides_source: bool,
    pub hides_target: bool,
}

impl Event {
    pub(crate) fn amounts(&mut self, raw: i32, effective: i32) -> &mut Self {
        (self.raw, self.effective, self.overheal) = (raw, effective, raw - effective);
        self
    }
}

impl Rules<'_> {
    /// Returns the event, for its amounts to be filled in.
    pub fn tell(
        &mut self,
        kind: EventKind,
        source: Option<ActorId>,
        target: Option<ActorId>,
    ) -> &mut Event {
        let hides = |id: Option<ActorId>| id.is_some_and(|id| !self[id].is_seen_by(Side::Party));
        let event = Event {
            tick: self.now(),
            kind,
            source,
            target,
            ability: None,
            aura: None,
            raw: 0,
            effective: 0,
            overheal: 0,
            absorbed: 0,
            is_critical: false,
            is_periodic: false,
        };
        let logged = Logged { event, hides_source: hides(source), hides_target: hides(target) };
        &mut self.state.log.push_mut(logged).event
    }

    pub fn tell_of(&mut self, kind: EventKind, origin: &Origin, target: ActorId) -> &mut Event {
        let event = self.tell(kind, Some(origin.source), Some(target));
        (event.ability, event.aura, event.is_periodic) =
            (origin.ability, origin.aura, origin.is_periodic);
        event
    }
}
