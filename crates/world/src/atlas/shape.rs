//! Closed outlines, in whole map units.

use serde::Deserialize;
use terms::Point;

/// At least three corners; the last joins the first.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<Point>")]
pub struct Polygon {
    corners: Vec<Point>,
    least: Point,
    most: Point,
}

impl TryFrom<Vec<Point>> for Polygon {
    type Error = &'static str;

    fn try_from(corners: Vec<Point>) -> Result<Self, Self::Error> {
        let &[first, _, _, ..] = corners.as_slice() else {
            return Err("an outline needs at least three points");
        };
        let extreme = |pick: fn(i32, i32) -> i32| {
            corners.iter().fold(first, |a, b| Point { x: pick(a.x, b.x), y: pick(a.y, b.y) })
        };
        Ok(Self { least: extreme(i32::min), most: extreme(i32::max), corners })
    }
}

impl Polygon {
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The top left and bottom right of the box around it.
    pub fn bounds(&self) -> (Point, Point) {
        (self.least, self.most)
    }

    /// By the even-odd rule: a ray to the east crosses the outline an odd number of times.
    pub fn contains(&self, point: Point) -> bool {
        let boxed = (self.least.x..=self.most.x).contains(&point.x)
            && (self.least.y..=self.most.y).contains(&point.y);
        let gap = |from: i32, to: i32| i128::from(to) - i128::from(from);
        let crossed = |(a, b): &(&Point, &Point)| {
            (a.y > point.y) != (b.y > point.y)
                && (gap(a.x, b.x) * gap(a.y, point.y) > gap(a.x, point.x) * gap(a.y, b.y))
                    == (b.y > a.y)
        };
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        boxed && edges.filter(crossed).count() % 2 == 1
    }
}
