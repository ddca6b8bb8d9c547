//! What a resident is working towards.

use serde::{Deserialize, Serialize};
use terms::{Activity, DirectionId, RealmTime, ZoneId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    /// Public, whoever wrote it.
    pub text: String,
    pub aim: Aim,
    pub since: RealmTime,
    /// Counts towards an aim that has a count.
    pub progress: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Stays until an operator changes it. It holds whatever the text was found to name.
    Operator {
        activity: Option<Activity>,
        zone: Option<ZoneId>,
    },
    Level(u8),
    Visit(ZoneId),
    Quests(u32),
    Trades(u32),
    Conversations(u32),
    Friendship,
    /// Stays until the direction is undone, or an operator changes it.
    Directed {
        direction: DirectionId,
        activity: Activity,
        zone: ZoneId,
    },
    /// A model's words, with the step that it chose for them.
    Imagined {
        activity: Activity,
        zone: ZoneId,
    },
}

impl Aim {
    pub fn activity(self) -> Option<Activity> {
        match self {
            Self::Operator { activity, .. } => activity,
            Self::Directed { activity, .. } | Self::Imagined { activity, .. } => Some(activity),
            Self::Level(_) | Self::Quests(_) => Some(Activity::Quest),
            Self::Visit(_) => Some(Activity::Explore),
            Self::Trades(_) => Some(Activity::Trade),
            Self::Conversations(_) | Self::Friendship => Some(Activity::Socialize),
        }
    }

    pub fn zone(self) -> Option<ZoneId> {
        match self {
            Self::Operator { zone, .. } => zone,
            Self::Visit(zone) | Self::Directed { zone, .. } | Self::Imagined { zone, .. } => {
                Some(zone)
            }
            _ => None,
        }
    }
}

impl Goal {
    pub fn is_from_operator(&self) -> bool {
        matches!(self.aim, Aim::Operator { .. } | Aim::Directed { .. })
    }

    pub fn direction(&self) -> Option<DirectionId> {
        match self.aim {
            Aim::Directed { direction, .. } => Some(direction),
            _ => None,
        }
    }
}
