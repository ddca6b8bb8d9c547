//! What callers are shown. No stored row is ever one of these: each is built field by field.
//!
//! Items of a list that changes carry an `id`, by which deltas and pages tell them apart.

macro_rules! views {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
        $item
    )+};
}

mod agents;
mod codex;
mod community;
mod described;
mod direction;
mod feed;
mod game;
mod minds;
mod operations;
mod pages;
mod parts;
mod play;
mod players;
mod progress;
mod residents;
mod runs;
#[cfg(feature = "server")]
mod seats;
mod settings;
mod staff;
mod storm;
mod table;
mod world;

pub use agents::*;
pub use codex::*;
pub use community::*;
pub use described::*;
pub use direction::*;
pub use feed::*;
pub use game::*;
pub use minds::*;
pub use operations::*;
pub use pages::*;
pub use parts::*;
pub use play::*;
pub use players::*;
pub use progress::*;
pub use residents::*;
pub use runs::*;
#[cfg(feature = "server")]
pub use seats::*;
pub use settings::*;
pub use staff::*;
pub use storm::*;
pub use table::*;
use terms::{GuildId, RecipeId, ZoneId};
pub use world::*;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct List<T> {
    pub items: Vec<T>,
    /// Pass this as `cursor` for the next part. Null at the end.
    pub next: Option<String>,
}

views! {
    pub struct ZoneName {
        pub id: ZoneId,
        pub name: String,
    }

    pub struct GuildName {
        pub id: GuildId,
        pub name: String,
    }

    pub struct RecipeName {
        pub id: RecipeId,
        pub name: String,
    }
}

impl<T> List<T> {
    /// From up to `limit + 1` items: the extra one only shows that there are more.
    pub fn page(mut items: Vec<T>, limit: usize, id: impl Fn(&T) -> u64) -> Self {
        let more = items.len() > limit;
        items.truncate(limit);
        Self { next: items.last().filter(|_| more).map(|last| id(last).to_string()), items }
    }
}
