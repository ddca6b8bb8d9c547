//! Players, groups and runs.

mod characters;
mod groups;
mod ledger;
mod links;
mod packs;
mod players;
mod replays;
mod runs;
mod scores;
mod sheets;
mod storm;

use super::sql;
pub use characters::{Acquaintance, Character};
pub use groups::{GroupId, Invitation};
pub use ledger::RunOutcome;
pub use links::StoredLink;
pub use players::Player;
pub use runs::{Climb, Run, RunFacts, RunFilter, RunKind, Sitter};
pub use scores::ScoreRow;
pub use storm::StoredStorm;
