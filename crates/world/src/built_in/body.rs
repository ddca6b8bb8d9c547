//! A resident as the world keeps them.

use serde::{Deserialize, Serialize};
use society::{Observation, Spot};
use terms::{Faction, FoeId, Motion, QuestId, RealmTime, ResidentId, TownId, ZoneId};

use crate::atlas::{Atlas, PlaceId};

/// Units a minute.
pub(super) const USUAL_SPEED: u32 = 120;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub id: ResidentId,
    pub(super) faction: Faction,
    pub(super) level: u8,
    /// Towards the next level.
    pub(super) experience: u32,
    pub(super) zone: ZoneId,
    /// Where `motion` ends, give or take a few steps.
    pub(super) place: PlaceId,
    pub(super) motion: Motion,
    pub(super) errand: Option<Errand>,
    pub(super) phase: Phase,
    /// When the phase ends. Followers, the paused and the absent have no timer.
    pub(super) wakes_at: Option<RealmTime>,
    pub(super) pause: Option<Pause>,
    pub(super) leader: Option<ResidentId>,
    pub(super) followers: Vec<ResidentId>,
    /// The last few, which they would rather not repeat.
    pub(super) recent_quests: Vec<QuestId>,
    /// Spoils to sell.
    pub(super) pack: u8,
    /// Spoils kept at home, where a fall cannot lose them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) stored: u8,
}

fn is_zero(count: &u8) -> bool {
    *count == 0
}

/// Somewhere to go, and something to do there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Errand {
    pub to: PlaceId,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Task {
    Quest(QuestId),
    HandIn(QuestId),
    Explore,
    Trade,
    Rest,
    Socialize,
    Sleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    /// Despawned.
    Away,
    Idle,
    Walking,
    /// From a gate to the edge of the map.
    Embarking {
        to: PlaceId,
    },
    /// From the edge of the next map to its gate.
    Landing,
    /// At the errand's place, doing its task.
    Working,
    /// `for_quest` if winning is what the quest asks.
    Fighting {
        foe: FoeId,
        level: u8,
        for_quest: bool,
    },
    Fallen {
        foe: FoeId,
        wakes_in: TownId,
    },
    Asleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pause {
    pub since: RealmTime,
    /// The timer that was stopped.
    pub due: RealmTime,
}

impl Body {
    /// Keeps the route's buffer. Routes that were freed minutes after they were made would scatter
    /// the allocator's free lists over memory that has long left the cache.
    pub(super) fn set_motion(&mut self, motion: Motion) {
        let mut route = std::mem::take(&mut self.motion.route);
        route.clone_from(&motion.route);
        self.motion = Motion { route, ..motion };
    }

    /// Everyone has a pace of their own.
    pub(super) fn speed(&self) -> u32 {
        USUAL_SPEED - 20 + self.id.0 % 5 * 10
    }

    pub(super) fn spot(&self, now: RealmTime) -> Spot {
        let point = self.motion.position_at(self.pause.map_or(now, |pause| pause.since));
        Spot { map: self.motion.map, point }
    }

    pub(super) fn is_crossing(&self) -> bool {
        matches!(self.phase, Phase::Embarking { .. } | Phase::Landing)
    }

    pub(super) fn observe(&self, now: RealmTime) -> Observation {
        let lying = matches!(self.phase, Phase::Fallen { .. } | Phase::Asleep);
        Observation {
            who: self.id.into(),
            at: now,
            spot: self.spot(now),
            faction: self.faction,
            level: self.level,
            in_combat: matches!(self.phase, Phase::Fighting { .. }) && self.pause.is_none(),
            occupied: lying || self.is_crossing() || self.pause.is_some(),
        }
    }

    /// Whether every place that it names is in the atlas.
    pub(super) fn fits(&self, atlas: &Atlas) -> bool {
        let bound_for = match self.phase {
            Phase::Embarking { to } => Some(to),
            Phase::Fallen { wakes_in, .. } => Some(wakes_in.into()),
            _ => None,
        };
        let mut places = [Some(self.place), self.errand.map(|errand| errand.to), bound_for]
            .into_iter()
            .flatten();
        atlas.zone(self.zone).is_some() && places.all(|place| atlas.place(place).is_some())
    }
}
