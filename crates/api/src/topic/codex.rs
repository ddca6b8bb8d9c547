//! Which page of the codex a URL means.

use terms::{Class, Difficulty, Keyword, LEVEL_CAP};

use super::{Parameters, parameters::Href};
use crate::Refusal;

/// Links leave out the namespace of what is built in.
const BUILT_IN: &str = "core:";
const LONGEST_ID: usize = 129;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CodexEntry {
    Contents,
    Class { class: Class, level: u8 },
    Dungeon { id: String, difficulty: Difficulty },
}

impl CodexEntry {
    pub fn class(class: Class) -> Self {
        Self::Class { class, level: LEVEL_CAP }
    }

    pub fn dungeon(id: &str, difficulty: Difficulty) -> Self {
        Self::Dungeon { id: shortest(id), difficulty }
    }

    /// `path` is what follows `/codex/`.
    pub(super) fn read(path: &str, given: &Parameters<'_>) -> Result<Self, Refusal> {
        match path.split_once('/') {
            Some(("classes", key)) => Ok(Self::Class {
                class: Class::from_key(key).ok_or_else(|| Refusal::not_found("class"))?,
                level: given.number_within("level", 1..=LEVEL_CAP)?.unwrap_or(LEVEL_CAP),
            }),
            Some(("dungeons", id)) => Ok(Self::dungeon(
                &dungeon_id(id)?,
                given.keyword("difficulty")?.unwrap_or_default(),
            )),
            _ => Err(Refusal::not_found("page")),
        }
    }

    pub(super) fn href(&self) -> Href {
        match self {
            Self::Contents => Href::new("/codex"),
            Self::Class { class, level } => Href::new(&format!("/codex/classes/{}", class.key()))
                .with("level", Some(level).filter(|level| **level != LEVEL_CAP)),
            Self::Dungeon { id, difficulty } => Href::new(&format!("/codex/dungeons/{id}"))
                .with_keyword(
                    "difficulty",
                    Some(*difficulty).filter(|&it| it != Difficulty::Normal),
                ),
        }
    }
}

fn shortest(id: &str) -> String {
    let id = id.to_ascii_lowercase();
    id.strip_prefix(BUILT_IN).unwrap_or(&id).to_owned()
}

/// As links write it, if it could be an id at all.
pub(super) fn dungeon_id(id: &str) -> Result<String, Refusal> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte);
    let could_be = id.len() <= LONGEST_ID && id.bytes().all(is_plain);
    could_be.then(|| shortest(id)).ok_or_else(|| Refusal::not_found("dungeon"))
}
