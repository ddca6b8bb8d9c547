#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod addresses;
mod audit;
mod copying;
mod packing;
