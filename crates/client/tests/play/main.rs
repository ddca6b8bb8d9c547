//! Practice runs, played as a person would: by commands and clicks, and by what the panels show.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod ambience;
mod art;
mod bindings;
mod controls;
mod line;
mod online;
mod panels;
mod player;
