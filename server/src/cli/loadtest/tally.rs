//! What the clients count between them, and the report that is made of it.

use std::{collections::BTreeMap, time::Duration};

use combat::view::View;
use serde_json::{Value, json};
use terms::PARTY_SIZE;

use super::socket::Traffic;

#[derive(Default)]
pub struct Tally {
    traffic: Traffic,
    frames: u64,
    intents: u64,
    /// Of the intents, as are the next two.
    in_combat: u64,
    walking: u64,
    pub refused: u64,
    /// How many intents waited each number of tenths of a millisecond.
    waits: BTreeMap<u128, u64>,
    pub reconnects: u64,
    pub runs_ended: u64,
}

impl Tally {
    pub fn count_frame(&mut self, traffic: &Traffic) {
        self.frames += 1;
        self.traffic.received += traffic.received;
        self.traffic.sent += traffic.sent;
    }

    /// Intents come evenly, so each is also a sample of what its sender is doing.
    pub fn count_intent(&mut self, view: &View) {
        self.intents += 1;
        self.in_combat += u64::from(view.progress.in_combat);
        self.walking += u64::from(view.own.as_ref().is_some_and(|own| own.hands.heading.is_some()));
    }

    pub fn count_wait(&mut self, wait: Duration) {
        *self.waits.entry(wait.as_micros().div_ceil(100)).or_default() += 1;
    }

    fn wait_millis(&self, percentile: u64) -> f64 {
        let mut ahead = (self.waits.values().sum::<u64>() * percentile).div_ceil(100);
        let found = self.waits.iter().find(|&(_, &count)| {
            ahead = ahead.saturating_sub(count);
            ahead == 0
        });
        found.map_or(0.0, |(&tenths, _)| tenths as f64 / 10.0)
    }

    /// For a script, and for a person.
    pub fn report(&self, rooms: u32, window: Duration) -> (Value, String) {
        let (clients, seconds) = (rooms * PARTY_SIZE as u32, window.as_secs_f64());
        let rounded = |value: f64| (value * 1e3).round() / 1e3;
        let [received, sent, frames, intents] =
            [self.traffic.received, self.traffic.sent, self.frames, self.intents]
                .map(|count| rounded(count as f64 / f64::from(clients) / seconds));
        let [in_combat, walking, refused] = [self.in_combat, self.walking, self.refused]
            .map(|count| rounded(count as f64 / self.intents.max(1) as f64));
        let [median, p99, slowest] = [50, 99, 100].map(|percentile| self.wait_millis(percentile));
        let Self { reconnects, runs_ended, .. } = self;
        let json = json!({
            "rooms": rooms,
            "clients": clients,
            "seconds": rounded(seconds),
            "bytes_per_client_second": received,
            "bytes_sent_per_client_second": sent,
            "frames_per_client_second": frames,
            "intents_per_client_second": intents,
            "input_ack_p50_ms": median,
            "input_ack_p99_ms": p99,
            "input_ack_max_ms": slowest,
            "in_combat_share": in_combat,
            "moving_share": walking,
            "refused_share": refused,
            "runs_ended": runs_ended,
            "reconnects": reconnects,
        });
        let [in_combat, walking, refused] = [in_combat, walking, refused].map(|it| it * 100.0);
        let text = format!(
            "Rooms: {rooms}, with {clients} clients, for {seconds:.0} s\n\
             Each client, each second: {received:.0} bytes received in {frames:.1} frames; {sent:.0} bytes sent, with {intents:.1} intents\n\
             Intents acknowledged in: {median} ms at the median, {p99} ms at p99, {slowest} ms at worst; {refused:.1}% refused\n\
             In combat {in_combat:.0}% of the time, and moving {walking:.0}%\n\
             Runs ended: {runs_ended}; reconnects: {reconnects}"
        );
        (json, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_wait_that_so_many_did_not_exceed() {
        let mut tally = Tally::default();
        (1..=200).for_each(|millis| tally.count_wait(Duration::from_millis(millis)));
        assert_eq!([50, 99, 100].map(|it| tally.wait_millis(it)), [100.0, 198.0, 200.0]);
    }
}
