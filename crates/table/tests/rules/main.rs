//! Each row of the rules, what each viewer sees, and the ledger.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod actions;
mod attacks;
mod harm;
mod narration;
mod preparing;
mod random_fights;
mod scene;
mod secrets;
mod spells;
mod turns;
