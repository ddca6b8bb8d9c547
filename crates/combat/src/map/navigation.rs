//! Ways around walls, worked out once for each map.
//!
//! A shortest way bends only at corners that jut out. So it is enough to know which of those each
//! tile can see, and how far each is from every other.

use pathfinding::directed::dijkstra::dijkstra_all;
use terms::Point;

use super::{Map, centre_of, tile_of};

/// A walker this near a corner has reached it.
const ARRIVED: u64 = 45;
const NO_WAY: u32 = u32::MAX / 4;

#[derive(Debug)]
pub struct Navigation {
    corners: Vec<Point>,
    /// From each corner to each other.
    distances: Vec<Vec<u32>>,
    /// The corners in sight of each tile's centre, with how far they are.
    in_sight: Vec<Box<[(u16, u32)]>>,
}

impl Navigation {
    pub fn survey(map: &Map) -> Self {
        let tiles = || (0..map.clearance.len()).map(|index| map.tile_at(index));
        let rounds_a_corner = |&(x, y): &(i32, i32)| {
            let juts = |(right, down): (i32, i32)| {
                !map.is_open((x + right, y + down))
                    && map.is_open((x + right, y))
                    && map.is_open((x, y + down))
            };
            map.is_open((x, y)) && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(juts)
        };
        let corners: Vec<Point> = tiles().filter(rounds_a_corner).map(centre_of).collect();
        let seen_from = |point: Point| -> Box<[(u16, u32)]> {
            let corners = (0..).zip(&corners).filter(|&(_, &corner)| map.is_clear(point, corner));
            corners.map(|(index, corner)| (index, corner.distance(point) as u32)).collect()
        };
        let neighbours: Vec<_> = corners.iter().copied().map(seen_from).collect();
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
            in_sight: tiles()
                .map(
                    |tile| {
                        if map.is_open(tile) { seen_from(centre_of(tile)) } else { Box::default() }
                    },
                )
                .collect(),
            corners,
        }
    }

    pub fn next_stop(&self, map: &Map, from: Point, to: Point) -> Option<Point> {
        let around = |point| map.index(tile_of(point)).map(|index| &self.in_sight[index]);
        let (firsts, lasts) = (around(from)?, around(to)?);
        let whole_way = |&(first, there): &(u16, u32)| {
            let (corner, onward) =
                (self.corners[usize::from(first)], &self.distances[usize::from(first)]);
            let rest = lasts.iter().map(|&(last, rest)| onward[usize::from(last)] + rest).min()?;
            (rest < NO_WAY && !corner.is_within(ARRIVED, from)).then_some((there + rest, corner))
        };
        let (here, there) = (centre_of(tile_of(from)), centre_of(tile_of(to)));
        let stop = if map.is_clear(here, there) {
            there
        } else {
            firsts.iter().filter_map(whole_way).min()?.1
        };
        // What a tile's centre sees may be just out of sight from its edge.
        Some(if here.is_within(ARRIVED / 2, from) || map.is_clear(from, stop) {
            stop
        } else {
            here
        })
    }
}
