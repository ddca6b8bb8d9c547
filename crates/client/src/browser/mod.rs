//! The parts that need a browser: the canvas, the speaker and the gamepad.

mod art;
mod effects;
mod figures;
mod floor;
mod gamepad;
mod minimap;
mod paint;
mod scene;
mod sound;

pub use art::Art;
pub use gamepad::{Gamepad, MENU_BUTTON};
pub use minimap::Minimap;
pub use scene::Scene;
pub use sound::Speaker;
