//! The built-in world: zones, roads, movement, quests and danger.

pub mod atlas;
pub mod content;
