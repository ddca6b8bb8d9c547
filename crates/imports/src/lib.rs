//! Other programs' files, read into sheets. It is pure, and reports every guess and clamp.

mod actions;
mod open5e;
mod roll20;
mod values;

pub use open5e::{Monsters, monsters};
pub use roll20::{Character, character};
