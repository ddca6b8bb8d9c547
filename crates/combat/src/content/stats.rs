//! The numbers that describe a fighter. A fight is given them resolved, whatever they came from.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

terms::keywords! {
    /// Health and power are amounts. The rest are percentages, which are 0 when ordinary.
    pub enum Stat {
        Health = "health", "maximum health";
        Power = "power", "power";
        Critical = "critical", "critical chance";
        Haste = "haste", "haste";
        Armour = "armour", "armour";
        Resistance = "resistance", "magic resistance";
        Steadiness = "steadiness", "resistance to pushback";
        Speed = "speed", "speed";
        Damage = "damage", "damage dealt";
        Healing = "healing", "healing done";
        DamageTaken = "damage_taken", "damage taken";
        HealingTaken = "healing_taken", "healing received";
        Threat = "threat", "threat";
        Cost = "cost", "costs";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats([i32; Stat::Cost as usize + 1]);

impl Stats {
    pub fn with(mut self, stat: Stat, value: i32) -> Self {
        self[stat] = value;
        self
    }

    /// Holds each within what the rules can work with, however many auras pile up.
    pub(crate) fn bounded(mut self) -> Self {
        for &stat in <Stat as terms::Keyword>::ALL {
            let (least, most) = match stat {
                Stat::Health => (1, 100_000_000),
                Stat::Power => (0, 1_000_000),
                Stat::Critical | Stat::Steadiness => (0, 100),
                Stat::Armour | Stat::Resistance => (-100, 90),
                Stat::Haste => (-75, 1_000),
                Stat::Speed => (-100, 200),
                _ => (-100, 2_000),
            };
            self[stat] = self[stat].clamp(least, most);
        }
        self
    }
}

impl Index<Stat> for Stats {
    type Output = i32;

    fn index(&self, stat: Stat) -> &i32 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i32 {
        &mut self.0[stat as usize]
    }
}
