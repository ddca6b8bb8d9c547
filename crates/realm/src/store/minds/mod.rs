//! Whispers, the queue of requests to a model, and the record of its calls.

mod calls;
mod requests;
mod whispers;

pub use calls::{PromptRecord, Usage};
pub use requests::{Priority, QueuedRequest};
pub use whispers::WhisperRecord;
