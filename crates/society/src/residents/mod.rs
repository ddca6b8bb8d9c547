//! One resident at a time: who they are, what they remember and what they do next.

mod acquaintance_index;
mod ambitions;
mod choosing;
mod decision;
mod goal;
mod lives;
mod memory;
mod recipe;
mod relationship;
mod resident;
mod stillness;

pub(crate) use ambitions::Step;
pub use decision::*;
pub use goal::*;
pub use memory::*;
pub use recipe::*;
pub use relationship::*;
pub use resident::*;
pub use stillness::Stillness;
