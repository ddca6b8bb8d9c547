//! Other programs' files, read into sheets and abilities. It stores nothing, and reports every guess and clamp.

mod actions;
mod open5e;
mod roll20;
mod spells;
mod values;

pub use open5e::{Monsters, monsters};
pub use roll20::{Character, character};
pub use spells::{SpellFiles, Spells};
