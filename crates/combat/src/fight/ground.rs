//! Patches of floor that act on whoever stands in them.

use serde::{Deserialize, Serialize};
use terms::Point;

use super::{ActorId, EventKind, Origin, Rules, Side};
use crate::{
    Length, Tick, Ticks,
    content::{AbilityId, Shape},
};

/// Past this the oldest goes.
const MOST_PATCHES: usize = 64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Patch {
    pub ability: AbilityId,
    pub side: Side,
    pub centre: Point,
    pub radius: Length,
    pub placed: Tick,
    /// Until then it is only a warning.
    pub strikes: Tick,
    pub ends: Tick,
    pub(crate) next_pulse: Tick,
    pub(crate) every: Ticks,
    pub(crate) origin: Origin,
}

impl Rules<'_> {
    pub fn place_patch(&mut self, origin: &Origin, centre: Point) {
        let Some(ability) = origin.ability.filter(|_| !self.is_prediction()) else { return };
        let Shape::Ground { radius, warning, lasts, every } = self.content.abilities[ability].shape
        else {
            return;
        };
        let (placed, side) = (self.now(), self[origin.source].side);
        let strikes = placed + warning;
        let origin = Origin { is_periodic: origin.is_periodic || lasts > Ticks::ZERO, ..*origin };
        if self.state.patches.len() >= MOST_PATCHES {
            self.state.patches.remove(0);
        }
        self.state.patches.push(Patch {
            ability,
            side,
            centre,
            radius,
            placed,
            strikes,
            ends: strikes + lasts,
            next_pulse: strikes + every,
            every,
            origin,
        });
        self.tell(EventKind::GroundPlaced, Some(origin.source), None).ability = Some(ability);
    }

    pub fn pulse_patches(&mut self) {
        let now = self.now();
        let is_due = |patch: &&mut Patch| patch.next_pulse <= now && patch.next_pulse <= patch.ends;
        let advance = |patch: &mut Patch| {
            patch.next_pulse = now + patch.every.max(Ticks(1));
            *patch
        };
        // Copied first, because a pulse may place or remove patches.
        let due: Vec<Patch> = self.state.patches.iter_mut().filter(is_due).map(advance).collect();
        self.state.patches.retain(|patch| patch.ends > now);
        for patch in due {
            let ability = &self.content.abilities[patch.ability];
            let inside: Vec<ActorId> = self
                .around(patch.side, ability.target, patch.centre, patch.radius)
                .map(|actor| actor.id)
                .collect();
            for id in inside {
                self.land(&patch.origin, ability, id);
            }
        }
    }
}
