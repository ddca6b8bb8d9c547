//! Decides when a provider that has been failing may be called again: back-off, and then a breaker.

use std::time::Duration;

use terms::WallTime;

use crate::{Fault, Setback};

/// Failures in a row. A refusal of the key trips it at once, since no retry can help.
const TRIPS_AT: u32 = 5;
const FIRST_BACK_OFF: Duration = Duration::from_secs(1);
const FIRST_REST: Duration = Duration::from_secs(30);
const LONGEST_REST: Duration = Duration::from_secs(10 * 60);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug, Default)]
pub struct Gate {
    failures: u32,
    closed: Option<(WallTime, Fault)>,
}

impl Gate {
    /// Any reply, however poor, shows that the provider is up.
    pub fn note(&mut self, setback: Option<Setback>, now: WallTime) {
        let Some(Setback { fault, retry_after }) = setback.filter(|it| it.fault.is_the_providers())
        else {
            // A call that began earlier must not cut short a wait that has been asked for since.
            *self = Self { failures: 0, closed: self.closed_until(now) };
            return;
        };
        let least = if matches!(fault, Fault::Status(401..=403)) { TRIPS_AT } else { 1 };
        self.failures = self.failures.saturating_add(1).max(least);
        let wait = match self.failures.checked_sub(TRIPS_AT) {
            None => FIRST_BACK_OFF * (1 << (self.failures - 1)),
            Some(trips) => LONGEST_REST.min(FIRST_REST * (1 << trips.min(8))),
        };
        let until = now + wait.max(retry_after.unwrap_or_default().min(LONGEST_RETRY_AFTER));
        self.closed = Some((self.closed.map_or(until, |(before, _)| before.max(until)), fault));
    }

    pub fn closed_until(&self, now: WallTime) -> Option<(WallTime, Fault)> {
        self.closed.filter(|(until, _)| now < *until)
    }

    /// While it is tripped, one call at a time finds out whether the provider is back.
    pub fn is_tripped(&self) -> bool {
        self.failures >= TRIPS_AT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many seconds the gate stays closed after each, if the next comes as soon as it opens.
    fn waits(results: &[Option<Setback>]) -> Vec<u64> {
        let (mut gate, mut now) = (Gate::default(), WallTime(0));
        let wait = |result: &Option<Setback>| {
            gate.note(*result, now);
            let opens = gate.closed_until(now).map_or(now, |(until, _)| until);
            opens.since(std::mem::replace(&mut now, opens)).as_secs()
        };
        results.iter().map(wait).collect()
    }

    fn status(status: u16) -> Option<Setback> {
        Some(Fault::Status(status).into())
    }

    #[test]
    fn it_backs_off_then_rests_longer_and_longer_and_one_reply_ends_that() {
        assert_eq!(waits(&[status(500); 11]), [1, 2, 4, 8, 30, 60, 120, 240, 480, 600, 600]);
        let poor = Some(Fault::CutOff.into());
        assert_eq!(waits(&[status(403), poor, status(503), None, status(503)]), [30, 0, 1, 0, 1]);
    }

    #[test]
    fn retry_after_holds_even_if_an_earlier_call_then_succeeds() {
        let (mut gate, wait) = (Gate::default(), Duration::from_secs(90));
        gate.note(
            Some(Setback { fault: Fault::Status(429), retry_after: Some(wait) }),
            WallTime(0),
        );
        gate.note(None, WallTime(5));
        gate.note(status(500), WallTime(6));

        assert_eq!(gate.closed_until(WallTime(89_999)).unwrap().0, WallTime(90_000));
        assert_eq!(gate.closed_until(WallTime(90_000)), None);
    }
}
