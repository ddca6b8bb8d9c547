//! A party or a guild, as a place to talk. Their ids are never reused, so a namesake is another room.

use std::fmt;

use serde::{Deserialize, Serialize};
use society::Resident;
use terms::{GuildId, PartyId};

use crate::store::sql::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Room {
    Guild(GuildId),
    Party(PartyId),
}

impl Room {
    pub fn parse(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().split_once(':')? {
            ("guild", id) => id.parse().ok().map(Self::Guild),
            ("party", id) => id.parse().ok().map(Self::Party),
            _ => None,
        }
    }

    /// Their guild, and their party.
    pub fn of(resident: &Resident) -> [Option<Self>; 2] {
        [resident.guild.map(Self::Guild), resident.party.map(Self::Party)]
    }

    pub fn has(self, resident: &Resident) -> bool {
        Self::of(resident).contains(&Some(self))
    }
}

impl fmt::Display for Room {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guild(id) => write!(formatter, "guild:{id}"),
            Self::Party(id) => write!(formatter, "party:{id}"),
        }
    }
}

impl From<Option<Room>> for Value {
    fn from(room: Option<Room>) -> Self {
        Self::Text(room.map(|room| room.to_string()))
    }
}
