//! A continent has far more on its sheet than a country, so its drawings are smaller.

use terms::Point;
use world::atlas::{Map, Scope};

use super::stamp;

/// In hundredths of the size in `symbols.svg`.
#[derive(Clone, Copy)]
pub struct Scale(i32);

impl Scale {
    pub const FULL: Self = Self(100);

    pub fn on(map: &Map) -> Self {
        if map.scope == Scope::Country { Self::FULL } else { Self(70) }
    }

    pub fn of(self, length: i32) -> i32 {
        length * self.0 / 100
    }

    /// Each drawing at this size, standing on its point of the sheet.
    pub fn stamps(self, things: impl IntoIterator<Item = (Point, &'static str)>) -> String {
        let enlarged = |at: Point| Point { x: at.x * 100 / self.0, y: at.y * 100 / self.0 };
        let stamps = things.into_iter().map(|(at, symbol)| stamp(symbol, enlarged(at))).collect();
        match self.0 {
            100 => stamps,
            hundredths => format!(r#"<g transform="scale(.{hundredths:02})">{stamps}</g>"#),
        }
    }
}
