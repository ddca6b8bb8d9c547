//! The floor, in tiles a metre square. Walls block walking and sight alike, and actors are points.

mod navigation;

use std::sync::OnceLock;

use navigation::Navigation;
use pathfinding::directed::bfs::bfs_reach;
use terms::Point;

use crate::content::{Area, Dungeon};

/// Rooms, legs of corridors and pillars, in one dungeon.
pub(crate) const MOST_SHAPES: usize = 200;
const TILE: i32 = 100;
const WALL: u8 = 0;
/// In centimetres. More than rounding can turn the longest stride aside.
const NUDGE: i32 = 3;

type Tile = (i32, i32);

#[derive(Debug)]
pub struct Map {
    width: i32,
    depth: i32,
    /// 0 for a wall. On floor, how many tiles away the nearest wall is, diagonals counting as one.
    clearance: Vec<u8>,
    navigation: OnceLock<Navigation>,
}

fn tile_of(point: Point) -> Tile {
    (point.x.div_euclid(TILE), point.y.div_euclid(TILE))
}

fn centre_of((x, y): Tile) -> Point {
    Point { x: x * TILE + TILE / 2, y: y * TILE + TILE / 2 }
}

fn tiles_in(Area { at: [left, top], size: [width, depth] }: Area) -> impl Iterator<Item = Tile> {
    let span = |start: u8, length: u8| i32::from(start)..i32::from(start) + i32::from(length);
    span(top, depth).flat_map(move |y| span(left, width).map(move |x| (x, y)))
}

impl Map {
    /// It is drawn before its dungeon is checked, so shapes past the limit are left out: each can cover the whole floor.
    pub(crate) fn of(dungeon: &Dungeon) -> Self {
        let legs = dungeon.corridors.iter().flat_map(|corridor| corridor.legs());
        let rooms = dungeon.rooms.iter().map(|room| room.area());
        let floors: Vec<Area> = rooms.chain(legs).take(MOST_SHAPES).collect();
        let [width, depth] = [0, 1].map(|axis| {
            floors
                .iter()
                .map(|area| i32::from(area.at[axis]) + i32::from(area.size[axis]))
                .max()
                .unwrap_or(0)
        });
        let mut map = Self {
            width,
            depth,
            clearance: vec![WALL; (width * depth) as usize],
            navigation: OnceLock::new(),
        };
        for (areas, value) in [(&floors, u8::MAX), (&dungeon.pillars, WALL)] {
            for tile in areas.iter().take(MOST_SHAPES).copied().flat_map(tiles_in) {
                if let Some(index) = map.index(tile) {
                    map.clearance[index] = value;
                }
            }
        }
        // Down the map and back up, each tile learns from the neighbours already passed.
        let count = map.clearance.len();
        for (index, back) in
            (0..count).map(|index| (index, 1)).chain((0..count).rev().map(|index| (index, -1)))
        {
            let (x, y) = map.tile_at(index);
            let passed = [(x - back, y), (x - 1, y - back), (x, y - back), (x + 1, y - back)];
            let nearest =
                passed.map(|tile| map.clearance_of(tile)).into_iter().fold(u8::MAX, u8::min);
            map.clearance[index] = map.clearance[index].min(nearest.saturating_add(1));
        }
        map
    }

    /// Its width and depth in metres.
    pub fn size(&self) -> [i32; 2] {
        [self.width, self.depth]
    }

