//! The `emberwake` program: its command line and its listeners.

pub mod cli;
mod live;
pub mod web;
