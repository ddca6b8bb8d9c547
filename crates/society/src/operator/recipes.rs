//! Creating and editing recipes.

use terms::{RecipeId, ResidentId, Traits, name_key};

use super::text;
use crate::{Part, Recipe, RecipeDraft, RecipeRef, Rejection, Society, society::slot};

pub const MAX_RECIPES: usize = 200;
pub const MAX_DESCRIPTION_CHARACTERS: usize = 500;
pub const MAX_TAGS: usize = 8;
const MAX_NAME_CHARACTERS: usize = 40;
const MAX_TAG_CHARACTERS: usize = 24;

impl RecipeDraft {
    /// The draft as it would be kept: trimmed, with no tag or activity twice.
    pub fn checked(mut self) -> Result<Self, Rejection> {
        self.name = text::one_line("name", &self.name, MAX_NAME_CHARACTERS)?;
        self.description =
            text::optional("description", &self.description, MAX_DESCRIPTION_CHARACTERS)?;
        for typed in std::mem::take(&mut self.tags).iter().filter(|tag| !tag.trim().is_empty()) {
            let tag = text::one_line("tags", typed, MAX_TAG_CHARACTERS)?;
            if self.tags.iter().all(|kept| name_key(kept) != name_key(&tag)) {
                self.tags.push(tag);
            }
            if self.tags.len() > MAX_TAGS {
                return Err(Rejection::TooMany { field: "tags", most: MAX_TAGS });
            }
        }
        let Traits { sociability, aggression, curiosity, economy } = self.traits;
        text::in_range("sociability", sociability, 0..=100)?;
        text::in_range("aggression", aggression, 0..=100)?;
        text::in_range("curiosity", curiosity, 0..=100)?;
        text::in_range("economy", economy, 0..=100)?;
        self.activities.sort_unstable();
        self.activities.dedup();
        if self.activities.is_empty() { Err(Rejection::NoActivities) } else { Ok(self) }
    }
}

impl Society {
    pub fn create_recipe(&mut self, draft: RecipeDraft) -> Result<RecipeId, Rejection> {
        let id = RecipeId(self.recipes.len() as u32 + 1);
        let latest = self.checked_recipe(id, draft)?;
        if self.recipes.len() >= MAX_RECIPES {
            return Err(Rejection::RealmFull { what: "recipes", most: MAX_RECIPES });
        }
        self.recipes.push(Recipe { id, version: 1, latest, earlier: Vec::new() });
        self.dirty.mark(Part::Recipe(id));
        Ok(id)
    }

    /// Returns the new version. Residents keep the one they have.
    pub fn update_recipe(
        &mut self,
        id: RecipeId,
        expected_version: u32,
        draft: RecipeDraft,
    ) -> Result<u32, Rejection> {
        let current = self.latest_recipe(id)?.version;
        if current != expected_version {
            return Err(Rejection::VersionConflict { expected: expected_version, current });
        }
        let draft = self.checked_recipe(id, draft)?;
        let recipe = &mut self.recipes[slot(id.0)];
        recipe.earlier.push((current, std::mem::replace(&mut recipe.latest, draft)));
        recipe.version += 1;
        self.drop_unused_versions(id);
        Ok(current + 1)
    }

    /// Moves every living resident who has the recipe to its latest version. Returns how many moved.
    pub fn apply_recipe(&mut self, id: RecipeId) -> Result<usize, Rejection> {
        let latest = self.latest_recipe(id)?;
        let behind: Vec<ResidentId> = (self.residents.iter())
            .filter(|one| one.recipe.id == id && one.recipe != latest && !one.status.is_final())
            .map(|one| one.id)
            .collect();
        for &resident in &behind {
            self.give_recipe(resident, latest);
        }
        self.drop_unused_versions(id);
        Ok(behind.len())
    }

    pub(super) fn give_recipe(&mut self, id: ResidentId, recipe: RecipeRef) {
        self.edit(id).recipe = recipe;
        let resident = self.at(id);
        let forbidden = |activity| !self.personality(resident).allows(activity);
        if !resident.goal.is_from_operator() && resident.goal.aim.activity().is_some_and(forbidden)
        {
            self.renew_goal(id);
        }
    }

    pub(crate) fn latest_recipe(&self, id: RecipeId) -> Result<RecipeRef, Rejection> {
        self.recipe(id).map(Recipe::latest_ref).ok_or(Rejection::UnknownRecipe(id))
    }

    pub(super) fn drop_unused_versions(&mut self, id: RecipeId) {
        let in_use =
            |version| self.residents.iter().any(|one| one.recipe == RecipeRef { id, version });
        self.recipes[slot(id.0)].earlier.retain(|&(version, _)| in_use(version));
        self.dirty.mark(Part::Recipe(id));
    }

    fn checked_recipe(&self, id: RecipeId, draft: RecipeDraft) -> Result<RecipeDraft, Rejection> {
        let draft = draft.checked()?;
        let key = name_key(&draft.name);
        if self.recipes.iter().any(|other| other.id != id && name_key(&other.latest.name) == key) {
            return Err(Rejection::NameTaken(draft.name));
        }
        Ok(draft)
    }
}
