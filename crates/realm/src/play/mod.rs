//! Players, their groups, and runs from launch to replay.
//!
//! The store is the truth, and commands change only that. The [`Steward`] then makes the rooms
//! follow it, so a change from any process reaches them the same way.

mod characters;
mod climbs;
mod commands;
mod groups;
mod hub;
mod invitations;
mod launch;
mod lobby;
mod moderation;
mod outcomes;
mod outfits;
mod plans;
mod rewards;
mod runs;
mod safety;
pub mod scores;
mod scribe;
mod sheets;
mod steward;
pub mod ties;
mod trials;

pub use commands::player_named;
pub use groups::follow_account;
pub use launch::Launch;
pub use lobby::Lobby;
pub use outcomes::consume_outcomes;
pub use steward::{Gallery, Hosts, Steward};
