//! How companions play: in a yard where one thing happens at a time, and in whole dungeons.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod orders;
mod roles;
mod styles;
mod yard;
