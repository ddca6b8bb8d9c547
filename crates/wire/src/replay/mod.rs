//! A run as its watchers saw it. It needs neither the rules nor the content that it was played on.
//!
//! It is stored in parts, each of which starts with the format. The first is the [`Legend`], and
//! each of the rest holds bodies of the fight's stream, starting with a whole one.

mod legend;

pub use legend::Legend;
use serde::{Deserialize, Serialize};

use crate::{Garbled, decode, encode};

/// Raise this with any change that an older part would not survive, and go on reading the older.
const FORMAT: u8 = 1;
const MAGIC: &[u8] = b"EMBERWAKE REPLAY";

#[derive(Serialize, Deserialize)]
enum Part<L, B> {
    Legend(L),
    Bodies(Vec<B>),
}

pub struct Replay {
    pub legend: Legend,
    pub bodies: Vec<Vec<u8>>,
}

pub fn legend_part(legend: &Legend) -> Vec<u8> {
    encode(&(FORMAT, Part::<_, ()>::Legend(legend)))
}

pub fn bodies_part(bodies: Vec<Vec<u8>>) -> Vec<u8> {
    encode(&(FORMAT, Part::<(), _>::Bodies(bodies)))
}

/// What a client downloads.
pub fn file(parts: &[Vec<u8>]) -> Vec<u8> {
    [MAGIC, &encode(&(FORMAT, parts))].concat()
}

impl Replay {
    pub fn read(file: &[u8]) -> Result<Self, Garbled> {
        let Some([FORMAT, parts @ ..]) = file.strip_prefix(MAGIC) else { return Err(Garbled) };
        let (mut legend, mut bodies) = (None, Vec::new());
        for part in decode::<Vec<&[u8]>>(parts)? {
            let [FORMAT, part @ ..] = part else { return Err(Garbled) };
            match decode::<Part<Legend, &[u8]>>(part)? {
                Part::Legend(found) => legend = Some(found),
                Part::Bodies(more) => bodies.extend(more.into_iter().map(<[u8]>::to_vec)),
            }
        }
        Ok(Self { legend: legend.ok_or(Garbled)?, bodies })
    }
}
