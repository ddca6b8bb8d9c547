//! Who a resident is. Their body belongs to the world; memories and relationships are kept apart.

use serde::{Deserialize, Serialize};
use terms::{
    Ancestry, Class, Faction, GameBuild, GuildId, HomeId, Name, PartyId, RealmTime, ResidentId,
    Tier, WakingHours, ZoneId,
};

use crate::{Death, Decision, Goal, Mind, Posting, RecipeRef};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    pub id: ResidentId,
    pub name: Name,
    pub ancestry: Ancestry,
    pub class: Class,
    pub faction: Faction,
    pub level: u8,
    /// Where the world last said they were.
    pub zone: ZoneId,
    /// The zone they started in or were last housed in, and go back to.
    pub home: ZoneId,
    pub tier: Tier,
    pub goal: Goal,
    pub recipe: RecipeRef,
    pub waking_hours: WakingHours,
    pub preferred_zones: Vec<ZoneId>,
    pub created_at: RealmTime,
    /// As the world last confirmed it.
    pub status: Status,
    /// What an operator asked for and the world has not yet answered.
    pub pending: Option<Lifecycle>,
    pub decision: Option<Decision>,
    pub party: Option<PartyId>,
    pub guild: Option<GuildId>,
    /// Sorted. Empty until they first enter the world.
    pub visited: Vec<ZoneId>,
    pub inclinations: Inclinations,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delve: Option<Delve>,
    /// The home in which they sleep.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dwelling: Option<HomeId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub posting: Option<Posting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mind: Option<Box<Mind>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub death: Option<Box<Death>>,
    /// For a game's bot. Its ancestry and class are then those of its copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<GameBuild>,
}

/// Where a resident is in a dungeon run. They leave the world for it, and return afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delve {
    Reserved,
    Released,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Not in the world: never spawned, or despawned.
    Away,
    Active,
    /// In the world, doing nothing.
    Paused,
    Retired,
    Dead,
}

impl Status {
    pub fn is_final(self) -> bool {
        matches!(self, Self::Retired | Self::Dead)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Away => "away",
            Self::Active => "active",
            Self::Paused => "paused",
            Self::Retired => "retired",
            Self::Dead => "dead",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lifecycle {
    Spawn,
    Pause,
    Resume,
    Despawn,
    Retire,
    /// As despawning and spawning, for a dungeon run.
    Descend,
    Emerge,
}

impl Lifecycle {
    /// The status that it leads to, if it can be done from `status`.
    pub fn apply(self, status: Status) -> Option<Status> {
        use Status::*;
        match (self, status) {
            (Self::Spawn | Self::Emerge, Away) | (Self::Resume, Paused) => Some(Active),
            (Self::Pause, Active) => Some(Paused),
            (Self::Despawn, Active | Paused) | (Self::Descend, Active) => Some(Away),
            (Self::Retire, Away | Active | Paused) => Some(Retired),
            _ => None,
        }
    }

    pub fn past_participle(self) -> &'static str {
        match self {
            Self::Spawn => "spawned",
            Self::Pause => "paused",
            Self::Resume => "resumed",
            Self::Despawn => "despawned",
            Self::Retire => "retired",
            Self::Descend => "sent to a dungeon",
            Self::Emerge => "brought back from a dungeon",
        }
    }
}

/// The private workings behind a resident's choices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Inclinations {
    /// When they last set out on each activity, in the order of `Activity::ALL`.
    pub last_did: [RealmTime; 5],
    /// The earliest time for each of these.
    pub next_proposal: RealmTime,
    pub next_talk: RealmTime,
    pub next_party: RealmTime,
    pub next_guild: RealmTime,
    pub best_friend: Option<ResidentId>,
    pub worst_rival: Option<ResidentId>,
}
