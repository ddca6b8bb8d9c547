//! What a character earns and chooses, and the loadout that comes of it. It is pure.
//!
//! Everything here names content by id, so that it outlives a pack. docs/progression.md has the rules.

mod book;
mod borrowing;
mod items;
mod outfit;
mod rewards;
mod sheet;
mod talents;
mod views;

pub use book::{Book, read_toml};
pub use items::{Item, Wearer};
pub use outfit::{Outfit, strength_at};
pub use rewards::{Kill, Reward, experience_for};
pub use sheet::Sheet;
