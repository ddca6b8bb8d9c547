//! The owner's pages about models: which one, what it costs, and what it was asked.

mod models;
mod prompts;
mod provider;
mod usage;

pub use models::models;
pub use prompts::prompts;
pub use provider::Provider;
pub use usage::usage;
