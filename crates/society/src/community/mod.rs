//! Residents together: who meets whom, what they ask of each other, and what comes of it.

mod conditions;
mod deeds;
mod dungeons;
mod guild;
mod guild_life;
mod hindrances;
mod ledger;
mod mirroring;
mod neighbours;
mod party;
mod party_life;
mod presence;
mod proposal;
mod readiness;
mod receipts;
mod scheduler;
mod shared_deeds;
mod talk;
mod trust;

pub use conditions::{NEAR, party_candidates};
pub use dungeons::BossDeed;
pub use guild::*;
pub use hindrances::Hindrance;
pub use ledger::Page;
pub(crate) use ledger::{Claim, Ledger};
pub use mirroring::{Fact, GuildRoll, Newcomer};
pub use party::*;
pub(crate) use presence::Presence;
pub use proposal::*;
pub(crate) use readiness::Readiness;
pub use receipts::SETTLED_PROPOSALS;
pub(crate) use scheduler::RECRUITING_TRUST;
pub use scheduler::ROUND;
