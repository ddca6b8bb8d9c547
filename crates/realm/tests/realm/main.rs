//! The store suite: every test here runs on SQLite and on a real PostgreSQL.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod accounts;
mod agents;
mod alerts;
mod backups;
mod budgets;
mod characters;
mod climbs;
mod commands;
mod direction;
mod every_command;
mod groups;
mod health;
mod hosting;
mod hub;
mod launching;
mod minds;
mod moderation;
mod nodes;
mod outcomes;
mod parts;
mod players;
mod progress;
mod providers;
mod registering;
mod resuming;
mod retention;
mod scene;
mod seats;
mod socket;
mod tables;
mod thoughts;
mod views;
mod watching;
mod whispers;
