//! Puts events, talk and memories into words, and ranks stories.
//!
//! Word a feed as it is written with a [`Narrator`], which avoids repeating itself, and a lone
//! event with [`tell`]. Both use only the facts that the record or the atlas holds. This crate
//! does not decide who may read the result: a telling is exactly as private as its record.

mod answers;
mod cast;
mod doings;
mod familiar;
mod happenings;
mod memories;
mod narrator;
mod phrasebook;
mod stories;
mod talk;
mod telling;
mod words;

pub use answers::{Answering, Subject, answer};
pub use cast::Names;
pub use doings::{doing, doing_at_home, pursuit};
pub use memories::{cause_of_death, recall, trust_note};
pub use narrator::Narrator;
pub use stories::{Candidate, top_stories};
pub use telling::{NOTABLE, Telling, tell};
