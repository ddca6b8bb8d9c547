//! The public projection: all that anyone may know, kept in tables of its own.
//!
//! [`publishing`] decides what goes in, inside the commit that changes it. Everything else here
//! reads those tables and their copy in memory, and has no way to reach another table.

mod community;
mod direction;
mod following;
mod gallery;
mod history;
mod maps;
mod mirror;
mod order;
mod outage;
mod pages;
pub mod publishing;
mod reader;
mod residents;
pub mod rows;
mod runs;
mod showcase;
mod stories;
mod tables;

pub use following::{Follower, Following};
pub use gallery::{cost_in_words, game_of};
pub use mirror::{Mirror, Projection};
pub use pages::{Lens, Pages};
pub use reader::VisitorReader;
pub use residents::zone_name;
pub use runs::{RUNS_LISTED, replay_file};
pub use showcase::{Showcase, ShowcaseNotice};
pub use tables::{FeedSource, PublicTables};
