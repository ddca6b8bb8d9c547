//! Turns wall time into ticks.

use std::time::{Duration, Instant};

/// A realm that is too big for its speed runs slower, and still commits and answers commands.
const TICKING_PER_BEAT: Duration = Duration::from_millis(600);
/// Time lost beyond this, to a slow disk or a sleeping laptop, is not made up.
const MOST_CAUGHT_UP: Duration = Duration::from_secs(3);
const TICK: u128 = 1_000_000_000;

/// What one beat's ticks came to.
#[derive(Clone, Copy)]
pub struct Beat {
    pub ticks: u32,
    pub spent: Duration,
    /// How late it came, and the wall time that the ticks which it had no time for stood for.
    pub lag: Duration,
}

pub struct Pace {
    /// Realm seconds in a thousand wall seconds.
    pub speed: u32,
    last: Instant,
    /// In billionths of a tick.
    owed: u128,
}

impl Pace {
    pub fn new(speed: u32) -> Self {
        Self { speed, last: Instant::now(), owed: 0 }
    }

    /// Starts half a tick ahead, so that a beat which comes a little early still has its tick.
    pub fn restart(&mut self) {
        (self.last, self.owed) = (Instant::now(), TICK / 2);
    }

    /// Runs the ticks that are due.
    pub fn run(&mut self, mut tick: impl FnMut()) -> Beat {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last, now);
        let due = self.due_after(elapsed) as u32;
        let mut ticks = 0;
        while ticks < due && now.elapsed() < TICKING_PER_BEAT {
            tick();
            ticks += 1;
        }
        Beat { ticks, spent: now.elapsed(), lag: self.lag(elapsed, due - ticks) }
    }

    fn lag(&self, elapsed: Duration, ticks_left: u32) -> Duration {
        let undone = (Duration::from_secs(1_000) * ticks_left).checked_div(self.speed);
        undone.map_or(Duration::ZERO, |undone| undone + elapsed.saturating_sub(super::BEAT))
    }

    fn due_after(&mut self, elapsed: Duration) -> u128 {
        self.owed += elapsed.min(MOST_CAUGHT_UP).as_micros() * u128::from(self.speed);
        let due = self.owed / TICK;
        self.owed %= TICK;
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(speed: u32, beats: &[u64]) -> Vec<u128> {
        let mut pace = Pace::new(speed);
        pace.restart();
        beats.iter().map(|millis| pace.due_after(Duration::from_millis(*millis))).collect()
    }

    #[test]
    fn speed_scales_ticks_and_carries_fractions_over() {
        assert_eq!(ticks(1_000, &[999, 1_002, 998]), [1, 1, 1]);
        assert_eq!(ticks(2_500, &[1_000, 1_000]), [3, 2]);
        assert_eq!(ticks(0, &[1_000, 1_000]), [0, 0]);
    }

    #[test]
    fn lag_counts_lateness_and_ticks_left_undone_unless_the_world_is_stopped() {
        let lag = |speed, millis, left| {
            Pace::new(speed).lag(Duration::from_millis(millis), left).as_millis()
        };
        assert_eq!(
            [lag(1_000, 990, 0), lag(1_000, 1_300, 0), lag(100_000, 1_000, 25)],
            [0, 300, 250]
        );
        assert_eq!(lag(0, 5_000, 0), 0);
    }

    #[test]
    fn an_hour_asleep_is_not_made_up() {
        assert_eq!(ticks(1_000, &[3_600_000]), [3]);
    }
}
