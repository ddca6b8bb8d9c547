//! Dungeon runs, driven as a room drives them.
#![cfg(test)]

mod crew;
mod endings;
mod recovery;
mod screens;
mod stage;
mod victories;
