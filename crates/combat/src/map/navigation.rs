//! Ways around walls, worked out once for each map.
//!
//! A shortest way bends only at corners that jut out. So it is enough to know which of those each
//! tile can see, and how far each is from every other.

use std::sync::OnceLock;

use pathfinding::directed::dijkstra::dijkstra_all;
use terms::Point;

use super::{Map, Tile, centre_of, tile_of};

const NO_WAY: u32 = u32::MAX / 4;

#[derive(Debug)]
pub struct Navigation {
    corners: Vec<Point>,
    /// From each corner to each other.
    distances: Vec<Vec<u32>>,
    /// By tile, from its centre. Each is found when first needed, since most tiles never are.
    in_sight: Vec<OnceLock<Sightings>>,
}

/// Corners, with how far they are.
type Sightings = Box<[(u16, u32)]>;

fn seen_from(map: &Map, corners: &[Point], point: Point) -> Sightings {
    let seen = (0..).zip(corners).filter(|&(_, &corner)| map.is_clear(point, corner));
    seen.map(|(index, corner)| (index, corner.distance(point) as u32)).collect()
}

impl Map {
    /// The centre of each tile from which a corner that juts out can be rounded.
    pub(crate) fn corners(&self) -> impl Iterator<Item = Point> {
        let rounds_a_corner = |&(x, y): &Tile| {
            let juts = |(right, down): (i32, i32)| {
                !self.is_open((x + right, y + down))
                    && self.is_open((x + right, y))
                    && self.is_open((x, y + down))
            };
            self.is_open((x, y)) && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(juts)
        };
        let tiles = (0..self.clearance.len()).map(|index| self.tile_at(index));
        tiles.filter(rounds_a_corner).map(centre_of)
    }
}

impl Navigation {
    pub fn survey(map: &Map) -> Self {
        let corners: Vec<Point> = map.corners().collect();
        let neighbours: Vec<_> =
            corners.iter().map(|&corner| seen_from(map, &corners, corner)).collect();
        let distances_from = |start: u16| {
            let tree =
                dijkstra_all(&start, |&corner| neighbours[usize::from(corner)].iter().copied());
            let distance = |end| {
                tree.get(&end).map_or(if end == start { 0 } else { NO_WAY }, |&(_, length)| length)
            };
            (0..corners.len() as u16).map(distance).collect()
        };
        Self {
            distances: (0..corners.len() as u16).map(distances_from).collect(),
            in_sight: vec![OnceLock::new(); map.clearance.len()],
            corners,
        }
    }

    pub fn next_stop(&self, map: &Map, from: Point, to: Point) -> Option<Point> {
        let around = |point| {
            let tile = tile_of(point);
            let look = || seen_from(map, &self.corners, centre_of(tile));
            map.index(tile).map(|index| self.in_sight[index].get_or_init(look))
        };
        let (firsts, lasts) = (around(from)?, around(to)?);
        let (here, there) = (centre_of(tile_of(from)), centre_of(tile_of(to)));
        if map.is_clear(here, there) {
            return Some(there);
        }
        let whole_way = |&(first, so_far): &(u16, u32)| {
            let (corner, onward) =
                (self.corners[usize::from(first)], &self.distances[usize::from(first)]);
            let rest = lasts.iter().map(|&(last, rest)| onward[usize::from(last)] + rest).min()?;
            // Anywhere on a corner's tile is past it, or a walker would keep turning back to it.
            (rest < NO_WAY && corner != here).then_some((so_far + rest, corner))
        };
        firsts.iter().filter_map(whole_way).min().map(|(_, corner)| corner)
    }
}
