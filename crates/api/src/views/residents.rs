//! Residents and recipes, as anyone may see them.

use terms::{
    Activity, Ancestry, Class, Faction, GameBuild, Motion, RecipeId, ResidentId, Sentence, Tier,
    Traits, WakingHours,
};

use super::{Conversation, GuildName, RecipeName, StaffResident, ZoneName};

terms::keywords! {
    "server";

    /// What the world last confirmed about a resident.
    pub enum Presence {
        Awake = "awake", "Awake";
        Asleep = "asleep", "Asleep";
        Paused = "paused", "Paused";
        Away = "away", "Away";
        Retired = "retired", "Retired";
        Dead = "dead", "Dead";
    }
}

impl Presence {
    pub fn is_in_world(self) -> bool {
        matches!(self, Self::Awake | Self::Asleep | Self::Paused)
    }

    pub fn is_final(self) -> bool {
        matches!(self, Self::Retired | Self::Dead)
    }
}

views! {
    /// Enough to link to a resident and draw their crest.
    pub struct Mention {
        pub id: ResidentId,
        pub name: String,
        pub class: Class,
        pub faction: Faction,
    }

    pub struct PublicResident {
        pub id: ResidentId,
        pub name: String,
        pub ancestry: Ancestry,
        pub class: Class,
        pub faction: Faction,
        pub level: u8,
        pub tier: Tier,
        pub presence: Presence,
        pub zone: ZoneName,
        /// Where they started out, and go back to.
        pub home_zone: ZoneName,
        /// What they are doing now, in words.
        pub doing: String,
        pub goal: String,
        pub guild: Option<GuildName>,
        pub recipe: RecipeName,
        pub recipe_version: u32,
        pub waking_hours: WakingHours,
        pub preferred_zones: Vec<ZoneName>,
        /// What a bot is in its game. Its ancestry and class are those of its copy in dungeons.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<GameBuild>,
    }

    pub struct PublicRelationship {
        /// The other resident's id.
        pub id: ResidentId,
        pub other: Mention,
        /// How far the resident trusts the other, from -100 to 100.
        pub trust: i8,
        /// Why it last changed, if that is public.
        pub note: Option<Sentence>,
    }

    /// One resident in the JSON API.
    pub struct ResidentDetail {
        #[serde(flatten)]
        pub resident: PublicResident,
        /// Null while they are away, or while World is hidden.
        pub place: Option<Motion>,
        /// Null while Community is hidden.
        pub relationships: Option<Vec<PublicRelationship>>,
        /// For someone who is signed in: their own whispers with this resident.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub conversation: Option<Conversation>,
        /// Its fields are present for staff only.
        #[serde(flatten)]
        pub staff: Option<StaffResident>,
    }

    /// One version of a recipe.
    pub struct Personality {
        pub version: u32,
        pub name: String,
        pub description: String,
        pub tags: Vec<String>,
        pub traits: Traits,
        pub activities: Vec<Activity>,
    }

    pub struct PublicRecipe {
        pub id: RecipeId,
        pub latest: Personality,
        /// Living residents who have any version of it.
        pub residents: u32,
        /// Those of them who have an earlier version.
        pub outdated: u32,
        /// A few of them.
        pub examples: Vec<Mention>,
    }
}

impl PublicResident {
    /// Their people and their class, as they are shown.
    pub fn calling(&self) -> [&'static str; 2] {
        terms::calling(self.ancestry, self.class, self.game)
    }
}

impl From<&PublicResident> for Mention {
    fn from(resident: &PublicResident) -> Self {
        Self {
            id: resident.id,
            name: resident.name.clone(),
            class: resident.class,
            faction: resident.faction,
        }
    }
}
