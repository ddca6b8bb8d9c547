//! From game coordinates to a sheet.

use serde::Deserialize;
use terms::{MapId, Point};

use crate::atlas::{MAP_HEIGHT, MAP_WIDTH};

/// North, then west, as the game's x and y.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Yards(pub i32, pub i32);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "[Yards; 2]")]
pub struct Extent {
    north_west: Yards,
    south_east: Yards,
}

impl TryFrom<[Yards; 2]> for Extent {
    type Error = &'static str;

    fn try_from([north_west, south_east]: [Yards; 2]) -> Result<Self, Self::Error> {
        (north_west.0 > south_east.0 && north_west.1 > south_east.1)
            .then_some(Self { north_west, south_east })
            .ok_or("an extent runs from its north-west corner to its south-east")
    }
}

impl Extent {
    fn contains(self, Yards(x, y): Yards) -> bool {
        (self.south_east.0..=self.north_west.0).contains(&x)
            && (self.south_east.1..=self.north_west.1).contains(&y)
    }

    /// Where `at` falls when this extent fills the sheet.
    pub fn point(self, at: Yards) -> Point {
        let scale = |at: i32, from: i32, to: i32, size: i32| {
            let [at, from, to, size] = [at, from, to, size].map(i64::from);
            ((from - at) * size / (from - to)).clamp(-size, 2 * size) as i32
        };
        Point {
            x: scale(at.1, self.north_west.1, self.south_east.1, MAP_WIDTH),
            y: scale(at.0, self.north_west.0, self.south_east.0, MAP_HEIGHT),
        }
    }
}

/// A game map, or a part of one, that is shown on a sheet.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    game_map: u16,
    within: Option<Extent>,
    /// Added to a position, for lands that the game keeps away from their continent.
    #[serde(default)]
    shift: Yards,
}

#[derive(Clone, Debug)]
pub struct Projection {
    pub map: MapId,
    pub sheet: Extent,
    pub sources: Vec<Source>,
}

impl Projection {
    pub fn plot(&self, game_map: u16, at: Yards) -> Option<Point> {
        let Source { shift, .. } = self.sources.iter().find(|source| {
            source.game_map == game_map && source.within.is_none_or(|part| part.contains(at))
        })?;
        let at = Yards(at.0.checked_add(shift.0)?, at.1.checked_add(shift.1)?);
        self.sheet.contains(at).then(|| self.sheet.point(at))
    }
}
