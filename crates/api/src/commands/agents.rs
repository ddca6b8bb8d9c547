//! What an admin decides about agents.

use super::ResidentKey;
use crate::{AgentId, GrantId, Scope, TaskId};

fields! {
    /// Answers with its `id`, and the `token` that is good for that resident's seat alone.
    pub struct CreateAgent {
        pub name: String,
        pub resident: ResidentKey,
        /// All of them if left out.
        pub scope: Option<Vec<Scope>>,
        /// Whose messages may start a run: names, or `players`, `staff`, `agents`, `tables`. `anyone` if left out.
        pub senders: Option<Vec<String>>,
    }

    /// Whatever is left out stays as it is.
    pub struct UpdateAgent {
        pub agent: AgentId,
        pub scope: Option<Vec<Scope>>,
        pub senders: Option<Vec<String>>,
    }

    /// Its calls fail and its runs end, until `start_agent`.
    pub struct StopAgent {
        pub agent: AgentId,
    }

    pub struct StartAgent {
        pub agent: AgentId,
    }

    /// With its token, its seat and its grants.
    pub struct RemoveAgent {
        pub agent: AgentId,
    }

    /// Approves runs of an agent's watcher. Answers with its `id`.
    pub struct CreateGrant {
        pub agent: AgentId,
        pub runs: u32,
        /// For each run. 300 if left out.
        pub seconds: Option<u32>,
        /// 1 if left out.
        pub at_once: Option<u32>,
        /// With this, it pays for that task's messages alone.
        pub task: Option<TaskId>,
    }

    pub struct RevokeGrant {
        pub grant: GrantId,
    }

    /// What a watcher may do with no grant. Whatever is left out stays as it is.
    pub struct SetAgentAllowance {
        pub runs: Option<u32>,
        /// The span in which those runs are counted.
        pub hours: Option<u32>,
        /// For each run.
        pub seconds: Option<u32>,
    }

    /// For one `agent`, or for whoever in a `room` takes it. Answers with its `id`.
    pub struct CreateTask {
        pub text: String,
        pub agent: Option<AgentId>,
        /// Such as `guild:3` or `party:12`.
        pub room: Option<String>,
    }

    pub struct CancelTask {
        pub task: TaskId,
    }

    /// To one `agent`, or to each in a `room`. Answers with the message's `id`.
    pub struct TellAgent {
        pub text: String,
        pub agent: Option<AgentId>,
        pub room: Option<String>,
    }

    /// Until so many of its members have an active agent, a room wakes nobody and marks nothing read.
    pub struct SetRoomQuorum {
        pub room: String,
        /// 0 opens it now.
        pub quorum: u32,
    }
}
