//! The parts of a personality and a routine.

use serde::{Deserialize, Serialize};

use crate::RealmTime;

crate::keywords! {
    "openapi";

    pub enum Activity {
        Quest = "quest", "Quest";
        Explore = "explore", "Explore";
        Trade = "trade", "Trade";
        Rest = "rest", "Rest";
        Socialize = "socialize", "Socialize";
    }
}

/// Each from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Traits {
    pub sociability: u8,
    pub aggression: u8,
    pub curiosity: u8,
    pub economy: u8,
}

/// Hours of the realm's day, 0 to 23. They may wrap past midnight; equal hours mean never asleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct WakingHours {
    pub from: u8,
    pub until: u8,
}

impl WakingHours {
    /// The usual 17 hours.
    pub fn rising_at(from: u8) -> Self {
        Self { from, until: (from + 17) % 24 }
    }

    pub fn is_valid(self) -> bool {
        self.from < 24 && self.until < 24
    }

    pub fn contains(self, time: RealmTime) -> bool {
        let hour = time.hour();
        if self.from < self.until {
            (self.from..self.until).contains(&hour)
        } else {
            hour >= self.from || hour < self.until
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn awake_hours(from: u8, until: u8) -> Vec<u64> {
        let hours = WakingHours { from, until };
        (0..24).filter(|hour| hours.contains(RealmTime(hour * RealmTime::HOUR))).collect()
    }

    #[test]
    fn waking_hours_may_wrap_past_midnight_or_never_end() {
        assert_eq!(awake_hours(7, 10), [7, 8, 9]);
        assert_eq!(awake_hours(22, 2), [0, 1, 22, 23]);
        assert_eq!(awake_hours(5, 5).len(), 24);
    }
}
