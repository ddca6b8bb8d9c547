//! The listeners over real sockets, and the real binary.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod access;
mod agents;
mod assets;
mod backups;
mod command_line;
mod crashes;
mod deployment;
mod drills;
mod dungeons;
mod failures;
mod game;
mod leaks;
mod loadtest;
mod monitoring;
mod parts;
mod program;
mod repository;
mod rooms;
mod site;
mod socket;
mod storm;
mod streams;
mod table;
mod visitors;
