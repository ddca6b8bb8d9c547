//! A dungeon's floor, and who waits on it.

use serde::{Deserialize, Serialize};
use terms::{Difficulty, Point};

use super::{CreatureId, Shelves, defaults::count};
use crate::Length;

/// Metres east and south of the map's corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot(pub Length, pub Length);

impl Spot {
    pub fn point(self) -> Point {
        Point { x: self.0.0, y: self.1.0 }
    }
}

/// Whole metres: its north-west corner, and its width and depth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub at: [u8; 2],
    pub size: [u8; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub name: String,
    pub at: [u8; 2],
    pub size: [u8; 2],
}

/// Each leg runs straight north, south, east or west.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corridor {
    pub through: Vec<[u8; 2]>,
    #[serde(default = "count::<6>")]
    pub width: u8,
}

/// It waits at one of its spots, which the fight's seed chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lurker {
    pub creature: CreatureId,
    pub spots: Vec<Spot>,
}

/// Enemies that are pulled together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub at: Spot,
    /// The first stands at `at`, and the rest around it.
    pub creatures: Vec<CreatureId>,
    #[serde(default)]
    pub lurkers: Vec<Lurker>,
    /// It walks from `at` through these and back to `at`, over and over.
    #[serde(default)]
    pub patrol: Vec<Spot>,
}

/// Enemies' health and power.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    pub health: u16,
    pub power: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dungeon {
    pub name: String,
    pub about: String,
    pub level: u8,
    pub normal: Scale,
    pub heroic: Scale,
    pub entrance: Spot,
    pub rooms: Vec<Room>,
    #[serde(default)]
    pub corridors: Vec<Corridor>,
    #[serde(default)]
    pub pillars: Vec<Area>,
    /// In the order in which a party meets them.
    pub packs: Vec<Pack>,
}

impl Dungeon {
    /// For a party of this size. Fewer face less health, and somewhat less power.
    pub fn scale(&self, difficulty: Difficulty, members: usize) -> Scale {
        let Scale { health, power } = match difficulty {
            Difficulty::Normal => self.normal,
            Difficulty::Heroic => self.heroic,
        };
        let members = members.clamp(1, terms::PARTY_SIZE);
        let part = |whole: u16, percents: [usize; 5]| {
            (usize::from(whole) * percents[members - 1]).div_ceil(100) as u16
        };
        Scale {
            health: part(health, [12, 25, 45, 72, 100]),
            power: part(power, [20, 45, 80, 92, 100]),
        }
    }

    /// Each boss, with the index of its pack.
    pub fn bosses<'a>(
        &'a self,
        content: &'a Shelves,
    ) -> impl Iterator<Item = (usize, CreatureId)> + 'a {
        self.packs.iter().enumerate().filter_map(|(index, pack)| Some((index, pack.boss(content)?)))
    }
}

impl Pack {
    pub fn boss(&self, content: &Shelves) -> Option<CreatureId> {
        self.creatures.iter().copied().find(|&id| content.creatures[id].is_boss())
    }
}

impl Room {
    pub fn area(&self) -> Area {
        Area { at: self.at, size: self.size }
    }
}

impl Corridor {
    pub fn legs(&self) -> impl Iterator<Item = Area> {
        self.through.windows(2).map(|leg| Area {
            at: [0, 1].map(|axis| leg[0][axis].min(leg[1][axis]).saturating_sub(self.width / 2)),
            size: [0, 1].map(|axis| leg[0][axis].abs_diff(leg[1][axis]).saturating_add(self.width)),
        })
    }
}
