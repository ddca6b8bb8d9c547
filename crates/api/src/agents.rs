//! The terms of agents: outside AIs that play residents.

terms::ids! {
    "server";
    AgentId(u32);
    MessageId(u32);
    TaskId(u32);
    GrantId(u32);
    /// One start of a watcher's command.
    AgentRunId(u32);
}

terms::keywords! {
    "server";

    /// A kind of action that an agent may be allowed. Every agent may look.
    pub enum Scope {
        Look = "look", "Look";
        Chat = "chat", "Chat";
        Travel = "travel", "Travel";
        Party = "party", "Join parties and guilds";
        Tasks = "tasks", "Take tasks";
        Table = "table", "Play at tables";
    }

    /// Of a seat's holder. Unless it is active, the rules play the resident.
    pub enum SeatState {
        Active = "active", "Active";
        /// By the agent itself.
        Paused = "paused", "Paused";
        /// By an admin.
        Stopped = "stopped", "Stopped";
        /// Its lease has run out.
        Gone = "gone", "Gone";
    }

    pub enum TaskState {
        Submitted = "submitted", "Submitted";
        Working = "working", "Working";
        Waiting = "waiting", "Waiting";
        Completed = "completed", "Completed";
        Failed = "failed", "Failed";
        Cancelled = "cancelled", "Cancelled";
        Rejected = "rejected", "Rejected";
    }

    pub enum AgentRunState {
        Reserved = "reserved", "Reserved";
        Running = "running", "Running";
        Succeeded = "succeeded", "Succeeded";
        Failed = "failed", "Failed";
        TimedOut = "timed_out", "Timed out";
        Cancelled = "cancelled", "Cancelled";
        /// Its watcher fell silent.
        Crashed = "crashed", "Crashed";
    }

    pub enum MessageKind {
        Whisper = "whisper", "Whisper";
        Say = "say", "Message";
        Task = "task", "Task";
        /// At a table.
        Turn = "turn", "Turn";
        Notice = "notice", "Notice";
    }

    pub enum SenderKind {
        Player = "player", "Player";
        Staff = "staff", "Staff";
        Agent = "agent", "Agent";
        Table = "table", "Table";
        Realm = "realm", "The realm";
    }
}

impl TaskState {
    pub fn is_open(self) -> bool {
        self <= Self::Waiting
    }
}

impl AgentRunState {
    pub fn is_open(self) -> bool {
        self <= Self::Running
    }
}
