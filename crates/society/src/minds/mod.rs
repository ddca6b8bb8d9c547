//! What a resident does with words from outside the rules: a model's counsel, a player's whispers, and an agent's orders.
//!
//! Nothing here calls a model or waits for one. Words arrive whenever they do, and are checked
//! against how things stand then.

mod counsel;
mod reflection;
mod reins;
mod whispers;

pub use counsel::*;
pub use reflection::*;
pub use reins::*;
pub use whispers::*;
