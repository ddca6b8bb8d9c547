//! Seeded randomness with nothing to save.
//!
//! A stream is named by its purpose, its subject and the time, so a new roll leaves all others
//! alone, and a restored realm rolls what it would have rolled.

use std::ops::RangeInclusive;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use terms::RealmTime;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64, purpose: &[u8; 8], subject: impl Into<u64>, at: RealmTime) -> Self {
        let words =
            [seed.to_le_bytes(), *purpose, subject.into().to_le_bytes(), at.0.to_le_bytes()];
        let mut key = [0; 32];
        key.copy_from_slice(words.as_flattened());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// From 0 to just under `bound`; 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.start().abs_diff(*range.end()) + 1) as i32
    }

    pub fn seconds(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + u64::from(self.below((range.end() - range.start() + 1) as u32))
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        (self.below(100) as i32) < percent
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u32) as usize)
    }

    /// `None` if every weight is 0.
    pub fn weighted<T>(&mut self, choices: impl Iterator<Item = (u32, T)> + Clone) -> Option<T> {
        let mut roll = self.below(choices.clone().map(|(weight, _)| weight).sum());
        for (weight, choice) in choices {
            if roll < weight {
                return Some(choice);
            }
            roll -= weight;
        }
        None
    }
}
