//! A society and its world stepped together, and the records they are saved as.
//!
//! Saving what [`Simulation::take_changes`] returns, and restoring it, gives a realm whose future
//! is that of one that never stopped.

mod content;
mod either;
mod founding;
mod record;
mod saving;
mod simulation;

pub use content::Content;
pub use founding::Founding;
pub use record::{
    FORMAT, Record, RecordKey, RecordKind, RestoreError, decode_body, decode_direction,
    decode_guild, decode_hardcore, decode_home, decode_linked, decode_memories, decode_party,
    decode_population, decode_proposal, decode_recipe, decode_relationships, decode_resident,
};
pub use saving::{Changes, decode_switches};
pub use simulation::Simulation;
pub use society::Tally;
pub use world::{Doing, Whereabouts};
