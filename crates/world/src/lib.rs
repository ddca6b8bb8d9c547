//! The built-in world: zones, roads, movement, quests and danger.
