//! The content that progression adds to a pack's.

use std::{collections::BTreeMap, sync::Arc};

use combat::content::{AbilityId, ContentPack};
use serde::{Deserialize, de::DeserializeOwned};
use terms::{Class, ContentError};

use crate::{
    items::Words,
    talents::{self, Tree},
};

pub struct Book {
    pub content: Arc<ContentPack>,
    pub(crate) trees: BTreeMap<Class, [Tree; 2]>,
    pub(crate) words: Words,
    pub(crate) storm_abilities: Vec<AbilityId>,
}

/// The rest of that file is the Storm's own.
#[derive(Deserialize)]
struct StormFile {
    abilities: Vec<String>,
}

pub fn read_toml<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, ContentError> {
    let text = terms::plain_text(text);
    let blame = |error: toml::de::Error| {
        ContentError::new(name, error.message()).at(&text, error.span().map(|it| it.start))
    };
    toml::from_str(&text).map_err(blame)
}

impl Book {
    pub fn new(content: Arc<ContentPack>) -> Result<Self, ContentError> {
        let trees = read_toml("talents.toml", include_str!("../../../content/talents.toml"))?;
        talents::check(&content, &trees)
            .map_err(|cause| ContentError::new("talents.toml", cause))?;
        let words: Words = read_toml("loot.toml", include_str!("../../../content/loot.toml"))?;
        words.check().map_err(|cause| ContentError::new("loot.toml", cause))?;
        let StormFile { abilities } =
            read_toml("storm.toml", include_str!("../../../content/storm.toml"))?;
        let find = |id: &String| {
            content.abilities.find(id).ok_or_else(|| {
                ContentError::new("storm.toml", format!("there is no ability called `{id}`"))
            })
        };
        let storm_abilities = abilities.iter().map(find).collect::<Result<_, _>>()?;
        Ok(Self { content, trees, words, storm_abilities })
    }

    pub(crate) fn trees_of(&self, class: Class) -> &[Tree] {
        self.trees.get(&class).map_or(&[], |trees| trees)
    }
}
