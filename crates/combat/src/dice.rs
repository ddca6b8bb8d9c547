//! Rolls. Each purpose has a ChaCha20 stream of its own, so that watching rolls foretells none and
//! a new kind of roll leaves the others alone.

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The secret behind a fight's rolls. With players present, fill it from the system's randomness.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// The `run`th seed of a series, for simulations.
    pub fn numbered(series: u64, run: u64) -> Self {
        Self(Sha256::digest([series.to_le_bytes(), run.to_le_bytes()].as_flattened()).into())
    }

    /// Another secret, for a fight that follows from this one.
    pub fn branch(self, number: u32) -> Self {
        Self(
            Sha256::new()
                .chain_update(b"branch")
                .chain_update(self.0)
                .chain_update(number.to_le_bytes())
                .finalize()
                .into(),
        )
    }

    /// A number for choices that players can see. It tells nothing of the seed.
    pub fn derive(self, purpose: &str) -> u64 {
        let hash = Sha256::new().chain_update(self.0).chain_update(purpose).finalize();
        hash.iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Roll {
    Critical,
    Spread,
    Proc,
    Victim,
    Placement,
}

const STREAMS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "SavedDice", into = "SavedDice")]
pub(crate) struct Dice(Box<[ChaCha20Rng; STREAMS]>);

#[derive(Serialize, Deserialize)]
struct SavedDice(Seed, [u64; STREAMS]);

impl From<Dice> for SavedDice {
    fn from(Dice(streams): Dice) -> Self {
        Self(Seed(streams[0].get_seed()), streams.map(|stream| stream.get_word_pos() as u64))
    }
}

impl From<SavedDice> for Dice {
    fn from(SavedDice(seed, positions): SavedDice) -> Self {
        Self(Box::new(std::array::from_fn(|index| {
            let mut stream = ChaCha20Rng::from_seed(seed.0);
            stream.set_stream(index as u64);
            stream.set_word_pos(positions[index].into());
            stream
        })))
    }
}

impl Dice {
    pub fn new(seed: Seed) -> Self {
        SavedDice(seed, [0; STREAMS]).into()
    }

    /// From 0 to just under `bound`.
    pub fn below(&mut self, roll: Roll, bound: u32) -> u32 {
        ((u64::from(self.0[roll as usize].next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn chance(&mut self, roll: Roll, percent: i32) -> bool {
        percent >= 100 || percent > 0 && (self.below(roll, 100) as i32) < percent
    }

    pub fn pick<T: Copy>(&mut self, roll: Roll, choices: &[T]) -> Option<T> {
        choices.get(self.below(roll, choices.len() as u32) as usize).copied()
    }
}
