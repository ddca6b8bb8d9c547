//! Personalities, in versions.

use serde::{Deserialize, Serialize};
use terms::{Activity, RecipeId, Traits};

/// What an operator writes. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecipeDraft {
    pub name: String,
    pub description: String,
    pub tags: Vec<String>,
    pub traits: Traits,
    pub activities: Vec<Activity>,
}

impl RecipeDraft {
    pub fn allows(&self, activity: Activity) -> bool {
        self.activities.contains(&activity)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub id: RecipeId,
    /// Counts from 1.
    pub version: u32,
    pub latest: RecipeDraft,
    /// Older versions that some resident still has.
    pub earlier: Vec<(u32, RecipeDraft)>,
}

impl Recipe {
    pub fn at_version(&self, version: u32) -> Option<&RecipeDraft> {
        if version == self.version {
            return Some(&self.latest);
        }
        self.earlier.iter().find(|(number, _)| *number == version).map(|(_, draft)| draft)
    }

    pub fn latest_ref(&self) -> RecipeRef {
        RecipeRef { id: self.id, version: self.version }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecipeRef {
    pub id: RecipeId,
    pub version: u32,
}
