//! Carries the realm's time forward between deltas, so that residents keep walking.
//!
//! Deltas come late and unevenly, and the world may have stopped. So the clock waits rather than
//! runs backward, and never gets far ahead of what it last heard.

use terms::RealmTime;

/// In wall milliseconds. A running world is heard from at least every five seconds.
const MOST_AHEAD: u64 = 8_000;

#[derive(Default)]
pub struct Clock {
    heard: RealmTime,
    heard_at: u64,
    /// Realm seconds in a thousand wall seconds.
    speed: u64,
    shown: RealmTime,
}

impl Clock {
    pub fn hear(&mut self, now: RealmTime, speed: u32, wall: u64) {
        self.speed = speed.into();
        if now != self.heard {
            (self.heard, self.heard_at) = (now, wall);
        }
        // Too far back to wait for: the realm was restored from a backup.
        if self.shown > now + self.seconds_in(3 * MOST_AHEAD) + 1 {
            self.shown = now;
        }
    }

    pub fn read(&mut self, wall: u64) -> RealmTime {
        let ahead = wall.saturating_sub(self.heard_at).min(MOST_AHEAD);
        self.shown = self.shown.max(self.heard + self.seconds_in(ahead));
        self.shown
    }

    fn seconds_in(&self, wall: u64) -> u64 {
        wall * self.speed / 1_000_000
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_double_speed() -> Clock {
        let mut clock = Clock::default();
        clock.hear(RealmTime(1_000), 2_000, 0);
        clock
    }

    #[test]
    fn a_late_delta_makes_the_clock_wait_and_not_run_backward() {
        let mut clock = at_double_speed();
        assert_eq!(clock.read(5_000), RealmTime(1_010));

        clock.hear(RealmTime(1_006), 2_000, 5_000);

        assert_eq!(clock.read(6_000), RealmTime(1_010));
        assert_eq!(clock.read(8_000), RealmTime(1_012));
    }

    #[test]
    fn the_clock_stops_soon_after_the_world_does() {
        assert_eq!(at_double_speed().read(600_000), RealmTime(1_016));
    }

    #[test]
    fn a_restored_realm_sets_the_clock_back() {
        let mut clock = at_double_speed();
        clock.read(1_000);

        clock.hear(RealmTime(100), 2_000, 2_000);

        assert_eq!(clock.read(2_000), RealmTime(100));
    }
}
