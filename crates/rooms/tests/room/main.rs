//! The room host, with a toy game and sockets in memory, a beat at a time.
#![cfg(test)]

mod doors;
mod hall;
mod inputs;
mod limits;
mod socket;
mod stage;
mod storing;
mod talk;
mod time;
mod toy;
mod views;
