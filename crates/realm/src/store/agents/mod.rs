//! Agents: their seats, messages, tasks, grants and runs.

mod bells;
mod budgets;
mod messages;
mod room;
mod seats;
mod tasks;

pub use bells::{Bells, Ringer};
pub use budgets::{AgentRun, Allowance, Grant};
pub use messages::{Delivery, Message, Signature};
pub use room::Room;
pub use seats::{Agent, Holder, Tenure};
pub use tasks::Task;
