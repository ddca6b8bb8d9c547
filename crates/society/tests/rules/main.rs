//! The society's rules, each against a world that does only what the test tells it to.
#![cfg(test)]

mod counsel;
mod decisions;
mod director;
mod dungeons;
mod evidence;
mod friction;
mod guilds;
mod hardcore;
mod homes;
mod memories;
mod parties;
mod planner;
mod presence;
mod proposals;
mod recipes;
mod reflection;
mod reins;
mod residents;
mod scene;
mod stillness;
mod whispers;
