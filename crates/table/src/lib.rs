//! The game master's table: a turn-based encounter under the rules of SRD 5.1. It is pure.
//!
//! A [`Table`] is a ledger of steps, each with what it changed and what was said of it. Nothing is
//! ever played again, so a ledger outlives a change of the rules. docs/table.md has the rules.

mod checking;
mod dice;
mod encounter;
mod grid;
mod ledger;
mod library;
pub mod narration;
mod order;
mod play;
mod sheet;
mod spotlight;
mod state;
mod view;
mod vocabulary;

pub use dice::{Dice, Roller, Seeded};
pub use encounter::{Budget, build_encounter, challenge_in_eighths};
pub use grid::{Grid, Square};
pub use ledger::{Step, Table};
pub use library::{LIBRARY, Library};
pub use order::{Arrival, Order, Overrule, Sender};
pub use sheet::{Area, Damage, Note, Power, SavingThrow, Sheet};
pub use state::{CreatureId, Piece, State};
pub use view::{Names, Viewer, describe, sheet_form};
pub use vocabulary::*;
