//! The admin's page of agents. The server words its rows and describes their controls.

use terms::WallTime;

use super::Control;

views! {
    pub struct AgentsPage {
        pub controls: Vec<Control>,
        /// What a watcher may do with no grant, in words.
        pub allowance: String,
        /// This page of agents, and how many there are. Grants and rooms are those of its agents.
        pub place: [u32; 2],
        pub agents: Vec<AgentsRow>,
        pub grants: Vec<AgentsRow>,
        pub tasks: Vec<AgentsRow>,
        pub rooms: Vec<AgentsRow>,
        /// The latest first, as are the messages.
        pub runs: Vec<AgentsRow>,
        pub messages: Vec<AgentsRow>,
    }

    #[derive(Default)]
    pub struct AgentsRow {
        pub title: String,
        /// Its key, and its label.
        pub state: Option<[String; 2]>,
        pub at: Option<WallTime>,
        pub facts: Vec<String>,
        /// Someone's own words.
        pub text: Option<String>,
        /// Runs that were charged, and how many may be.
        pub used: Option<[u32; 2]>,
        pub controls: Vec<Control>,
    }
}
