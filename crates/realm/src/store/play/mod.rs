//! Players, groups and runs.

/// A statement's parameters, in order.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$(super::sql::Value::from($value)),*] };
}

mod characters;
mod groups;
mod ledger;
mod links;
mod players;
mod replays;
mod runs;
mod sql;

pub use characters::{Acquaintance, Character};
pub use groups::{GroupId, Invitation};
pub use ledger::RunOutcome;
pub use links::StoredLink;
pub use players::Player;
pub use runs::{Run, RunFacts, RunFilter, RunKind, Sitter};
