//! A fight in the browser.
//!
//! A [`Game`] knows a fight only by the pictures and events of its [`source`], and answers with
//! inputs. All but [`browser`] is pure, and is tested natively.

pub mod ambience;
pub mod bindings;
pub mod browser;
mod controls;
pub mod drawings;
mod game;
pub mod hud;
mod markings;
mod narration;
mod pointer;
pub mod record;
mod sight;
pub mod source;

pub use controls::Device;
pub use game::Game;
pub use sight::Sight;
