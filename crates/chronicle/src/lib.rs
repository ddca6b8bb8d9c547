//! Puts events, talk and memories into words, and ranks stories.
//!
//! The same record is always told the same way, and only with facts that it or the atlas holds.
//! It does not decide who may read the result: a telling is exactly as private as its record.

mod cast;
mod happenings;
mod memories;
mod phrasebook;
mod stories;
mod talk;
mod telling;
mod words;

pub use cast::Names;
pub use memories::{recall, trust_note};
pub use stories::{Candidate, top_stories};
pub use telling::{NOTABLE, Telling, tell};
