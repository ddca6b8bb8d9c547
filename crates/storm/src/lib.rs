//! The Storm: what may be published, where each boss is staged, and what each level holds. It is pure.
//!
//! docs/storm.md has the rules.

mod checking;
mod levels;
mod sites;
mod strength;
mod trial;

use std::sync::{Arc, OnceLock};

use api::{storm::Metres, views::CodexNote};
use combat::{content::ContentPack, fight::Bearer};
pub use levels::{CHECKPOINT_EVERY, Hindrance, Level, Party, RESURRECTIONS, starts};
use progress::{Book, read_toml};
use serde::Deserialize;
pub use strength::{companion_level, dungeon_strength};
use terms::{ContentError, Keyword};
pub use trial::roles;

const FILE: &str = "storm.toml";
/// The auras that links and milestones are made of.
const FED: &str = "core:storm-fed";
const LINKED: &str = "core:storm-linked";
const CROWNED: &str = "core:storm-crowned";
/// Affixes are described for enemies of this power.
const POWER_DESCRIBED: i32 = 100;

pub struct Storm {
    pub book: Book,
    /// For each dungeon, the points that can be reached, in order.
    floors: Vec<OnceLock<Vec<Metres>>>,
    affixes: Vec<Affix>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Affix {
    aura: String,
    on: Bearer,
}

#[derive(Deserialize)]
struct File {
    affixes: Vec<Affix>,
}

impl Storm {
    pub fn new(content: Arc<ContentPack>) -> Result<Self, ContentError> {
        let File { affixes } = read_toml(FILE, include_str!("../../../content/storm.toml"))?;
        let is_missing = |id: &&str| content.auras.find(id).is_none();
        if let Some(id) =
            affixes.iter().map(|it| &*it.aura).chain([FED, LINKED, CROWNED]).find(is_missing)
        {
            return Err(ContentError::new(FILE, format!("there is no aura called `{id}`")));
        }
        let floors = content.dungeons.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { book: Book::new(content)?, floors, affixes })
    }

    /// Adds one to those that levels draw from.
    pub fn add_affix(&mut self, on: Bearer, aura: &str) -> Result<(), String> {
        let missing = || format!("there is no aura called `{aura}`");
        self.content().auras.find(aura).ok_or_else(missing)?;
        self.affixes.push(Affix { aura: aura.to_owned(), on });
        Ok(())
    }

    pub fn content(&self) -> &Arc<ContentPack> {
        &self.book.content
    }

    /// Each one's bearer and aura.
    pub fn affixes(&self) -> impl Iterator<Item = (Bearer, String)> {
        self.affixes.iter().map(|affix| (affix.on, affix.aura.clone()))
    }

    /// Every affix, and then what links and milestones do.
    pub fn glossary(&self) -> Vec<CodexNote> {
        let others = [(Bearer::LinkedBoss, FED.to_owned()), (Bearer::Boss, CROWNED.to_owned())];
        self.affixes().chain(others).filter_map(|it| self.describe(&it)).collect()
    }

    fn describe(&self, (bearer, aura): &(Bearer, String)) -> Option<CodexNote> {
        let (content, id) = (self.content(), self.content().auras.find(aura)?);
        let in_words = match bearer {
            Bearer::Party => codex::aura_in_words,
            _ => codex::enemy_aura_in_words,
        };
        let text = format!("{}: {}", bearer.label(), in_words(content, id, POWER_DESCRIBED));
        Some(CodexNote { name: content.auras[id].name.clone(), text })
    }
}