    fn index(&self, (x, y): Tile) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.depth).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    fn tile_at(&self, index: usize) -> Tile {
        (index as i32 % self.width, index as i32 / self.width)
    }

    fn clearance_of(&self, tile: Tile) -> u8 {
        self.index(tile).map_or(WALL, |index| self.clearance[index])
    }

    fn is_open(&self, tile: Tile) -> bool {
        self.clearance_of(tile) != WALL
    }

    pub fn is_floor(&self, point: Point) -> bool {
        self.is_open(tile_of(point))
    }

    /// Whether the line between two points touches no wall. It is the same from either end.
    pub fn is_clear(&self, one: Point, other: Point) -> bool {
        let (from, to) = (one.min(other), one.max(other));
        let ((mut x, mut y), end) = (tile_of(from), tile_of(to));
        if !self.is_open(end) {
            return false;
        }
        let (run, rise) =
            (i64::from(to.x) - i64::from(from.x), (i64::from(to.y) - i64::from(from.y)).abs());
        let down = if to.y < from.y { -1 } else { 1 };
        loop {
            let clearance = i32::from(self.clearance_of((x, y)));
            if clearance == 0 {
                return false;
            }
            if (end.0 - x).max((end.1 - y).abs()) < clearance {
                return true;
            }
            // In half centimetres, from the middle of the centimetre in which the line starts.
            let to_side = i64::from(2 * ((x + 1) * TILE - from.x) - 1);
            let to_end = i64::from((2 * ((y + i32::from(down > 0)) * TILE - from.y) - 1).abs());
            match (to_side * rise).cmp(&(to_end * run)) {
                std::cmp::Ordering::Less => x += 1,
                std::cmp::Ordering::Greater => y += down,
                _ if !self.is_open((x + 1, y)) || !self.is_open((x, y + down)) => return false,
                _ => (x, y) = (x + 1, y + down),
            }
        }
    }

    /// The farthest point on the straight way from `from` to `to` that no wall cuts off.
    pub fn reach(&self, from: Point, to: Point) -> Point {
        if self.is_clear(from, to) {
            return to;
        }
        let halves = (0..12).rev().map(|bit| 1 << bit);
        let along = |part| from.toward(to, part, 1 << 12);
        along(halves.fold(0, |part, half| {
            if self.is_clear(from, along(part + half)) { part + half } else { part }
        }))
    }

    /// One step of a walk, which slides along any wall in its way.
    pub fn slide(&self, from: Point, to: Point) -> Point {
        let (across, down) = (Point { x: to.x, ..from }, Point { y: to.y, ..from });
        let ways = if from.x.abs_diff(to.x) >= from.y.abs_diff(to.y) {
            [to, across, down]
        } else {
            [to, down, across]
        };
        // A step is rounded, so it can catch on the very edge of a corner that its aim just clears.
        let sidestep = || {
            [(NUDGE, 0), (-NUDGE, 0), (0, NUDGE), (0, -NUDGE)].into_iter().find_map(|(x, y)| {
                let [aside, onward] = [from, to].map(|end| Point { x: end.x + x, y: end.y + y });
                let is_across = if x == 0 { from.y == to.y } else { from.x == to.x };
                (is_across && self.is_clear(from, aside) && self.is_clear(aside, onward))
                    .then_some(aside)
            })
        };
        let way = ways.into_iter().find(|&way| way != from && self.is_clear(from, way));
        // A stride as long as a tile must be cut short to turn in a passage one tile wide.
        let short =
            || if from.is_within(TILE as u64 - 2, to) { from } else { self.reach(from, to) };
        way.or_else(|| sidestep().filter(|_| from != to)).unwrap_or_else(short)
    }

    /// Where to head for next, on the shortest way. `None` if there is no way.
    ///
    /// The line there may graze a wall, which [`Self::slide`] gets past.
    pub fn next_stop(&self, from: Point, to: Point) -> Option<Point> {
        if self.is_clear(from, to) {
            return Some(to);
        }
        self.navigation.get_or_init(|| Navigation::survey(self)).next_stop(self, from, to)
    }

    /// Says of any point whether it can be walked to from `start`.
    pub fn reachable_from(&self, start: Point) -> impl Fn(Point) -> bool {
        let beside = |&(x, y): &Tile| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .into_iter()
                .filter(|&tile| self.is_open(tile))
        };
        let mut reached = vec![false; self.clearance.len()];
        for index in bfs_reach(tile_of(start), beside)
            .filter(|&tile| self.is_open(tile))
            .filter_map(|tile| self.index(tile))
        {
            reached[index] = true;
        }
        move |point| self.index(tile_of(point)).is_some_and(|index| reached[index])
    }
}
