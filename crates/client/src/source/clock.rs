//! Works out what time it is in a room, from when its updates come and how long a ping takes.

use std::collections::VecDeque;

use combat::Tick;

use super::Moment;

/// In milliseconds, as are the next two.
const ARRIVALS_KEPT_FOR: f64 = 2_000.0;
/// Until a ping has come back.
const ASSUMED_TRIP: f64 = 150.0;
/// With no word for longer, the player stands still rather than guess on.
const LONGEST_GUESS: f64 = 2_000.0;
const TRIPS_KEPT: usize = 10;
/// In ticks, as are the next two. For a trip that is slower than any of the last few.
const MARGIN: f64 = 1.0;
/// Updates are four ticks apart, and one more covers their jitter.
const DELAY: f64 = 5.0;
/// A clock that is further out than this is set. Any less is made good by running fast or slow.
const SET_BEYOND: f64 = 10.0;

pub struct Clock {
    /// Milliseconds since it was made.
    pub now: f64,
    pub step_millis: f64,
    /// When each came, and the room's tick less that time in ticks.
    arrivals: VecDeque<(f64, f64)>,
    trips: VecDeque<f64>,
    latest: Tick,
    /// `None` while the room stands still.
    running: Option<Moment>,
}

impl Clock {
    pub fn new(step_millis: f64) -> Self {
        let (arrivals, trips) = Default::default();
        Self { now: 0.0, step_millis, arrivals, trips, latest: Tick(0), running: None }
    }

    pub fn hear(&mut self, tick: Tick, at: f64, is_running: bool) {
        self.latest = tick;
        self.arrivals.retain(|&(when, _)| at - when < ARRIVALS_KEPT_FOR);
        self.arrivals.extend(is_running.then_some((at, f64::from(tick.0) - at / self.step_millis)));
    }

    pub fn note_trip(&mut self, millis: f64) {
        if self.trips.len() == TRIPS_KEPT {
            self.trips.pop_front();
        }
        self.trips.push_back(millis);
    }

    pub fn trips_timed(&self) -> usize {
        self.trips.len()
    }

    /// The quickest of the last few, since the others also waited for the room's next beat.
    pub fn round_trip(&self) -> Option<f64> {
        self.trips.iter().copied().reduce(f64::min)
    }

    pub fn stop(&mut self) {
        self.arrivals.clear();
        self.running = None;
    }

    /// An update is half a trip old when it comes, and an input takes another half to arrive. So a
    /// player runs a whole trip ahead of the updates, which is half a trip ahead of the room.
    pub fn pass(&mut self, millis: f64, is_playing: bool) {
        self.now += millis;
        let Some(offset) = self.arrivals.iter().map(|&(_, offset)| offset).reduce(f64::max) else {
            return;
        };
        let (heard, ticks) = (offset + self.now / self.step_millis, millis / self.step_millis);
        let trip = self.trips.iter().copied().reduce(f64::max).unwrap_or(ASSUMED_TRIP);
        let lead = if is_playing { trip / self.step_millis + MARGIN } else { 0.0 };
        let follow = |last: Option<f64>, wanted: f64| match last.map(|last| last + ticks) {
            Some(time) if (wanted - time).abs() < SET_BEYOND => {
                time + ((wanted - time) * 0.15).clamp(-0.25, 0.5) * ticks.min(4.0)
            }
            _ => wanted,
        };
        let latest = f64::from(self.latest.0);
        let ahead = follow(self.running.map(|it| it.ahead), heard + lead);
        self.running = Some(Moment {
            ahead: ahead.clamp(latest, latest + lead + LONGEST_GUESS / self.step_millis),
            behind: follow(self.running.map(|it| it.behind), heard - DELAY),
        });
    }

    pub fn moment(&self) -> Moment {
        let latest = f64::from(self.latest.0);
        self.running.unwrap_or(Moment { ahead: latest, behind: latest })
    }
}
