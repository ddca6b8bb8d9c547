//! Two clocks that must never be mixed. Neither type can read a clock.

use std::{fmt, ops::Add, time::Duration};

use serde::{Deserialize, Serialize};

/// Seconds since midnight of the realm's first day. It stops while the server is down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct RealmTime(pub u64);

impl RealmTime {
    pub const MINUTE: u64 = 60;
    pub const HOUR: u64 = 60 * Self::MINUTE;
    pub const DAY: u64 = 24 * Self::HOUR;

    /// The day, counting from 1.
    pub fn day(self) -> u64 {
        self.0 / Self::DAY + 1
    }

    pub fn hour(self) -> u8 {
        (self.0 % Self::DAY / Self::HOUR) as u8
    }

    pub fn minute(self) -> u8 {
        (self.0 % Self::HOUR / Self::MINUTE) as u8
    }

    /// Seconds since `earlier`, or 0 if that is in fact later.
    pub fn since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u64> for RealmTime {
    type Output = Self;

    fn add(self, seconds: u64) -> Self {
        Self(self.0 + seconds)
    }
}

impl fmt::Display for RealmTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Day {}, {:02}:{:02}", self.day(), self.hour(), self.minute())
    }
}

/// Milliseconds since the Unix epoch.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct WallTime(pub i64);

impl WallTime {
    /// The time since `earlier`, or zero if that is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).max(0).unsigned_abs())
    }

    pub fn before(self, span: Duration) -> Self {
        Self(self.0 - span.as_millis() as i64)
    }
}

impl Add<Duration> for WallTime {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0 + span.as_millis() as i64)
    }
}
