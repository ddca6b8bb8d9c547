//! A fight in the browser.
//!
//! All but [`practice`] knows a fight only by its views and events, and answers with intents. All but
//! [`browser`] is pure, and is tested natively.

pub mod bindings;
pub mod browser;
mod controls;
mod game;
pub mod hud;
mod markings;
mod narration;
pub mod practice;
pub mod record;
mod sight;

pub use controls::Device;
pub use game::Game;
pub use sight::{Sight, Sitter};
