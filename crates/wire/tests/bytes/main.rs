//! What is sent and stored is what is read, and its layout never moves.
#![cfg(test)]

mod frames;
mod garbage;
mod replays;
mod stage;
mod streams;
