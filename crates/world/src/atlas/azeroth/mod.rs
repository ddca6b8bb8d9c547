//! The continents of an AzerothCore server, charted from outlines in game coordinates.
//!
//! Nobody walks these maps, so they have no roads, quests or foes, and `checks` does not apply.

mod file;
mod projection;
#[cfg(test)]
mod tests;
mod weathering;

use terms::{MapId, Point, ZoneId};

use super::{Atlas, Map, Zone};
use crate::content::ContentError;
pub(super) use projection::Projection;
use projection::Yards;

const LEVEL_CAP: u8 = 80;
/// Coasts are schematic, so someone this near to their zone's land is taken to be on it.
const SHALLOWS: u64 = 24;

macro_rules! content {
    ($name:literal) => {
        (
            concat!("azerothcore/", $name),
            include_str!(concat!("../../../../../content/azerothcore/", $name)),
        )
    };
}

const CONTINENTS: [(&str, &str); 4] = [
    content!("eastern-kingdoms.toml"),
    content!("kalimdor.toml"),
    content!("outland.toml"),
    content!("northrend.toml"),
];
const ELSEWHERE: (&str, &str) = content!("elsewhere.toml");

impl Atlas {
    /// Zones have their game ids. Those on no continent are on `MapId(0)`, which is not a map.
    pub fn azeroth() -> Result<Self, ContentError> {
        let mut atlas = Self { level_cap: Some(LEVEL_CAP), ..Self::default() };
        for (name, text) in CONTINENTS {
            file::add_continent(&mut atlas, name, text)?;
        }
        file::add_elsewhere(&mut atlas, ELSEWHERE.0, ELSEWHERE.1)?;
        Ok(atlas)
    }

    /// Where a game position, in yards north and west, is drawn. `None` if it is on no sheet.
    pub fn plot(&self, game_map: u16, zone: ZoneId, x: i32, y: i32) -> Option<(MapId, Point)> {
        let (map, point) = self.projections.iter().find_map(|projection| {
            Some((self.map(projection.map)?, projection.plot(game_map, Yards(x, y))?))
        })?;
        let zone = self.zone(zone).filter(|zone| zone.map == map.id);
        Some((map.id, zone.and_then(|zone| ashore(map, zone, point)).unwrap_or(point)))
    }
}

/// The first land on the way from `point` to the middle of `zone`, if it is near.
fn ashore(map: &Map, zone: &Zone, point: Point) -> Option<Point> {
    let (least, most) = zone.outline.bounds();
    let middle = least.toward(most, 1, 2);
    let distance = point.distance(middle);
    (0..=distance.min(SHALLOWS))
        .step_by(3)
        .map(|step| point.toward(middle, step, distance))
        .find(|&point| map.is_land(point))
}
