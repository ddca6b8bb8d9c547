//! What a resident is working towards.

use serde::{Deserialize, Serialize};
use terms::{Activity, RealmTime, ZoneId};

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
}

impl Aim {
    pub fn activity(self) -> Option<Activity> {
        match self {
            Self::Operator { activity, .. } => activity,
            Self::Level(_) | Self::Quests(_) => Some(Activity::Quest),
            Self::Visit(_) => Some(Activity::Explore),
            Self::Trades(_) => Some(Activity::Trade),
            Self::Conversations(_) | Self::Friendship => Some(Activity::Socialize),
        }
    }

    pub fn zone(self) -> Option<ZoneId> {
        match self {
            Self::Operator { zone, .. } => zone,
            Self::Visit(zone) => Some(zone),
            _ => None,
        }
    }
}

impl Goal {
    pub fn is_from_operator(&self) -> bool {
        matches!(self.aim, Aim::Operator { .. })
    }
}
