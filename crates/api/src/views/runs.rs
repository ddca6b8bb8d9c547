//! Dungeon runs, as whoever asks may see them.

use terms::{Class, Cloak, Difficulty, HumanId, Look, ResidentId, RunId, WallTime};

use super::{CodexAbility, StormCard};
use crate::RunState;

views! {
    pub struct RunCard {
        pub id: RunId,
        pub dungeon: String,
        /// The id of the dungeon on whose floor it is played.
        #[serde(default)]
        pub floor: String,
        /// While it is under way, the hash of the content that it began with.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub pack: Option<String>,
        pub difficulty: Difficulty,
        pub state: RunState,
        /// Those that this run is to fight, in order.
        pub bosses: Vec<BossName>,
        pub bosses_defeated: u8,
        /// All who have had a seat, by seat and then by tenure.
        pub sitters: Vec<SitterView>,
        pub started_at: WallTime,
        pub ended_at: Option<WallTime>,
        pub is_public: bool,
        /// More than 1 if an upgrade made it start again. Each has a replay of its own.
        pub attempts: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub storm: Option<Box<StormCard>>,
        /// A game master's or a load test's, for which nobody is rewarded.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub is_test: bool,
    }

    pub struct BossName {
        /// Its namespaced id.
        pub creature: String,
        pub name: String,
    }

    pub struct SitterView {
        pub seat: u8,
        pub tenure: u32,
        /// Visitors are never told a player's.
        pub name: String,
        pub class: Class,
        pub cloak: Cloak,
        pub is_ai: bool,
        pub resident: Option<ResidentId>,
        pub is_current: bool,
        #[serde(default)]
        pub look: Look,
    }

    /// The latest first.
    pub struct RunsPage {
        pub live: Vec<RunCard>,
        pub ended: Vec<RunCard>,
    }

    pub struct RunPage {
        pub card: RunCard,
        /// The hash by which `/packs/{hash}` serves the content of live runs.
        pub pack: String,
        pub own: Option<OwnSeat>,
    }

    /// The viewer's place in a run: the one that they hold, or once it is over the last that they held.
    pub struct OwnSeat {
        pub seat: u8,
        pub class: Class,
        /// While the run is live.
        pub abilities: Vec<CodexAbility>,
        pub allows_votes: bool,
        #[serde(default)]
        pub character: Option<HumanId>,
        /// What each boss gave them.
        #[serde(default)]
        pub rewards: Vec<String>,
    }
}

impl RunCard {
    pub fn party(&self) -> impl Iterator<Item = &SitterView> {
        self.sitters.iter().filter(|sitter| sitter.is_current)
    }
}
