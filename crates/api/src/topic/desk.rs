//! The pages with which the owner gives residents minds, directs them, and adds to the realm.

use terms::WorldKind;

use super::{Href, Parameters};
use crate::{HistorySpan, PromptId, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeskTopic {
    Models,
    Usage(HistorySpan),
    Prompts {
        before: Option<PromptId>,
    },
    Director,
    Population,
    Homes,
    Game,
    Agents {
        page: u32,
    },
    /// Every part that the realm has, or the one with that number.
    Library {
        part: Option<u32>,
    },
}

impl DeskTopic {
    /// Those of the built-in world, each as it first opens.
    pub const ALL: [Self; 8] = [
        Self::Director,
        Self::Population,
        Self::Homes,
        Self::Models,
        Self::Usage(HistorySpan::Hour),
        Self::Prompts { before: None },
        Self::Agents { page: 1 },
        Self::Library { part: None },
    ];

    pub fn is_in(self, world: WorldKind) -> bool {
        match self {
            Self::Director | Self::Population | Self::Homes => world.is_built_in(),
            Self::Game => !world.is_built_in(),
            _ => true,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Models => "Models",
            Self::Usage(_) => "Usage",
            Self::Prompts { .. } => "Prompts",
            Self::Director => "Director",
            Self::Population => "Population",
            Self::Homes => "Homes",
            Self::Game => "Game",
            Self::Agents { .. } => "Agents",
            Self::Library { .. } => "Parts",
        }
    }

    /// `None` for the path of any other page.
    pub(super) fn read(path: &str, given: &Parameters<'_>) -> Result<Option<Self>, Refusal> {
        Ok(Some(match path {
            "/models" => Self::Models,
            "/usage" => Self::Usage(given.keyword("span")?.unwrap_or_default()),
            "/prompts" => Self::Prompts { before: given.number("before")? },
            "/director" => Self::Director,
            "/population" => Self::Population,
            "/homes" => Self::Homes,
            "/game" => Self::Game,
            "/agents" => Self::Agents { page: given.number("page")?.unwrap_or(1).max(1) },
            "/library" => Self::Library { part: given.number("part")? },
            _ => return Ok(None),
        }))
    }

    pub(super) fn href(self) -> Href {
        let href = Href::new(&format!("/{}", self.title().to_ascii_lowercase()));
        match self {
            Self::Usage(span) => {
                href.with_keyword("span", Some(span).filter(|span| *span != HistorySpan::default()))
            }
            Self::Prompts { before } => href.with("before", before),
            Self::Agents { page } => href.with("page", Some(page).filter(|page| *page > 1)),
            Self::Library { part } => Href::new("/library").with("part", part),
            _ => href,
        }
    }
}
