//! Everything that a fight is made of, as data. docs/combat-content.md describes each key.
//!
//! A [`ContentPack`] never changes and is named by its hash. Its entries have namespaced ids such as
//! `core:rime-lance`, and refer to each other by index.

mod ability;
mod aura;
mod class;
mod creature;
mod dungeon;
mod effect;
#[cfg(feature = "files")]
mod files;
mod shelf;
mod stats;

use std::{ops::Deref, sync::Arc};

pub use ability::{Ability, Channel, Cost, Rune, Shape, SharedCooldown, Targeting};
pub use aura::{Aura, Control, DispelKind, Occasion, Periodic, Proc};
pub use class::{Attribute, ClassSheet, Loadout, PoolRules, Reservoir};
pub use creature::{Creature, Enrage, Move, Phase, Signature, Victim};
pub use dungeon::{Area, Corridor, Dungeon, Lurker, Pack, Room, Scale, Spot};
pub use effect::{Amount, Effect};
#[cfg(feature = "files")]
pub use files::{Kind, MOST_TAUGHT, Source, built_in_sources, referent};
use serde::{Deserialize, Serialize};
pub use shelf::{AbilityId, AuraId, ClassId, CreatureId, DungeonId, GroupId, PoolId, Shelf};
pub use stats::{Stat, Stats};

use crate::{RestoreError, map::Map, saving};

/// The namespace of what ships with Emberwake.
pub const CORE: &str = "core";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shelves {
    pub pools: Shelf<PoolId, PoolRules>,
    pub auras: Shelf<AuraId, Aura>,
    pub abilities: Shelf<AbilityId, Ability>,
    pub creatures: Shelf<CreatureId, Creature>,
    pub classes: Shelf<ClassId, ClassSheet>,
    pub dungeons: Shelf<DungeonId, Dungeon>,
}

#[derive(Debug)]
pub struct ContentPack {
    shelves: Shelves,
    maps: Vec<Map>,
    bytes: Vec<u8>,
    hash: String,
}

impl Deref for ContentPack {
    type Target = Shelves;

    fn deref(&self) -> &Shelves {
        &self.shelves
    }
}

impl ContentPack {
    fn of(shelves: Shelves) -> Arc<Self> {
        let maps = shelves.dungeons.iter().map(|(_, dungeon)| Map::of(dungeon)).collect();
        let bytes = saving::encode(&shelves);
        Arc::new(Self { hash: saving::digest(&bytes), shelves, maps, bytes })
    }

    /// For drawing a replay. Nothing has checked these, so no fight may run on them.
    pub fn for_show(shelves: Shelves) -> Arc<Self> {
        Self::of(shelves)
    }

    /// Reads the pack that a server named `hash`. It was checked when that server made it.
    pub fn from_bytes(hash: &str, bytes: &[u8]) -> Result<Arc<Self>, RestoreError> {
        if saving::digest(bytes) != hash {
            return Err(RestoreError::OtherContent);
        }
        saving::decode(bytes).map(Self::of)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The SHA-256 of [`Self::bytes`], in hexadecimal.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    pub fn map(&self, dungeon: DungeonId) -> &Map {
        &self.maps[usize::from(dungeon.0)]
    }
}

/// Defaults that serde cannot spell.
mod defaults {
    use crate::Length;

    pub fn number<const N: i32>() -> i32 {
        N
    }

    pub fn count<const N: u8>() -> u8 {
        N
    }

    pub fn metres<const N: i32>() -> Length {
        Length::metres(N)
    }
}
