//! The society's rules, each against a world that does only what the test tells it to.
#![cfg(test)]

mod decisions;
mod dungeons;
mod evidence;
mod friction;
mod guilds;
mod memories;
mod parties;
mod presence;
mod proposals;
mod recipes;
mod residents;
mod scene;
mod stillness;
