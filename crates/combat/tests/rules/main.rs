//! The rules of a fight, one module to a subject, each tried in a scene of its own.

#[path = "../arena/mod.rs"]
mod arena;

mod auras;
mod casting;
mod control;
mod enemies;
mod events;
mod healing;
mod interrupts;
mod movement;
mod position;
mod pushback;
mod refusals;
mod resources;
mod summons;
mod targets;
mod threat;
mod wipes;
