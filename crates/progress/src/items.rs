//! Items, and how one is rolled.

use std::collections::BTreeMap;

use combat::{Seed, content::Stat};
use serde::{Deserialize, Serialize};
use terms::{GearSlot, Keyword, Rarity, ResidentId};

use crate::strength_at;

const LESSER_STATS: [Stat; 6] =
    [Stat::Critical, Stat::Haste, Stat::Armour, Stat::Resistance, Stat::Damage, Stat::Healing];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: u32,
    pub name: String,
    pub slot: GearSlot,
    pub rarity: Rarity,
    /// The Storm gives levels past the characters' cap.
    pub level: u16,
    /// Health and power are amounts, and the rest points.
    pub stats: BTreeMap<Stat, i32>,
    pub wearer: Option<Wearer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wearer {
    Own,
    Companion(ResidentId),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    qualities: BTreeMap<Rarity, Vec<String>>,
    kinds: BTreeMap<GearSlot, Vec<String>>,
    provenances: Vec<String>,
}

/// The chances in a hundred of each rarity.
pub type Odds = [u64; 4];

impl Words {
    pub fn check(&self) -> Result<(), &'static str> {
        let has_all =
            self.qualities.len() == Rarity::ALL.len() && self.kinds.len() == GearSlot::ALL.len();
        let mut lists =
            self.qualities.values().chain(self.kinds.values()).chain([&self.provenances]);
        (has_all && lists.all(|list| !list.is_empty()))
            .then_some(())
            .ok_or("every rarity and slot needs a word, and there must be a provenance")
    }

    /// The same seed and `occasion` give the same item. It has no id yet.
    pub fn roll(&self, seed: Seed, occasion: &str, level: u16, odds: Odds) -> Item {
        let below = |what: &str, bound: usize| {
            (seed.derive(&format!("loot {occasion} {what}")) % bound as u64) as usize
        };
        let (slot, luck) =
            (GearSlot::ALL[below("slot", GearSlot::ALL.len())], below("rarity", 100) as u64);
        let grade = (1..odds.len()).filter(|&grade| luck >= odds[..grade].iter().sum()).count();
        let rarity = Rarity::ALL[grade];
        let word = |what: &str, list: &[String]| list[below(what, list.len())].clone();
        let provenance = (rarity >= Rarity::Rare).then(|| word("provenance", &self.provenances));
        let words = [word("quality", &self.qualities[&rarity]), word("kind", &self.kinds[&slot])];

        // Percentages of what a character of its level has with nothing on.
        let (grade, power) = (grade as i32, strength_at(level) as i32);
        let [for_power, for_health] = match slot {
            GearSlot::Weapon => [5 + 3 * grade, 0],
            GearSlot::Crown => [2 + grade, 2 + grade],
            GearSlot::Mantle => [0, 4 + 2 * grade],
            GearSlot::Boots => [0, 2 + grade],
            GearSlot::Charm => [2 + grade, 0],
        };
        let amounts = [
            (Stat::Power, (power * for_power + 99) / 100),
            (Stat::Health, power * for_health / 10),
        ];
        let mut stats: BTreeMap<_, _> =
            amounts.into_iter().filter(|&(_, amount)| amount > 0).collect();
        for turn in 0..grade {
            let stat = LESSER_STATS[below(&format!("stat {turn}"), LESSER_STATS.len())];
            *stats.entry(stat).or_default() += 1 + below(&format!("points {turn}"), 2) as i32;
        }
        let name = Vec::from_iter(words.into_iter().chain(provenance)).join(" ");
        Item { id: 0, name, slot, rarity, level, stats, wearer: None }
    }
}
