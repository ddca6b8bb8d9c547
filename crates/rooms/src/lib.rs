//! Hosts rooms, whatever their [`Rules`]. docs/rooms.md has the whole story.
//!
//! A [`Room`] reads no clock and never waits: it moves one beat at a time, and reaches sockets
//! through [`api::Link`] and the store through [`Parcel`]s. The [`Hall`] beats them on its threads.

mod hall;
mod ledger;
mod room;
mod rules;
mod seating;

pub use hall::{Hall, News, Word};
pub use ledger::{Parcel, Receipt, recover};
pub use room::{BEAT, Opening, Room};
pub use rules::{Audience, Ending, Extent, Film, Milestone, Rules};
pub use seating::{Guest, Pass, Seating, Sitter};
