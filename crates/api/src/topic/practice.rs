//! What a URL asks to practise.

use terms::{Class, Difficulty};

use super::{Parameters, codex::dungeon_id, parameters::Href};
use crate::Refusal;

const USUAL_CLASS: Class = Class::Lanternkeeper;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PracticeQuery {
    /// Without one, the dungeon of the lowest level.
    pub dungeon: Option<String>,
    pub class: Class,
    /// The only boss to fight, counting from 1.
    pub boss: Option<u8>,
    pub difficulty: Difficulty,
    /// The fight opens as soon as the page has loaded.
    pub start: bool,
}

impl Default for PracticeQuery {
    fn default() -> Self {
        Self {
            dungeon: None,
            class: USUAL_CLASS,
            boss: None,
            difficulty: Difficulty::Normal,
            start: false,
        }
    }
}

impl PracticeQuery {
    /// A healer at the first boss.
    pub fn taster() -> Self {
        Self { boss: Some(1), start: true, ..Self::default() }
    }

    /// Bosses are counted within a dungeon, so choosing another forgets the boss.
    #[must_use]
    pub fn in_dungeon(self, id: &str) -> Self {
        Self { dungeon: dungeon_id(id).ok(), boss: None, ..self }
    }

    pub(super) fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        Ok(Self {
            dungeon: given.get("dungeon").map(dungeon_id).transpose()?,
            class: given.keyword("class")?.unwrap_or(USUAL_CLASS),
            boss: given.number_within("boss", 1..=u8::MAX)?,
            difficulty: given.keyword("difficulty")?.unwrap_or_default(),
            start: given.flag("start")?,
        })
    }

    pub(super) fn href(&self) -> Href {
        Href::new("/practice")
            .with("dungeon", self.dungeon.as_ref())
            .with_keyword("class", Some(self.class).filter(|&class| class != USUAL_CLASS))
            .with("boss", self.boss)
            .with_keyword(
                "difficulty",
                Some(self.difficulty).filter(|&it| it != Difficulty::Normal),
            )
            .with("start", self.start.then_some(true))
    }
}
