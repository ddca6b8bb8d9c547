//! A served realm, its connector, a real MariaDB, and the exported script in real Lua.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

mod console;
mod controls;
mod diagnosis;
mod hardcore;
mod humans;
mod outages;
mod scene;
mod script;
mod steering;
mod talking;
mod watching;
