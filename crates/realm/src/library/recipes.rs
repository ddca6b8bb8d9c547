//! A part's recipe becomes one of the society's. Only the world may write those, so it takes them in itself.

use api::{Code, Refusal};
use society::{MAX_RECIPES, RecipeDraft, Rejection, Society};

use super::Stock;
use crate::{
    StoreError,
    commands::refusal,
    store::{Part, RecipeLink, Writer},
};

/// Leaves room for a number after a name that is taken.
const STEM_CHARACTERS: usize = 36;

fn draft_of(recipe: &parts::Recipe) -> Result<RecipeDraft, Rejection> {
    let parts::Recipe { name, description, tags, activities, traits } = recipe.clone();
    RecipeDraft { name, description, tags, traits, activities }.checked()
}

pub fn file_of(draft: &RecipeDraft) -> parts::Recipe {
    let RecipeDraft { name, description, tags, traits, activities } = draft.clone();
    parts::Recipe { name, description, tags, activities, traits }
}

pub fn check(stock: &Stock, part: &Part, recipe: &parts::Recipe) -> Result<(), Refusal> {
    draft_of(recipe).map_err(|rejection| {
        let Refusal { code, message, field } = refusal(rejection);
        Refusal::new(
            code,
            format!("In {}, `{}`: {message}", parts::RECIPE_FILE, field.unwrap_or_default()),
        )
    })?;
    let awaited = stock.parts.iter().filter(|it| it.awaits_world && it.recipe.is_none()).count();
    if part.recipe.is_none() && stock.recipes.len() + awaited >= MAX_RECIPES {
        return Err(Refusal::new(
            Code::LimitReached,
            format!("A realm has at most {MAX_RECIPES} recipes."),
        ));
    }
    Ok(())
}

/// On the page of recipes, since the part gave it.
pub fn is_edited(stock: &Stock, part: &Part) -> bool {
    part.recipe.is_some_and(|link| {
        stock.recipes.iter().any(|it| it.id == link.id && it.version != link.version)
    })
}

/// An added part never takes over a recipe that is here, even the same one, since an update would then change it.
fn adopt(society: &mut Society, draft: RecipeDraft, part: &Part) -> Option<RecipeLink> {
    let own = part.recipe.and_then(|link| society.recipe(link.id)).map(|it| (it.id, it.version));
    let is_ours = |id| own.map_or(part.origin.is_none(), |own| own.0 == id);
    if let Some(same) = society.recipes().iter().find(|it| it.latest == draft && is_ours(it.id)) {
        return Some(RecipeLink { id: same.id, version: same.version });
    }
    let stem = String::from_iter(draft.name.chars().take(STEM_CHARACTERS));
    let numbered = (2..=MAX_RECIPES).map(|number| format!("{stem} {number}"));
    [draft.name.clone()].into_iter().chain(numbered).find_map(|name| {
        let draft = RecipeDraft { name, ..draft.clone() };
        match own {
            Some((id, version)) => {
                Some(RecipeLink { id, version: society.update_recipe(id, version, draft).ok()? })
            }
            None => Some(RecipeLink { id: society.create_recipe(draft).ok()?, version: 1 }),
        }
    })
}

pub async fn take_in(writer: &mut Writer, society: &mut Society) -> Result<(), StoreError> {
    for mut part in writer.parts_awaiting_world().await? {
        let draft = part.texts.recipe.as_ref().and_then(|it| draft_of(it).ok());
        part.recipe = draft.and_then(|draft| adopt(society, draft, &part)).or(part.recipe);
        part.awaits_world = false;
        writer.save_part(&mut part).await?;
    }
    Ok(())
}
