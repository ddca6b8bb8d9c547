//! What an operator may ask. Each command is checked in full before it changes anything.

mod community;
mod recipes;
mod rejection;
mod residents;
pub(crate) mod text;

pub use community::{MAX_MEMORY_CHARACTERS, MAX_NOTE_CHARACTERS};
pub use recipes::{MAX_DESCRIPTION_CHARACTERS, MAX_RECIPES, MAX_TAGS};
pub use rejection::*;
pub use residents::{
    MAX_GOAL_CHARACTERS, MAX_PREFERRED_ZONES, MAX_RESIDENTS, NewResident, ResidentUpdate,
};
