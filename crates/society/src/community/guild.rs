//! Guilds and their goals.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, Faction, GuildGoal, GuildId, RealmTime};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guild {
    pub id: GuildId,
    pub name: String,
    pub faction: Faction,
    pub leader: CharacterId,
    /// Longest-standing first, the leader among them.
    pub members: Vec<CharacterId>,
    pub founded_at: RealmTime,
    pub goal: GuildGoal,
    /// Since the goal was last changed.
    pub progress: u32,
    /// An operator chose the goal, so the leader leaves it alone.
    pub goal_is_fixed: bool,
    /// When somebody last joined or left.
    pub changed_at: RealmTime,
}

/// Events and memories outlive guilds, so they carry the name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GuildName {
    pub id: GuildId,
    pub name: String,
}

impl Guild {
    pub fn named(&self) -> GuildName {
        GuildName { id: self.id, name: self.name.clone() }
    }
}
