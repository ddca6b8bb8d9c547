//! All that crosses the wire: commands, views, refusals and deltas, and the two traits through
//! which pages and routes reach a realm.
//!
//! Serialised names are public interface: add freely, never rename.

mod accounts;
#[cfg(feature = "server")]
mod agents;
#[cfg(feature = "server")]
mod backend;
pub mod commands;
pub mod delta;
pub mod limits;
#[cfg(feature = "server")]
mod link;
mod minds;
mod operations;
mod play;
mod refusal;
pub mod storm;
mod topic;
pub mod views;

pub use accounts::{AccountId, AuditId, Role, Secret, TokenId, TokenKind, Via};
#[cfg(feature = "server")]
pub use agents::{
    AgentId, AgentRunId, AgentRunState, GrantId, MessageId, MessageKind, Scope, SeatState,
    SenderKind, TaskId, TaskState,
};
#[cfg(feature = "server")]
pub use backend::{Backend, Caller, Listener, PublicReader, Revision, TableFile};
#[cfg(feature = "server")]
pub use link::{Admission, Heard, Link};
pub use minds::{Author, PromptId, ProviderKind, Purpose, WhisperId};
pub use operations::{
    BackupKind, CheckKind, Gauge, Health, HistorySpan, HostId, HostReport, Service, ServiceState,
    WebhookFormat, WebhookId, duration_in_words, size_in_words,
};
pub use play::{InvitationId, Registration, ReportId, RoomPolicy, RunState};
pub use refusal::{Code, Refusal, RefusalBody};
pub use topic::{
    AuditQuery, CodexEntry, DeskTopic, FeedQuery, HistoryQuery, Paging, Parameters, PracticeQuery,
    ResidentOrder, ResidentQuery, Section, Topic,
};
