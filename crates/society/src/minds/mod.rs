//! What a resident does with words from outside the rules: a model's counsel, and a player's whispers.
//!
//! Nothing here calls a model or waits for one. Words arrive whenever they do, and are checked
//! against how things stand then.

mod counsel;
mod reflection;
mod whispers;

pub use counsel::*;
pub use reflection::*;
pub use whispers::*;
