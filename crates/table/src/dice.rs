//! Dice as people write them, and where their results come from.

use std::{collections::BTreeMap, fmt, str::FromStr};

use rand_chacha::{
    ChaCha20Rng,
    rand_core::{Rng, SeedableRng},
};
use serde::{Deserialize, Serialize};

use crate::CreatureId;

const MOST_TERMS: usize = 8;
const MOST_DICE: i32 = 100;
const MOST_SIDES: u32 = 1_000;
const MOST_BONUS: i32 = 10_000;

pub trait Roller {
    /// From 1 to `sides`.
    fn roll(&mut self, who: CreatureId, sides: u32) -> u32;
}

/// A stream for each creature, so that one who is hidden shifts nobody else's rolls.
pub struct Seeded {
    seed: [u8; 32],
    streams: BTreeMap<CreatureId, ChaCha20Rng>,
}

impl Seeded {
    pub fn new(seed: [u8; 32]) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    pub fn numbered(number: u64) -> Self {
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&number.to_le_bytes());
        Self::new(seed)
    }
}

impl Roller for Seeded {
    fn roll(&mut self, who: CreatureId, sides: u32) -> u32 {
        let stream = self.streams.entry(who).or_insert_with(|| {
            let mut stream = ChaCha20Rng::from_seed(self.seed);
            stream.set_stream(who.into());
            stream
        });
        1 + (stream.next_u64() % u64::from(sides.max(1))) as u32
    }
}

/// Such as `2d6+3`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    /// How many, negative if they are taken away, and their sides.
    terms: Vec<(i32, u32)>,
    bonus: i32,
}

impl utoipa::PartialSchema for Dice {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        String::schema()
    }
}

impl utoipa::ToSchema for Dice {}

impl Dice {
    pub fn plus(mut self, bonus: i32) -> Self {
        self.bonus = (self.bonus + bonus).clamp(-MOST_BONUS, MOST_BONUS);
        self
    }

    /// With `count` more of its first die.
    pub(crate) fn with_more(mut self, count: i32) -> Self {
        self.terms.first_mut().into_iter().for_each(|term| term.0 += count);
        self
    }

    pub(crate) fn count(&self) -> i32 {
        self.terms.first().map_or(0, |term| term.0)
    }

    pub(crate) fn mean(&self) -> i32 {
        self.terms.iter().map(|&(count, sides)| count * (sides as i32 + 1) / 2).sum::<i32>()
            + self.bonus
    }

    /// A critical hit rolls each die `times` 2.
    pub(crate) fn roll(&self, roller: &mut dyn Roller, who: CreatureId, times: i32) -> i32 {
        let mut term = |&(count, sides): &(i32, u32)| {
            count.signum()
                * (0..count.abs() * times).map(|_| roller.roll(who, sides) as i32).sum::<i32>()
        };
        self.terms.iter().map(&mut term).sum::<i32>() + self.bonus
    }
}

impl FromStr for Dice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = || {
            format!(
                "write dice such as 2d6+3, with up to {MOST_TERMS} parts, {MOST_DICE} dice in each and {MOST_SIDES} sides"
            )
        };
        let text = text.to_lowercase().replace('−', "-").replace('-', "+-");
        let parts = Vec::from_iter(text.trim().trim_start_matches('+').split('+').map(str::trim));
        let mut dice = Self::default();
        for part in &parts {
            let (sign, part) = part.strip_prefix('-').map_or((1, *part), |rest| (-1, rest.trim()));
            let number = |text: &str, most: i32| {
                text.parse().ok().filter(|it| (0..=most).contains(it)).ok_or_else(fault)
            };
            match part.split_once('d') {
                None => dice = dice.plus(sign * number(part, MOST_BONUS)?),
                Some((count, sides)) => {
                    let count = if count.is_empty() { 1 } else { number(count, MOST_DICE)? };
                    let sides = Some(number(sides, MOST_SIDES as i32)?)
                        .filter(|&it| it > 0)
                        .ok_or_else(fault)?;
                    dice.terms.push((sign * count, sides as u32));
                }
            }
        }
        (dice.terms.len() < MOST_TERMS).then_some(dice).ok_or_else(fault)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.terms.iter().map(|(count, sides)| format!("{count:+}d{sides}"));
        let bonus = (self.bonus != 0 || self.terms.is_empty()).then(|| format!("{:+}", self.bonus));
        out.write_str(String::from_iter(terms.chain(bonus)).trim_start_matches('+'))
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}
