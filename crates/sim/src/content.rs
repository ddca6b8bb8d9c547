//! Everything that a realm is founded from, read and checked once.

use std::{collections::BTreeSet, sync::Arc};

use serde::Deserialize;
use society::{MAX_RECIPES, MAX_RESIDENTS, Phrasebook, RecipeDraft, Setting};
use terms::{Activity, Name, Traits, WorldKind, name_key};
use world::{
    atlas::Atlas,
    content::{ContentError, parse},
};

const RECIPES: &str = "recipes.toml";
const NAMES: &str = "names.toml";

#[derive(Debug)]
pub struct Content {
    pub world: WorldKind,
    pub atlas: Arc<Atlas>,
    pub(crate) setting: Arc<Setting>,
    /// Each with its share of the first residents.
    pub(crate) recipes: Vec<(u8, RecipeDraft)>,
    pub(crate) given_names: Vec<String>,
    pub(crate) family_names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeFile {
    recipes: Vec<RecipeEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeEntry {
    name: String,
    description: String,
    tags: Vec<String>,
    share: u8,
    traits: Traits,
    activities: Vec<Activity>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NameFile {
    given: Vec<String>,
    family_openings: Vec<String>,
    family_endings: Vec<String>,
    phrases: Phrasebook,
}

impl Content {
    pub fn built_in() -> Result<Arc<Self>, ContentError> {
        Self::of(WorldKind::BuiltIn)
    }

    pub fn of(world: WorldKind) -> Result<Arc<Self>, ContentError> {
        let atlas = if world.is_built_in() { Atlas::built_in()? } else { Atlas::azeroth()? };
        let recipes = include_str!("../../../content/recipes.toml");
        Self::assemble(world, atlas, recipes, include_str!("../../../content/names.toml"))
    }

    /// `recipes` and `names` are the text of files like the built-in ones.
    pub fn load(atlas: Atlas, recipes: &str, names: &str) -> Result<Arc<Self>, ContentError> {
        Self::assemble(WorldKind::BuiltIn, atlas, recipes, names)
    }

    fn assemble(
        world: WorldKind,
        atlas: Atlas,
        recipes: &str,
        names: &str,
    ) -> Result<Arc<Self>, ContentError> {
        let recipes = checked_recipes(parse(RECIPES, recipes)?)
            .map_err(|cause| ContentError::new(RECIPES, cause))?;
        let names: NameFile = parse(NAMES, names)?;
        let family_names = family_names(&names);
        check_names(&names, &family_names).map_err(|cause| ContentError::new(NAMES, cause))?;
        let zones = if world.is_built_in() {
            world::zone_facts(&atlas)
        } else {
            linked::zone_facts(&atlas)
        };
        let setting =
            Arc::new(Setting { zones, phrases: names.phrases, level_cap: atlas.level_cap() });
        Ok(Arc::new(Self {
            world,
            atlas: Arc::new(atlas),
            setting,
            recipes,
            given_names: names.given,
            family_names,
        }))
    }
}

fn checked_recipes(file: RecipeFile) -> Result<Vec<(u8, RecipeDraft)>, String> {
    all_differ(file.recipes.iter().map(|recipe| &recipe.name))?;
    if file.recipes.len() > MAX_RECIPES || file.recipes.iter().all(|recipe| recipe.share == 0) {
        return Err(format!("give from 1 to {MAX_RECIPES} recipes, at least one with a share"));
    }
    let check = |RecipeEntry { name, description, tags, share, traits, activities }| {
        let draft = RecipeDraft { name: name.clone(), description, tags, traits, activities };
        Ok((share, draft.checked().map_err(|rejection| format!("{name}: {rejection}"))?))
    };
    file.recipes.into_iter().map(check).collect()
}

/// Every opening with every ending, unless they would meet on a doubled letter.
fn family_names(names: &NameFile) -> Vec<String> {
    let joined = names.family_openings.iter().flat_map(|opening| {
        let flows = |ending: &&String| ending.chars().next() != opening.chars().next_back();
        names.family_endings.iter().filter(flows).map(move |ending| format!("{opening}{ending}"))
    });
    joined.collect()
}

fn check_names(names: &NameFile, family_names: &[String]) -> Result<(), String> {
    all_differ(names.given.iter())?;
    all_differ(family_names.iter())?;
    if names.given.len() * family_names.len() < MAX_RESIDENTS {
        return Err(format!(
            "given and family names must combine in at least {MAX_RESIDENTS} ways"
        ));
    }
    let longest = |list: &[String]| list.iter().max_by_key(|name| name.chars().count()).cloned();
    let longest = longest(&names.given)
        .zip(longest(family_names))
        .map(|(given, family)| format!("{given} {family}"));
    for name in names.given.iter().chain(family_names).chain(&longest) {
        Name::parse(name).map_err(|error| format!("{name}: {error}"))?;
    }
    let Phrasebook { guild_openings, guild_endings, goals } = &names.phrases;
    let lists = [
        ("guild_openings", guild_openings, false),
        ("guild_endings", guild_endings, false),
        ("level", &goals.level, true),
        ("visit", &goals.visit, true),
        ("quests", &goals.quests, true),
        ("trades", &goals.trades, true),
        ("conversations", &goals.conversations, true),
        ("friendship", &goals.friendship, false),
    ];
    for (key, phrases, has_blank) in lists {
        if phrases.is_empty() || phrases.iter().any(|phrase| phrase.contains("{}") != has_blank) {
            let each = if has_blank { "each with" } else { "none with" };
            return Err(format!("{key} needs at least one phrase, {each} a {{}}"));
        }
    }
    Ok(())
}

fn all_differ<'a>(mut names: impl Iterator<Item = &'a String>) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    names
        .find(|name| !seen.insert(name_key(name)))
        .map_or(Ok(()), |name| Err(format!("{name} comes twice")))
}
