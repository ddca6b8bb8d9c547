//! The things that an atlas holds.
//!
//! Names are written as they stand in the middle of a sentence: "the Sunken Stair".

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use terms::{Faction, FoeId, MapId, Point, QuestId, TownId, ZoneId};

use super::Polygon;

pub const MAP_WIDTH: i32 = 1600;
pub const MAP_HEIGHT: i32 = 1000;

#[derive(Clone, Debug)]
pub struct Map {
    pub id: MapId,
    pub name: String,
    pub description: String,
    pub scope: Scope,
    /// One for each landmass. Land may run off the edge of the map.
    pub coasts: Vec<Polygon>,
    pub lakes: Vec<Polygon>,
    /// Each from source to mouth.
    pub rivers: Vec<Vec<Point>>,
    pub seas: Vec<Sea>,
    /// Open water where the title is drawn.
    pub cartouche: Point,
    /// Open water where the compass rose is drawn.
    pub compass: Point,
    pub(super) file: String,
}

/// How much of a world one sheet shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// A few zones, with their roads and sites.
    Country,
    /// Many zones, with mountains wherever there is none.
    Continent,
    /// A continent with empty sky around it in place of sea.
    Adrift,
}

impl Map {
    pub fn is_land(&self, point: Point) -> bool {
        let within = |shapes: &[Polygon]| shapes.iter().any(|shape| shape.contains(point));
        within(&self.coasts) && !within(&self.lakes)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    pub name: String,
    pub point: Point,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub id: ZoneId,
    pub map: MapId,
    pub name: String,
    pub description: String,
    pub terrain: Terrain,
    pub outline: Polygon,
    pub levels: RangeInclusive<u8>,
    /// From 0 to 100.
    pub danger: u8,
    /// The faction whose newcomers begin here.
    pub start_of: Option<Faction>,
    /// In [`Atlas::azeroth`](super::Atlas::azeroth), a known town only for a capital.
    pub town: TownId,
    /// Like `quests` and `foes`: never empty in a built-in zone, always in a game server's.
    pub sites: Vec<PlaceId>,
    pub quests: Vec<QuestId>,
    pub foes: Vec<FoeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Terrain {
    Meadow,
    Shore,
    Marsh,
    Forest,
    Hills,
    Dunes,
    Toadstools,
    Crags,
    Pines,
    Snow,
    Ash,
    Volcano,
}

/// A town, site or gate. A town's place has the same number as its [`TownId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlaceId(pub u16);

impl From<TownId> for PlaceId {
    fn from(town: TownId) -> Self {
        Self(town.0)
    }
}

/// Somewhere that roads lead to.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: PlaceId,
    pub name: String,
    pub kind: PlaceKind,
    pub map: MapId,
    pub zone: ZoneId,
    pub point: Point,
}

impl Place {
    pub fn town(&self) -> Option<TownId> {
        (self.kind == PlaceKind::Town).then_some(TownId(self.id.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Town,
    /// Where quests happen.
    Site(Landmark),
    /// One end of a crossing.
    Gate(Landmark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landmark {
    Barrow,
    Camp,
    Cave,
    Harbour,
    Lighthouse,
    Mill,
    Mine,
    Pass,
    Ruin,
    Shrine,
    Stones,
    Tower,
    Tree,
    Well,
    Wreck,
}

#[derive(Clone, Debug)]
pub struct Quest {
    pub id: QuestId,
    pub zone: ZoneId,
    pub title: String,
    pub level: u8,
    pub site: PlaceId,
    pub foe: FoeId,
}

#[derive(Clone, Debug)]
pub struct Foe {
    pub id: FoeId,
    pub zone: ZoneId,
    /// "a bog wight", or an elite's name.
    pub one: String,
    /// "bog wights". An elite is only ever one, so this is its name again.
    pub many: String,
    pub elite: bool,
}

/// Walked in either direction.
#[derive(Clone, Debug)]
pub struct Road {
    pub map: MapId,
    pub from: PlaceId,
    pub to: PlaceId,
    /// From the point of `from` to the point of `to`.
    pub points: Vec<Point>,
}

/// Joins gates on two maps, in either direction.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    pub name: String,
    pub kind: CrossingKind,
    pub from: PlaceId,
    pub to: PlaceId,
    /// It takes as long as a walk of this many units.
    pub length: u32,
    /// The line drawn from `from` to the edge of its map.
    pub way_out: Vec<Point>,
    /// The line drawn from the edge of the other map to `to`.
    pub way_in: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CrossingKind {
    Ferry,
    Pass,
}
