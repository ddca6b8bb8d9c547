//! What the server and `emberwake monitor` find out about their surroundings.

mod machine;
pub mod outbound;
mod services;

pub use machine::{Machine, Probes, disk_space, host_name, reach_model};
pub use services::ServiceName;
