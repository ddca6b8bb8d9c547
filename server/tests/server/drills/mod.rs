//! Faults, done to the real binary. They are short here, and `scripts/drill` runs them in full on a
//! release build. Only then are times and sizes held to their limits.

mod cluster;
mod hostile;
mod kills;
mod nodes;
mod outage;
mod soak;
mod writers;

/// The variable by which `scripts/drill` names that build.
pub const BINARY: &str = "EMBERWAKE_DRILL_BINARY";

fn is_full() -> bool {
    std::env::var_os(BINARY).is_some()
}

fn scale<T>(short: T, full: T) -> T {
    if is_full() { full } else { short }
}

fn at_most(what: &str, measured: f64, limit: f64) {
    println!("  {what}: {measured:.2} (at most {limit})");
    assert!(!is_full() || measured <= limit, "{what}");
}
