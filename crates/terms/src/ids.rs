//! Ids count from 1 and are never reused.

use serde::{Deserialize, Serialize};

/// Declares id newtypes that serialise as bare numbers.
///
/// The calling crate names the feature under which it derives OpenAPI schemas.
#[macro_export]
macro_rules! ids {
    ($schemas:literal; $($(#[$meta:meta])* $name:ident($inner:ty);)+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = $schemas, derive(utoipa::ToSchema))]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }
    )+};
}

ids! {
    "openapi";
    ResidentId(u32);
    /// A character that a person plays.
    HumanId(u32);
    PartyId(u32);
    /// One party's visit to a dungeon, and the room in which it is played.
    RunId(u32);
    TableId(u32);
    GuildId(u32);
    RecipeId(u32);
    HomeId(u32);
    DirectionId(u32);
    /// Unique among one resident's memories.
    MemoryId(u32);
    ProposalId(u64);
    /// Rises with time, so it also orders the feed.
    EventId(u64);
    MapId(u16);
    ZoneId(u16);
    TownId(u16);
    QuestId(u32);
    FoeId(u32);
}

/// Anyone who can be trusted, grouped with or named in evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterId {
    Resident(ResidentId),
    Human(HumanId),
}

impl CharacterId {
    pub fn resident(self) -> Option<ResidentId> {
        match self {
            Self::Resident(id) => Some(id),
            Self::Human(_) => None,
        }
    }
}

impl From<ResidentId> for CharacterId {
    fn from(id: ResidentId) -> Self {
        Self::Resident(id)
    }
}
