//! What an agent is told.

use terms::{Class, Faction, ProposalState, TableId, WallTime};

use super::{Personality, PublicResident, TableView};
use crate::{
    AgentRunId, GrantId, MessageId, MessageKind, Scope, SeatState, SenderKind, TaskId, TaskState,
};

views! {
    /// A seat, and what is open in it.
    pub struct SeatSummary {
        pub agent: String,
        pub resident: String,
        pub state: SeatState,
        pub scope: Vec<Scope>,
        pub lease_ends_at: WallTime,
        /// The seat is given up when this room ends.
        pub room: Option<String>,
        pub unread: u32,
        /// Read or not, they have yet to be answered.
        pub whispers: Vec<AgentMessage>,
        pub tasks: Vec<TaskView>,
        pub tables: Vec<SeatTable>,
    }

    pub struct SeatTable {
        pub id: TableId,
        pub name: String,
        pub is_your_turn: bool,
    }

    pub struct TaskView {
        pub id: TaskId,
        pub state: TaskState,
        pub room: Option<String>,
        pub text: String,
        /// Otherwise it is there to be taken.
        pub is_yours: bool,
    }

    pub struct AgentMessage {
        pub id: MessageId,
        pub at: WallTime,
        pub kind: MessageKind,
        pub from: String,
        pub from_kind: SenderKind,
        /// Empty for a broadcast.
        pub to: Vec<String>,
        pub text: String,
        pub hops: u8,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub parent: Option<MessageId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub room: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub task: Option<TaskId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub table: Option<TableId>,
        /// With a whisper: what the resident remembers that bears on it, and that its sender may hear.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub memories: Vec<String>,
    }

    #[derive(Default)]
    pub struct Inbox {
        pub messages: Vec<AgentMessage>,
        /// How many there are besides.
        pub more: u32,
        /// Why messages that want a run cannot have one now.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub held: Option<String>,
    }

    pub struct RunTicket {
        pub id: AgentRunId,
        pub seconds: u32,
        /// `None` if the allowance paid.
        pub grant: Option<GrantId>,
        pub task: Option<TaskId>,
        pub messages: Vec<AgentMessage>,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Sight {
        World(Box<Surroundings>),
        Table {
            name: String,
            /// The safety card is up.
            is_paused: bool,
            view: Box<TableView>,
        },
        /// The latest first.
        Log(Vec<AgentMessage>),
    }

    pub struct Surroundings {
        pub time: String,
        pub you: PublicResident,
        pub nature: Option<Personality>,
        /// The latest.
        pub memories: Vec<String>,
        pub last_decision: Option<Attempt>,
        /// The agent's last, to join or to leave others.
        pub last_request: Option<Attempt>,
        /// In the same zone, the nearest first.
        pub others: Vec<Neighbour>,
        pub rooms: Vec<RoomView>,
        pub zones: Vec<Destination>,
    }

    pub struct Attempt {
        pub what: String,
        pub state: ProposalState,
        pub cause: Option<String>,
    }

    pub struct Neighbour {
        pub name: String,
        pub class: Class,
        pub faction: Faction,
        pub level: u8,
        pub doing: String,
        /// The resident's in them, from -100 to 100.
        pub trust: i8,
        /// Near enough to be joined.
        pub is_beside: bool,
        pub leads_guild: Option<String>,
    }

    pub struct RoomView {
        pub room: String,
        pub name: String,
        pub members: Vec<String>,
        /// Those of them whom an agent is playing.
        pub agents: Vec<String>,
        /// It is waiting for so many agents.
        pub quorum: Option<u32>,
    }

    pub struct Destination {
        pub name: String,
        pub levels: [u8; 2],
    }
}
