//! The admin's page of agents. The server words its rows and describes their controls.

use super::{Control, DescribedRow};

views! {
    pub struct AgentsPage {
        pub controls: Vec<Control>,
        /// What a watcher may do with no grant, in words.
        pub allowance: String,
        /// This page of agents, and how many there are. Grants and rooms are those of its agents.
        pub place: [u32; 2],
        pub agents: Vec<DescribedRow>,
        pub grants: Vec<DescribedRow>,
        pub tasks: Vec<DescribedRow>,
        pub rooms: Vec<DescribedRow>,
        /// The latest first, as are the messages.
        pub runs: Vec<DescribedRow>,
        pub messages: Vec<DescribedRow>,
    }
}
