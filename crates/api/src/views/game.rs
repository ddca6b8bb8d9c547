//! The game server that a realm lives on.

use terms::{Diagnosis, RealmTime, Sentence, Verb, WallTime};

use super::Noted;

terms::keywords! {
    "server";

    pub enum GameTrouble {
        Unreachable = "unreachable", "Delayed: the game cannot be reached. This is the last known state.";
        Unsaved = "unsaved", "Delayed: the game has saved nothing for longer than it should. This is the last known state.";
    }

    pub enum OrderState {
        Shown = "preview", "Only shown";
        Pending = "pending", "Pending";
        Confirmed = "confirmed", "Confirmed";
        Failed = "failed", "Failed";
    }
}

views! {
    /// How fresh the word from the game is. Anyone may know it.
    #[derive(Copy)]
    pub struct GameFeed {
        /// Set while bots are known only as the game last saved them, which it does this often.
        pub saved_every_minutes: Option<u32>,
        pub trouble: Option<GameTrouble>,
    }

    pub struct GameConnection {
        /// Why the last poll failed.
        pub outage: Option<String>,
        pub is_steering: bool,
        pub tested_at: Option<WallTime>,
        pub checks: Vec<Diagnosis>,
    }

    pub struct GamePage {
        pub connection: GameConnection,
        /// Null unless it is running.
        pub script: Option<GameScript>,
        pub stopped: bool,
        pub allowed: Vec<Verb>,
        /// The latest few of each verb, the latest first.
        pub orders: Vec<OrderView>,
        /// Those that humans lead or have led, each with the number of its bots.
        pub private_guilds: Vec<Tallied>,
        pub has_console: bool,
    }

    pub struct GameScript {
        pub lua: String,
        pub detection: String,
        pub verbs: Vec<Verb>,
        pub keeps_out: bool,
        pub dropped_events: u64,
    }

    pub struct OrderView {
        pub id: u64,
        pub at: RealmTime,
        pub sentence: Sentence,
        pub state: OrderState,
        pub reason: Option<String>,
    }

    pub struct Tallied {
        pub what: String,
        pub count: u32,
    }

    /// Why there are not more parties. Each list has the commonest first.
    pub struct PartyObstacles {
        /// Those who are online and in none. It is empty unless the script is running.
        pub bots: Vec<Tallied>,
        /// How the latest invitations ended.
        pub invitations: Vec<Tallied>,
    }

    /// Whom hardcore affects on a game server, or would.
    pub struct HardcorePreview {
        /// Deaths are told by the script alone.
        pub hears_deaths: bool,
        pub keeps_out: bool,
        /// How many are living and have no ward.
        pub mortal: u32,
        /// The latest deaths in the game that were not for good, and whether they would have been.
        pub falls: Vec<Noted>,
    }
}
