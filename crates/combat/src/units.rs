//! Time and distance. Content files give seconds and metres; the rules count ticks and centimetres.

use std::ops::{Add, Sub};

use serde::{Deserialize, Deserializer, Serialize, de::Error};
use terms::Point;

/// A moment in a fight, counted from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

/// A stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Ticks(pub u32);

/// Centimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Length(pub i32);

/// A number with three decimal places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Thousandths(pub i32);

impl Tick {
    pub const NEVER: Self = Self(u32::MAX);

    /// Zero if `earlier` is not.
    pub fn since(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, span: Ticks) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Sub<Ticks> for Tick {
    type Output = Self;

    fn sub(self, span: Ticks) -> Self {
        Self(self.0.saturating_sub(span.0))
    }
}

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const PER_SECOND: u32 = 20;
    const MILLIS: u32 = 1_000 / Self::PER_SECOND;

    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * Self::PER_SECOND)
    }

    /// Rounded up to a whole tick.
    pub const fn millis(millis: u32) -> Self {
        Self(millis.div_ceil(Self::MILLIS))
    }

    pub const fn as_millis(self) -> u32 {
        self.0.saturating_mul(Self::MILLIS)
    }

    pub const fn whole_seconds(self) -> i32 {
        (self.0 / Self::PER_SECOND) as i32
    }
}

impl Length {
    pub const fn metres(metres: i32) -> Self {
        Self(metres * 100)
    }

    /// Whether two points are no farther apart than this.
    pub fn spans(self, one: Point, other: Point) -> bool {
        one.is_within(self.0.max(0) as u64, other)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Thousandths {
    pub const fn whole(number: i32) -> Self {
        Self(number * 1_000)
    }
}

/// `percent` of `amount`, rounded towards zero and held in range.
pub fn percent_of(amount: i32, percent: i32) -> i32 {
    narrow(i64::from(amount) * i64::from(percent) / 100)
}

/// Holds an amount where a few of them can be added without overflow.
pub(crate) fn narrow(wide: i64) -> i32 {
    wide.clamp(-500_000_000, 500_000_000) as i32
}

/// Reads a file's decimal as a count of `1 / scale`, or a pack's count as it is.
fn scaled<'de, D: Deserializer<'de>, T: Deserialize<'de> + TryFrom<i64>>(
    deserializer: D,
    scale: f64,
    (least, most): (f64, f64),
    unit: &str,
) -> Result<T, D::Error> {
    if !deserializer.is_human_readable() {
        return T::deserialize(deserializer);
    }
    let expected = || D::Error::custom(format!("expected {unit} from {least} to {most}"));
    let number = f64::deserialize(deserializer).map_err(|_| expected())?;
    let count = (least..=most).contains(&number).then(|| (number * scale).round() as i64);
    count.and_then(|count| T::try_from(count).ok()).ok_or_else(expected)
}

impl<'de> Deserialize<'de> for Ticks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u32::deserialize(deserializer).map(Self);
        }
        scaled(deserializer, 1_000.0, (0.0, 3_600.0), "a number of seconds").map(Self::millis)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scaled(deserializer, 100.0, (0.0, 400.0), "a number of metres").map(Self)
    }
}

impl<'de> Deserialize<'de> for Thousandths {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scaled(deserializer, 1_000.0, (0.0, 10_000.0), "a number").map(Self)
    }
}
