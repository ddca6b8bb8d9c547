//! What is settled before a run begins.

use combat::{Seed, companion::Skill, content::ContentPack, fight::Staging};
use serde::{Deserialize, Serialize};
use terms::Difficulty;

/// It holds the seed, so it is never for a player.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    /// Its namespaced id.
    pub dungeon: String,
    pub difficulty: Difficulty,
    /// The only boss to fight, counting from 1.
    pub boss: Option<u8>,
    pub seed: Seed,
    /// The companions', until anyone votes.
    pub skill: Skill,
    pub allows_votes: bool,
    /// Whether a companion plays a seat that nobody is in.
    pub allows_ai: bool,
    /// The run is lost at the first wipe beyond these.
    pub wipes_allowed: Option<u32>,
    /// The level at which everyone fights. `None` is the dungeon's.
    #[serde(default)]
    pub level: Option<u8>,
    #[serde(default)]
    pub staging: Staging,
}

impl Plan {
    pub(crate) fn only_pack(&self, content: &ContentPack) -> Option<usize> {
        let dungeon = &content.dungeons[content.dungeons.find(&self.dungeon)?];
        Some(dungeon.bosses(content).nth(self.boss?.checked_sub(1)?.into())?.0)
    }
}
