//! Turns the few straight lines of an outline into something like a shore.

use terms::Point;

/// Lines no longer than this are left straight.
const FINEST: u64 = 9;

/// A closed outline through every one of `corners`.
pub fn weathered(corners: &[Point]) -> Vec<Point> {
    let mut points = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        bend(from, to, &mut points);
    }
    points
}

/// Adds the points from `from` up to `to`. They are the same in either direction, so that
/// neighbours agree on their border.
fn bend(from: Point, to: Point, points: &mut Vec<Point>) {
    let length = from.distance(to);
    if length <= FINEST {
        return points.push(from);
    }
    let sum = Point { x: from.x + to.x, y: from.y + to.y };
    let mixed = (sum.x.wrapping_mul(7919) ^ sum.y.wrapping_mul(104_729)).wrapping_mul(0x2c1b_3c6d);
    let reach = (length as i32 / 6).clamp(2, 6);
    let stray = |bits: i32| bits.rem_euclid(2 * reach + 1) - reach;
    let middle = Point { x: sum.x / 2 + stray(mixed >> 10), y: sum.y / 2 + stray(mixed >> 20) };
    bend(from, middle, points);
    bend(middle, to, points);
}
