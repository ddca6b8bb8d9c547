//! The built-in world, given proposals directly, with a society that only listens.
#![cfg(test)]

mod delivery;
mod errands;
mod stage;
