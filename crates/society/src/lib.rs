//! Residents, memory, trust, parties, guilds and decisions, as pure rules.
//!
//! A [`Society`] takes [`Report`]s and returns [`Proposal`]s; a [`World`] does the reverse. Nothing
//! counts as done until the world's receipt says so. `docs/rules.md` lists the rules' numbers.

mod community;
mod dice;
mod direction;
mod event;
mod filling;
mod minds;
mod operator;
mod prefetch;
mod residents;
mod saving;
mod setting;
mod society;
mod world;

pub use community::*;
pub use dice::Dice;
pub use direction::*;
pub use event::*;
pub use minds::*;
pub use operator::*;
pub use prefetch::{PREFETCH_BATCH, prefetch, prefetch_lines};
pub use residents::*;
pub use saving::{Common, Dirty, Inconsistency, Part, Saved};
pub use setting::{GoalPhrases, Phrasebook, Setting, ZoneFacts};
pub use society::{Society, Switches, Tally};
pub use world::*;
