//! The words that every crate shares: ids, time, names, classes and places.
//!
//! Kept apart from the rules so that the pages, which need only these, do not recompile when a
//! rule changes. Serialised names and variant order are stored and sent: add, never reorder.

mod character;
mod combat;
mod community;
mod content;
mod direction;
mod game;
mod gear;
mod ids;
mod keyword;
mod name;
mod personality;
mod place;
mod text;
mod time;

pub use character::{Ancestry, Class, Cloak, CombatRole, Faction, LEVEL_CAP, Tier};
pub use combat::{Difficulty, Merit, School};
pub use community::{
    EventKind, GuildGoal, MILESTONE_EVERY, PARTY_SIZE, ProposalState, TRUST_RANGE,
};
pub use content::{ContentError, plain_text};
pub use direction::{DirectionState, Experience, HomeKind, Ward};
pub use game::{Diagnosis, GameBuild, GameClass, GameRace, Soundness, Verb, WorldKind, calling};
pub use gear::{GearSlot, Look, Rarity, Trim};
pub use ids::*;
pub use keyword::Keyword;
pub use name::{Name, NameError, name_key};
pub use personality::{Activity, Traits, WakingHours};
pub use place::{Motion, Point};
pub use text::{Sentence, Span, Speech};
pub use time::{RealmTime, WallTime};
