//! The Storm's configuration, its draw, and what it does to a fight.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod drawing;
mod fights;
mod publishing;

use std::sync::LazyLock;

use api::storm::StormConfig;
use combat::content::ContentPack;
use emberwake_storm::{Party, Storm};

const MARL: &str = "core:sexton-marl";
const FIVE: Party = Party { level: 30, size: 5 };

static STORM: LazyLock<Storm> =
    LazyLock::new(|| Storm::new(ContentPack::built_in().unwrap()).unwrap());

/// Sexton Marl is its first boss.
fn shipped() -> StormConfig {
    STORM.completed(StormConfig::default())
}
