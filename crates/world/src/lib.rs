//! The built-in world: zones, roads, movement, quests and danger.

pub mod atlas;
mod built_in;
pub mod content;

pub use built_in::{Body, BuiltInWorld, Doing, Whereabouts, zone_facts};
