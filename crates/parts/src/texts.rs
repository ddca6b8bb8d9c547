//! The three files of a part that a realm reads. It runs none of them, and only keeps the rest.

use std::collections::BTreeMap;

use api::Refusal;
use combat::{
    content::{Kind, Source},
    fight::Bearer,
};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use terms::{Activity, ContentError, Traits};

use crate::{Entries, Manifest, faulty};

pub const CONTENT_FILE: &str = "content.toml";
pub const AFFIX_FILE: &str = "affix.toml";
pub const RECIPE_FILE: &str = "recipe.toml";
/// Each has a floor to be worked out.
const MOST_DUNGEONS: usize = 8;

terms::keywords! {
    pub enum Role {
        Dungeon = "dungeon", "Dungeon";
        Boss = "boss", "Boss";
        Class = "class", "Class";
        Affix = "affix", "Affix";
        Recipe = "recipe", "Recipe";
        Asset = "asset", "Asset";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Texts {
    pub content: Option<String>,
    pub affix: Option<Affix>,
    pub recipe: Option<Recipe>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affix {
    pub aura: String,
    pub on: Bearer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(deserialize_with = "in_any_case")]
    pub activities: Vec<Activity>,
    pub traits: Traits,
}

fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Activity>, D::Error> {
    let activity = |key: String| Activity::deserialize(key.to_lowercase().into_deserializer());
    Vec::deserialize(deserializer)?.into_iter().map(activity).collect()
}

pub(crate) fn text_of(name: &str, saved: &[u8]) -> Result<String, Refusal> {
    Source::read("", name, saved).map(|source| source.text).map_err(faulty)
}

pub(crate) fn parse<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Refusal> {
    toml::from_str(text).map_err(|error| {
        faulty(ContentError::new(name, error.message()).at(text, error.span().map(|it| it.start)))
    })
}

impl Role {
    /// Homie's word for it.
    pub fn kind(self) -> &'static str {
        match self {
            Self::Dungeon => "environment",
            Self::Boss => "character",
            Self::Class | Self::Affix => "mechanic",
            Self::Recipe => "bot-brain",
            Self::Asset => "set-piece",
        }
    }
}

impl Texts {
    pub fn among(files: &BTreeMap<String, Vec<u8>>) -> Result<Self, Refusal> {
        let text = |name| {
            let file = files.iter().find(|(path, _)| path.eq_ignore_ascii_case(name));
            file.map(|(_, saved)| text_of(name, saved)).transpose()
        };
        let texts = Self {
            content: text(CONTENT_FILE)?,
            affix: text(AFFIX_FILE)?.map(|it| parse(AFFIX_FILE, &it.to_lowercase())).transpose()?,
            recipe: text(RECIPE_FILE)?.map(|it| parse(RECIPE_FILE, &it)).transpose()?,
        };
        if texts.entries()?.of(Kind::Dungeon).count() > MOST_DUNGEONS {
            return Err(faulty(format!(
                "{CONTENT_FILE} is over the limit of {MOST_DUNGEONS} dungeons"
            )));
        } else if texts.affix.is_some() && texts.content.is_none() {
            return Err(faulty(format!("{AFFIX_FILE} needs a {CONTENT_FILE} that has its aura")));
        }
        Ok(texts)
    }

    pub fn entries(&self) -> Result<Entries, Refusal> {
        Entries::read(self.content.as_deref().unwrap_or_default())
    }

    /// For the part with this id, which is also its namespace.
    pub fn source(&self, id: &str) -> Option<Source> {
        let (namespace, name) = (id.to_owned(), format!("{id}/{CONTENT_FILE}"));
        self.content.clone().map(|text| Source { namespace, name, text })
    }

    pub fn role(&self, manifest: &Manifest) -> Role {
        let entries = self.entries().unwrap_or_default();
        let has = |kind| entries.of(kind).next().is_some();
        match self {
            Self { affix: Some(_), .. } => Role::Affix,
            Self { content: None, recipe: Some(_), .. } => Role::Recipe,
            Self { content: None, .. } => Role::Asset,
            _ if has(Kind::Dungeon) && manifest.text("kind") != Role::Boss.kind() => Role::Dungeon,
            _ if has(Kind::Lesson) || has(Kind::Class) => Role::Class,
            _ if has(Kind::Dungeon) || has(Kind::Creature) => Role::Boss,
            _ => Role::Class,
        }
    }
}
