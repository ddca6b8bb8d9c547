//! The parts that need a browser: the canvas, the speaker, the gamepad and the socket.

mod ambience;
mod art;
mod connection;
mod effects;
mod figures;
mod floor;
mod gamepad;
mod minimap;
mod paint;
mod scene;
mod sound;

pub use ambience::AmbientLoop;
pub use art::Art;
pub use connection::{Connection, now};
pub use figures::mark_glyph;
pub use gamepad::{Gamepad, MENU_BUTTON};
pub use minimap::Minimap;
pub use scene::Scene;
pub use sound::Speaker;
