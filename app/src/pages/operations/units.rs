//! Readings in words.

use api::{Gauge, duration_in_words, size_in_words};
use terms::WallTime;

pub fn reading(gauge: Gauge, value: u64) -> String {
    match gauge {
        Gauge::Processor => format!("{}%", (value + 5) / 10),
        Gauge::MemoryAvailable | Gauge::DiskFree | Gauge::DatabaseSize | Gauge::LogSize => {
            size_in_words(value)
        }
        Gauge::TickTime if value < 1_000 => format!("{value} µs"),
        Gauge::TickTime => format!("{} ms", thousandths(value)),
        Gauge::Lag | Gauge::ModelTime if value < 1_000 => format!("{value} ms"),
        Gauge::Lag | Gauge::ModelTime => format!("{} s", thousandths(value)),
        Gauge::Visitors | Gauge::Sockets => value.to_string(),
        Gauge::ModelCalls | Gauge::ModelFailures | Gauge::ModelTokens => grouped(value),
    }
}

/// "2,000,000".
pub fn grouped(value: u64) -> String {
    match value {
        ..1_000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1_000), value % 1_000),
    }
}

fn thousandths(value: u64) -> String {
    format!("{}.{}", value / 1_000, value / 100 % 10)
}

/// By the server's clock, as of its last check.
pub fn ago(at: WallTime, checked_at: WallTime) -> String {
    match checked_at.since(at) {
        span if span.as_secs() < 10 => "just now".to_owned(),
        span => format!("{} ago", duration_in_words(span)),
    }
}

/// A round number that a chart's highest reading fits under.
pub fn ceiling(gauge: Gauge, highest: u64) -> u64 {
    let least = match gauge {
        Gauge::MemoryAvailable | Gauge::DiskFree | Gauge::DatabaseSize | Gauge::LogSize => {
            return highest.max(1_024).next_power_of_two();
        }
        Gauge::Processor => return 1_000,
        Gauge::TickTime | Gauge::Lag | Gauge::ModelTime | Gauge::ModelTokens => 10,
        Gauge::Visitors | Gauge::Sockets | Gauge::ModelCalls | Gauge::ModelFailures => 2,
    };
    let mut rounds = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    rounds.find(|round| *round >= highest.max(least)).unwrap_or(highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chart_tops_out_at_a_round_number_and_never_at_zero() {
        assert_eq!([0, 10, 11, 4_300].map(|lag| ceiling(Gauge::Lag, lag)), [10, 10, 20, 5_000]);
        assert_eq!(reading(Gauge::DiskFree, ceiling(Gauge::DiskFree, 23 << 30)), "32.0 GB");
        assert_eq!([999, 1_250].map(|time| reading(Gauge::TickTime, time)), ["999 µs", "1.2 ms"]);
    }
}
