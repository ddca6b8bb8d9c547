//! Where a resident is and what they are doing, for showing.

use serde::{Deserialize, Serialize};
use terms::{FoeId, MapId, Motion, QuestId, ResidentId, TownId, ZoneId};

use super::{
    BuiltInWorld,
    body::{Body, Errand, Phase, Task},
};
use crate::atlas::{Atlas, PlaceId};

/// It changes only when the body does, never merely with time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whereabouts {
    /// On the road, the zone of the last place that they passed.
    pub zone: ZoneId,
    /// On map 0 for someone who is on no map.
    pub motion: Motion,
    pub doing: Doing,
    /// They are still on their way to do it.
    pub travelling: bool,
    pub following: Option<ResidentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    /// For a moment, between two things.
    Idle,
    Paused,
    Questing(QuestId),
    /// Taking word of a quest back to town.
    HandingIn(QuestId, TownId),
    Exploring(PlaceId),
    Trading(TownId),
    Resting(TownId),
    Socializing(TownId),
    GoingToBed(TownId),
    Asleep(TownId),
    Crossing(MapId),
    Fighting(FoeId),
    Fallen(FoeId),
    /// This and the rest are all that a game server tells of its bots.
    Roaming,
    Lingering,
    InCombat,
    Ghost,
    /// They are with a human, so where they are is not told.
    Unseen,
}

impl Whereabouts {
    pub fn is_awake(&self) -> bool {
        !matches!(self.doing, Doing::Asleep(_))
    }

    pub fn in_combat(&self) -> bool {
        matches!(self.doing, Doing::Fighting(_) | Doing::InCombat)
    }
}

impl Body {
    /// `None` while despawned.
    pub fn whereabouts(&self, atlas: &Atlas) -> Option<Whereabouts> {
        let doing = match (self.phase, self.errand) {
            (Phase::Away, _) => return None,
            _ if self.pause.is_some() => Doing::Paused,
            (Phase::Embarking { to }, _) => Doing::Crossing(atlas.place(to)?.map),
            (Phase::Landing, _) => Doing::Crossing(self.motion.map),
            (Phase::Fighting { foe, .. }, _) => Doing::Fighting(foe),
            (Phase::Fallen { foe, .. }, _) => Doing::Fallen(foe),
            (Phase::Asleep, _) => Doing::Asleep(TownId(self.place.0)),
            (Phase::Idle, _) | (_, None) => Doing::Idle,
            (Phase::Walking | Phase::Working, Some(Errand { to, task })) => match task {
                Task::Quest(quest) => Doing::Questing(quest),
                Task::HandIn(quest) => Doing::HandingIn(quest, TownId(to.0)),
                Task::Explore => Doing::Exploring(to),
                Task::Trade => Doing::Trading(TownId(to.0)),
                Task::Rest => Doing::Resting(TownId(to.0)),
                Task::Socialize => Doing::Socializing(TownId(to.0)),
                Task::Sleep => Doing::GoingToBed(TownId(to.0)),
            },
        };
        let motion = match self.pause {
            Some(pause) => Motion::still(self.motion.map, self.spot(pause.since).point),
            None => self.motion.clone(),
        };
        let travelling =
            self.pause.is_none() && (self.phase == Phase::Walking || self.is_crossing());
        Some(Whereabouts { zone: self.zone, motion, doing, travelling, following: self.leader })
    }
}

impl BuiltInWorld {
    /// `None` for someone who is not in the world.
    pub fn whereabouts(&self, id: ResidentId) -> Option<Whereabouts> {
        self.body(id)?.whereabouts(&self.atlas)
    }
}
