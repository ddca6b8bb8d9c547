//! The store suite: every test here runs on SQLite and on a real PostgreSQL.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod accounts;
mod alerts;
mod backups;
mod commands;
mod health;
mod hosting;
mod retention;
mod scene;
mod views;
