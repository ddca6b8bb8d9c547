//! The game master's commands for the Storm.

use terms::Class;

use crate::storm::{BossStatus, MovedSpawn, Stage, StormConfig, StormSwitches};

fields! {
    /// Answers with the new revision as `id`. A stale `expected_revision` is refused with `conflict`.
    pub struct PublishStorm {
        pub expected_revision: u64,
        pub config: StormConfig,
    }

    /// Publishes an earlier revision's configuration as a new one.
    pub struct RestoreStorm {
        pub expected_revision: u64,
        pub revision: u64,
    }

    /// Opens a private room with companions, which gives no rewards or progress. Answers with its `id`.
    pub struct TestBoss {
        pub boss: String,
        pub class: Class,
        pub with: Option<Rehearsal>,
    }

    /// Has companions play the boss 200 times, and answers with a `trial`.
    pub struct TryBoss {
        pub boss: String,
        pub with: Option<Rehearsal>,
    }

    /// Whatever is left out is as published.
    #[derive(Default)]
    pub struct Rehearsal {
        pub status: Option<BossStatus>,
        pub stage: Option<Stage>,
        pub spawns: Option<Vec<MovedSpawn>>,
        pub switches: Option<StormSwitches>,
        /// Of the Storm; the boss's first if left out.
        pub level: Option<u32>,
        /// The characters'; 30 if left out.
        pub character_level: Option<u8>,
        /// The boss's largest party if left out.
        pub size: Option<u8>,
    }
}
