//! Residents, memory, trust, parties, guilds and decisions, as pure rules.

mod decision;
mod event;
mod goal;
mod guild;
mod memory;
mod party;
mod proposal;
mod recipe;
mod rejection;
mod relationship;
mod resident;

pub use decision::*;
pub use event::*;
pub use goal::*;
pub use guild::*;
pub use memory::*;
pub use party::*;
pub use proposal::*;
pub use recipe::*;
pub use rejection::*;
pub use relationship::*;
pub use resident::*;
