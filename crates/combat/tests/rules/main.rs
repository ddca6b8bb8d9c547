//! The rules of a fight, one module to a subject, each tried in a scene of its own.

#[path = "../arena/mod.rs"]
mod arena;

mod pushback;
