//! The store suite: every test here runs on SQLite and on a real PostgreSQL.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod accounts;
mod alerts;
mod backups;
mod characters;
mod commands;
mod groups;
mod health;
mod hosting;
mod launching;
mod moderation;
mod outcomes;
mod players;
mod registering;
mod resuming;
mod retention;
mod scene;
mod seats;
mod socket;
mod views;
mod watching;
