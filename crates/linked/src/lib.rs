//! A world that lives on a game server, as pure rules.
//!
//! A connector brings [`Tidings`] and takes a [`Dispatch`]; [`LinkedWorld`] turns the one into reports
//! for a society, and the society's proposals into the other. The game's own ids go no further.

mod bots;
mod census;
mod connector;
mod events;
mod orders;
mod receipts;
mod saving;
mod state;
mod tidings;

pub use bots::{Stranger, is_stranger};
pub use connector::{Connector, ConsoleError, Pending};
pub use events::{Fall, GameWhisper, Heard};
pub use orders::{Controls, Dispatch, Noted, Order};
pub use saving::{Entry, Key};
pub use state::{LinkedWorld, zone_facts};
pub use tidings::*;
