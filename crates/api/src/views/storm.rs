//! The Storm: a climb, the leaderboard, and the game master's hub.

use terms::{Class, ResidentId, RunId, WallTime};

use super::{CodexNote, FloorPlan, RunPage, Tallied};
use crate::storm::{Stage, StormConfig, StormMode};

views! {
    /// A run that is one level of a climb.
    pub struct StormCard {
        pub level: u32,
        pub mode: StormMode,
        pub is_milestone: bool,
        /// Those that the party had as the level began.
        pub resurrections: u32,
        pub affixes: Vec<CodexNote>,
        /// The runs of the levels before and after.
        pub previous: Option<RunId>,
        pub next: Option<RunId>,
        /// Why the portal led nowhere.
        pub ending: Option<String>,
    }

    /// What a group's leader could launch.
    pub struct StormOffer {
        pub mode: StormMode,
        /// The levels from which this size of party may start.
        pub starts: Vec<u32>,
        /// Why it cannot be climbed as planned.
        pub hindrance: Option<String>,
    }

    pub struct StormPage {
        /// By mode and size of party, and then the best first.
        pub scores: Vec<Score>,
        pub affixes: Vec<CodexNote>,
    }

    pub struct Score {
        /// The run of the highest level that they cleared.
        pub id: RunId,
        pub mode: StormMode,
        pub level: u32,
        /// From the start of that level to its boss's death.
        pub seconds: u32,
        pub at: WallTime,
        pub party: Vec<Climber>,
        pub is_public: bool,
    }

    pub struct Climber {
        pub name: String,
        pub class: Class,
        pub is_ai: bool,
        pub resident: Option<ResidentId>,
    }

    pub struct PublishedStorm {
        /// What the next `publish_storm` must expect.
        pub revision: u64,
        pub config: StormConfig,
        /// The earlier revision that `config` is from, while the latest is damaged.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub serving: Option<u64>,
    }

    pub struct HubPage {
        pub published: PublishedStorm,
        /// Those of the content. The configuration may list others.
        pub bosses: Vec<HubBoss>,
        pub sites: Vec<Site>,
        /// The latest first.
        pub history: Vec<StormRevision>,
        /// The viewer's test, while it runs.
        pub test: Option<Box<RunPage>>,
    }

    pub struct HubBoss {
        pub id: String,
        pub name: String,
        /// Its dungeon's id.
        pub site: String,
        pub inherited: Stage,
        /// What is wrong with its published stage, as after a change to its dungeon.
        pub fault: Option<String>,
    }

    /// A dungeon, as its content has it.
    pub struct Site {
        pub id: String,
        pub name: String,
        pub plan: FloorPlan,
        /// For each of the plan's packs, its creatures' names. A boss's is `None`, since it cannot be linked.
        pub enemies: Vec<Vec<Option<String>>>,
    }

    pub struct StormRevision {
        pub id: u64,
        pub at: WallTime,
        pub author: String,
        pub changes: Vec<String>,
    }

    pub struct TrialReport {
        pub runs: u32,
        pub wins: u32,
        /// Those that ran out of time.
        pub timeouts: u32,
        /// The median of the wins.
        pub seconds: Option<u32>,
        /// What killed members, the deadliest first.
        pub deaths: Vec<Tallied>,
        pub conditions: String,
    }
}
