//! How well a companion plays, and how boldly.

use serde::{Deserialize, Serialize};

use crate::{Ticks, content::AbilityId};

/// The dial from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Skill(u8);

impl TryFrom<u8> for Skill {
    type Error = &'static str;

    fn try_from(dial: u8) -> Result<Self, Self::Error> {
        (1..=5).contains(&dial).then_some(Self(dial)).ok_or("skill runs from 1 to 5")
    }
}

impl Skill {
    pub const ORDINARY: Self = Self(3);
    pub const BEST: Self = Self(5);

    pub fn dial(self) -> u8 {
        self.0
    }

    fn pick<T: Copy>(self, from_worst: [T; 5]) -> T {
        from_worst[usize::from(self.0) - 1]
    }

    /// It answers nothing sooner than this.
    pub fn reaction(self) -> Ticks {
        Ticks::millis(self.pick([1_100, 850, 600, 400, 250]))
    }

    /// The percentage of things that it notices three seconds later still.
    pub fn lapses(self) -> u8 {
        self.pick([32, 23, 15, 6, 1])
    }

    /// It misjudges what an ability is worth by up to this percentage.
    pub fn misjudgement(self) -> u8 {
        self.pick([60, 40, 20, 10, 0])
    }
}

/// A deliberate failing, for measuring how much a choice matters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handicap {
    /// It never reacts to this ability of an enemy's, or to what comes of it.
    Ignores(AbilityId),
    /// If it knows this ability, it uses no other.
    Repeats(AbilityId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub skill: Skill,
    /// From 0 to 100, as in a resident's recipe. The bold rest less, spend cooldowns on lesser
    /// enemies, wait less for the tank, and as healers find more time to attack.
    pub aggression: u8,
    pub handicap: Option<Handicap>,
}

impl Default for Style {
    fn default() -> Self {
        Self { skill: Skill::ORDINARY, aggression: 50, handicap: None }
    }
}
