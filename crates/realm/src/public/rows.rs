//! The rows of the public tables. Whatever is put in one of these is published.

use api::{
    Registration,
    views::{GameFeed, Personality, Presence, RealmProfile, VisitorEdition},
};
use serde::{Deserialize, Serialize};
use society::TrustCause;
use terms::{
    Ancestry, Class, DirectionId, Experience, Faction, GameBuild, GuildGoal, GuildId, Motion,
    PartyId, RealmTime, RecipeId, ResidentId, Tier, WakingHours, WallTime, ZoneId,
};

pub const REALM: &str = "realm";
pub const PULSE: &str = "pulse";
pub const RESIDENT: &str = "resident";
/// The one kind that is read from its table when wanted, since there is too much of it to mirror.
pub const RELATIONSHIPS: &str = "relationships";
pub const PARTY: &str = "party";
pub const GUILD: &str = "guild";
pub const RECIPE: &str = "recipe";
pub const TALE: &str = "tale";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RealmRow {
    pub profile: RealmProfile,
    pub edition: VisitorEdition,
    #[serde(default)]
    pub registration: Registration,
    /// Counts changes to the three above.
    pub version: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct PulseRow {
    pub epoch: u32,
    /// Counts commits that changed a public table, so a private write does not show even as a gap.
    pub commit: u64,
    pub now: RealmTime,
    pub speed: u32,
    pub observed_at: WallTime,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<GameFeed>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ResidentRow {
    pub id: ResidentId,
    pub name: String,
    /// The name as it is searched and sorted.
    pub key: String,
    pub ancestry: Ancestry,
    pub class: Class,
    pub faction: Faction,
    pub level: u8,
    pub tier: Tier,
    pub presence: Presence,
    pub zone: ZoneId,
    pub home_zone: ZoneId,
    pub goal: String,
    pub recipe: RecipeId,
    pub recipe_version: u32,
    pub waking_hours: WakingHours,
    pub preferred_zones: Vec<ZoneId>,
    pub guild: Option<GuildId>,
    pub party: Option<PartyId>,
    pub doing: String,
    pub fighting: bool,
    /// `None` while they are on no map.
    pub motion: Option<Motion>,
    pub friends: u8,
    /// Their few strongest feelings, warm and cold.
    pub ties: Vec<(ResidentId, i8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memorial: Option<Box<MemorialRow>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<GameBuild>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct MemorialRow {
    pub at: RealmTime,
    pub zone: ZoneId,
    pub level: u8,
    pub cause: String,
    pub mourners: Vec<ResidentId>,
    pub successor: Option<ResidentId>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TaleRow {
    pub id: DirectionId,
    pub experience: Experience,
    pub zone: ZoneId,
    pub brief: String,
    pub cast: Vec<ResidentId>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RelationshipRow {
    pub other: ResidentId,
    pub trust: i8,
    /// Why it last changed, unless an operator changed it.
    pub cause: Option<TrustCause>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PartyRow {
    pub id: PartyId,
    pub members: Vec<ResidentId>,
    pub since: RealmTime,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GuildRow {
    pub id: GuildId,
    pub name: String,
    pub faction: Faction,
    pub leader: Option<ResidentId>,
    pub member_count: u32,
    pub first_members: Vec<ResidentId>,
    pub goal: GuildGoal,
    pub progress: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RecipeRow {
    pub id: RecipeId,
    pub latest: Personality,
    /// Those that someone still has.
    pub earlier: Vec<Personality>,
}

impl RecipeRow {
    pub fn at_version(&self, version: u32) -> &Personality {
        self.earlier.iter().find(|earlier| earlier.version == version).unwrap_or(&self.latest)
    }
}
