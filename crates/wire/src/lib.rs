//! The bytes between a room and its clients, and those of a replay.
//!
//! [`room`] is the envelope, whatever the game. [`fight`] is what a dungeon puts in it, and
//! [`replay`] keeps the watchers' share of that. docs/rooms.md describes all three.

pub mod fight;
pub mod replay;
pub mod room;

use serde::{Deserialize, Serialize};

/// The bytes are cut short, or are not what was expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Garbled;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always encodes")
}

/// Bytes left over are a fault.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Garbled> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Garbled),
    }
}
