//! Directions, in whole numbers.

use serde::{Deserialize, Serialize};
use terms::Point;

use crate::Length;

/// 256ths of a turn, clockwise from east on a map whose y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub u8);

const UNIT: i64 = 1 << 14;

/// The sines of the first quarter turn, in units, by five terms of the series.
const SINES: [i64; 65] = {
    const ONE: i64 = 1 << 28;
    const QUARTER_TURN: i64 = 421_657_428;
    let (mut sines, mut step) = ([0; 65], 0);
    while step <= 64 {
        let angle = QUARTER_TURN * step as i64 / 64;
        let (mut term, mut power, mut sum) = (angle, 1, 0);
        while power <= 9 {
            sum += term;
            term = -(term * angle / ONE) * angle / ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        sines[step] = (sum * UNIT + ONE / 2) / ONE;
        step += 1;
    }
    sines
};

impl Heading {
    pub const EAST: Self = Self(0);
    pub const SOUTH: Self = Self(64);
    pub const WEST: Self = Self(128);
    pub const NORTH: Self = Self(192);

    /// The nearest heading. `None` between a point and itself.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        let (x, y) = offset(from, to);
        if (x, y) == (0, 0) {
            return None;
        }
        // How far a heading's line passes from the point, which falls through zero.
        let miss = |step: usize| y.abs() * SINES[64 - step] - x.abs() * SINES[step];
        let below = [32, 16, 8, 4, 2, 1]
            .into_iter()
            .fold(0, |step, stride| if miss(step + stride) > 0 { step + stride } else { step });
        let step = (below + usize::from(miss(below) > -miss(below + 1))) as u8;
        let step = if x < 0 { 128 - step } else { step };
        Some(Self(if y < 0 { step.wrapping_neg() } else { step }))
    }

    pub fn turned(self, steps: u8) -> Self {
        Self(self.0.wrapping_add(steps))
    }

    pub fn reversed(self) -> Self {
        self.turned(128)
    }

    /// The point `distance` this way from `from`.
    pub fn step(self, from: Point, distance: Length) -> Point {
        let (x, y) = self.vector();
        let scale =
            |part: i64| ((part * i64::from(distance.0) + part.signum() * UNIT / 2) / UNIT) as i32;
        Point { x: from.x + scale(x), y: from.y + scale(y) }
    }

    /// Whether `to` is in the half plane ahead of `from`, its edge included.
    pub fn faces(self, from: Point, to: Point) -> bool {
        self.ahead_and_aside(from, to).0 >= 0
    }

    /// Whether `to` is within 45° either side.
    pub fn cone_holds(self, from: Point, to: Point) -> bool {
        let (ahead, aside) = self.ahead_and_aside(from, to);
        ahead >= aside.abs()
    }

    fn ahead_and_aside(self, from: Point, to: Point) -> (i64, i64) {
        let ((along_x, along_y), (x, y)) = (self.vector(), offset(from, to));
        (x * along_x + y * along_y, y * along_x - x * along_y)
    }

    fn vector(self) -> (i64, i64) {
        let sine = |heading: u8| {
            let half = usize::from(heading % 128);
            SINES[half.min(128 - half)] * if heading < 128 { 1 } else { -1 }
        };
        (sine(self.0.wrapping_add(64)), sine(self.0))
    }
}

fn offset(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_heading_agrees_with_trigonometry_and_reads_back() {
        let origin = Point::default();
        for heading in (0..=255).map(Heading) {
            let angle = f64::from(heading.0) * std::f64::consts::TAU / 256.0;
            let point = heading.step(origin, Length::metres(50));
            assert!((f64::from(point.x) - angle.cos() * 5_000.0).abs() < 1.0, "{heading:?}");
            assert!((f64::from(point.y) - angle.sin() * 5_000.0).abs() < 1.0, "{heading:?}");
            assert_eq!(Heading::between(origin, point), Some(heading));
        }
        assert_eq!(Heading::between(origin, origin), None);
    }
}
