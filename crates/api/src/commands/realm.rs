//! Commands about recipes, the community and the realm as a whole.

use terms::{Activity, GuildGoal, GuildId, RecipeId};

use crate::{Registration, Section};

fields! {
    /// A trait that is left out is 50; with no `activities`, all are allowed.
    pub struct CreateRecipe {
        pub name: String,
        pub description: Option<String>,
        pub tags: Option<Vec<String>>,
        pub sociability: Option<u8>,
        pub aggression: Option<u8>,
        pub curiosity: Option<u8>,
        pub economy: Option<u8>,
        pub activities: Option<Vec<Activity>>,
    }

    /// Makes a new version; whatever is left out is carried over. Residents keep theirs.
    pub struct UpdateRecipe {
        pub recipe: RecipeId,
        /// The version that was edited. If there is a later one, the answer is a conflict.
        pub expected_version: u32,
        pub name: Option<String>,
        pub description: Option<String>,
        pub tags: Option<Vec<String>>,
        pub sociability: Option<u8>,
        pub aggression: Option<u8>,
        pub curiosity: Option<u8>,
        pub economy: Option<u8>,
        pub activities: Option<Vec<Activity>>,
    }

    /// Moves every resident who has this recipe to its latest version.
    pub struct ApplyRecipe { pub recipe: RecipeId }

    /// A different goal resets the guild's progress.
    pub struct SetGuildGoal {
        pub guild: GuildId,
        pub goal: GuildGoal,
    }

    /// Whatever is left out stays as it is.
    pub struct SetCommunitySwitches {
        pub automatic_parties: Option<bool>,
        pub guild_recruitment: Option<bool>,
    }

    /// All of it is public. Whatever is left out stays as it is.
    pub struct SetRealmProfile {
        pub name: Option<String>,
        pub description: Option<String>,
        /// An http or https address; blank removes it.
        pub community_link: Option<String>,
    }

    /// Whatever is left out stays as it is.
    pub struct SetVisitorEdition {
        pub enabled: Option<bool>,
        /// Whether search engines may list it.
        pub indexing: Option<bool>,
        pub hidden_sections: Option<Vec<Section>>,
    }

    pub struct SetRegistration { pub registration: Registration }
}
