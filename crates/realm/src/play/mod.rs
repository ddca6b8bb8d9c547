//! Players, their groups, and runs from launch to replay.
//!
//! The store is the truth, and commands change only that. The [`Steward`] then makes the rooms
//! follow it, so a change from any process reaches them the same way.

mod characters;
mod commands;
mod groups;
mod invitations;
mod launch;
mod lobby;
mod moderation;
mod outcomes;
mod plans;
mod runs;
mod safety;
mod scribe;
mod steward;
pub mod ties;

pub use groups::follow_account;
pub use launch::Launch;
pub use lobby::Lobby;
pub use outcomes::consume_outcomes;
pub use steward::{Gallery, Hosts, Steward};
