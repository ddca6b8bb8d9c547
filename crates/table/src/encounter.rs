//! How much a party can take, by the table of SRD 5.2.1, and monsters to fill that.

use api::{Code, Refusal, commands::Hardness};
use serde::Serialize;

use crate::{Roller, Sheet};

/// For one character of each level: low, moderate and high.
const BUDGETS: [[u32; 3]; 20] = [
    [50, 75, 100],
    [100, 150, 200],
    [150, 225, 400],
    [250, 375, 500],
    [500, 750, 1_100],
    [600, 1_000, 1_400],
    [750, 1_300, 1_700],
    [1_000, 1_700, 2_100],
    [1_300, 2_000, 2_600],
    [1_600, 2_300, 3_100],
    [1_900, 2_900, 4_100],
    [2_200, 3_700, 4_700],
    [2_600, 4_200, 5_400],
    [2_900, 4_900, 6_200],
    [3_300, 5_400, 7_800],
    [3_800, 6_100, 9_800],
    [4_500, 7_200, 11_700],
    [5_000, 8_700, 14_200],
    [5_500, 10_700, 17_200],
    [6_400, 13_200, 22_000],
];
/// For each challenge from 1.
const EXPERIENCE: [u32; 30] = [
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500,
    13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000,
    105_000, 120_000, 135_000, 155_000,
];
const MOST_CHARACTERS: usize = 20;
const MOST_MONSTERS: u32 = 64;
const MOST_KINDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Budget {
    pub low: u32,
    pub moderate: u32,
    pub high: u32,
}

impl Budget {
    pub fn of(levels: &[u8]) -> Result<Self, Refusal> {
        if !(1..=MOST_CHARACTERS).contains(&levels.len())
            || levels.iter().any(|it| !(1..=20).contains(it))
        {
            return Err(Refusal::invalid(
                "levels",
                format!("Give the levels of 1 to {MOST_CHARACTERS} characters, each from 1 to 20."),
            ));
        }
        let [low, moderate, high] = [0, 1, 2]
            .map(|column| levels.iter().map(|&it| BUDGETS[usize::from(it) - 1][column]).sum());
        Ok(Self { low, moderate, high })
    }

    pub fn at(self, hardness: Hardness) -> u32 {
        [self.low, self.moderate, self.high][hardness as usize]
    }
}

pub fn challenge_in_eighths(challenge: &str) -> Option<u32> {
    match challenge.trim() {
        "1/8" => Some(1),
        "1/4" => Some(2),
        "1/2" => Some(4),
        whole => whole.parse().ok().filter(|&it: &u32| it <= 30).map(|it| it * 8),
    }
}

impl Sheet {
    /// 0 for a character.
    pub fn experience(&self) -> u32 {
        match challenge_in_eighths(&self.challenge).unwrap_or(0) {
            _ if self.level > 0 => 0,
            0 => 10,
            eighths @ ..8 => 25 * eighths,
            eighths => EXPERIENCE[eighths as usize / 8 - 1],
        }
    }
}

/// Exactly `count` monsters of up to three kinds, within the budget and as near to it as it easily gets.
/// `worth` is each candidate's experience. Returns indices into it, each with how many.
pub fn build_encounter(
    worth: &[u32],
    budget: u32,
    count: u32,
    roller: &mut dyn Roller,
) -> Result<Vec<(usize, u32)>, Refusal> {
    if !(1..=MOST_MONSTERS).contains(&count) {
        return Err(Refusal::invalid(
            "count",
            format!("An encounter has from 1 to {MOST_MONSTERS} creatures."),
        ));
    }
    let cheapest = worth
        .iter()
        .copied()
        .min()
        .ok_or_else(|| Refusal::new(Code::WrongState, "No monster matches."))?;
    if cheapest * count > budget {
        let words = format!(
            "The budget is {budget} XP, and {count} of the weakest take {}. Ask for fewer.",
            cheapest * count
        );
        return Err(Refusal::invalid("count", words));
    }
    let (mut left, mut wanted, mut picks) = (budget, count, Vec::<(usize, u32)>::new());
    for kinds_left in (1..=MOST_KINDS).rev() {
        let many =
            if kinds_left == 1 { wanted } else { wanted - roller.roll(0, wanted.div_ceil(2)) + 1 };
        let dearest =
            worth.iter().copied().filter(|&it| it <= left / wanted).max().unwrap_or(cheapest);
        let choices = Vec::from_iter((0..worth.len()).filter(|&index| worth[index] == dearest));
        let pick = choices[roller.roll(0, choices.len() as u32) as usize - 1];
        match picks.iter_mut().find(|it| it.0 == pick) {
            Some(known) => known.1 += many,
            None => picks.push((pick, many)),
        }
        (left, wanted) = (left - dearest * many, wanted - many);
        if wanted == 0 {
            break;
        }
    }
    Ok(picks)
}
