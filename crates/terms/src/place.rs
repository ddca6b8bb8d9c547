//! Positions, and travel as something to compute instead of something to step.

use serde::{Deserialize, Serialize};

use crate::{MapId, RealmTime};

/// Map units from the top left corner. Serialised as `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<[i32; 2]> for Point {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Point {
    pub fn distance_squared(self, other: Self) -> u64 {
        let squared = |from: i32, to: i32| u64::from(from.abs_diff(to)).pow(2);
        squared(self.x, other.x).saturating_add(squared(self.y, other.y))
    }

    /// Rounded down.
    pub fn distance(self, other: Self) -> u64 {
        self.distance_squared(other).isqrt()
    }

    pub fn is_within(self, units: u64, other: Self) -> bool {
        self.distance_squared(other) <= units * units
    }

    /// The point `part / whole` of the way to `other`.
    pub fn toward(self, other: Self, part: u64, whole: u64) -> Self {
        let blend = |from: i32, to: i32| {
            let (from, to) = (i64::from(from), i64::from(to));
            (from + (to - from).saturating_mul(part as i64) / whole.max(1) as i64) as i32
        };
        Self { x: blend(self.x, other.x), y: blend(self.y, other.y) }
    }
}

/// A walk along `route` that began at `started`. A route of one point is standing still.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Motion {
    pub map: MapId,
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<i32>>))]
    pub route: Vec<Point>,
    pub started: RealmTime,
    /// Units a minute of realm time.
    pub speed: u32,
}

impl Motion {
    pub fn still(map: MapId, at: Point) -> Self {
        Self { map, route: vec![at], started: RealmTime(0), speed: 0 }
    }

    pub fn length(&self) -> u64 {
        self.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    pub fn arrives_at(&self) -> RealmTime {
        self.started + (self.length() * RealmTime::MINUTE).div_ceil(u64::from(self.speed.max(1)))
    }

    pub fn position_at(&self, time: RealmTime) -> Point {
        self.positions_at([time])[0]
    }

    /// For `times` in rising order, in one pass along the route.
    pub fn positions_at<const N: usize>(&self, times: [RealmTime; N]) -> [Point; N] {
        let mut legs =
            self.route.windows(2).map(|leg| (leg[0], leg[1], leg[0].distance(leg[1]))).peekable();
        let mut behind = 0;
        times.map(|time| {
            let walked = time.since(self.started) * u64::from(self.speed) / RealmTime::MINUTE;
            while let Some((.., length)) = legs.next_if(|(.., length)| behind + length <= walked) {
                behind += length;
            }
            match legs.peek() {
                Some(&(from, to, length)) => from.toward(to, walked.saturating_sub(behind), length),
                None => self.route.last().copied().unwrap_or_default(),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_farthest_points_are_far_apart_and_have_a_way_between_them() {
        let [least, most] = [[i32::MIN; 2], [i32::MAX; 2]].map(Point::from);
        assert_eq!(least.distance(most), u64::from(u32::MAX));
        assert_eq!(least.toward(most, 1, 1), most);
    }

    #[test]
    fn a_walk_follows_its_route_and_stops_at_the_end() {
        let route = [[0, 0], [60, 0], [60, 30]].map(Point::from).to_vec();
        let walk = Motion { map: MapId(1), route, started: RealmTime(100), speed: 120 };

        assert_eq!(walk.position_at(RealmTime(40)), Point { x: 0, y: 0 });
        assert_eq!(walk.position_at(RealmTime(115)), Point { x: 30, y: 0 });
        assert_eq!(walk.position_at(RealmTime(135)), Point { x: 60, y: 10 });
        let in_one_pass = walk.positions_at([115, 135, 200].map(RealmTime));
        assert_eq!(in_one_pass, [[30, 0], [60, 10], [60, 30]].map(Point::from));
        assert_eq!(walk.arrives_at(), RealmTime(145));
        assert_eq!(walk.position_at(RealmTime(9_999)), Point { x: 60, y: 30 });
    }
}
