//! Tab-target fights for up to five, on a plane with walls, at 20 ticks a second.
//!
//! Nothing here reads a clock or uses a float at play, so the same content, seed and intents give
//! the same fight on every machine and in wasm. No rule looks at a name: all of it is in [`content`].
//! docs/combat.md has the rules in words.

pub mod companion;
pub mod content;
mod dice;
pub mod fight;
mod geometry;
pub mod map;
mod saving;
pub mod trial;
mod units;
pub mod view;

pub use dice::Seed;
pub use geometry::Heading;
pub use saving::RestoreError;
pub use units::{Length, Thousandths, Tick, Ticks, percent_of};
