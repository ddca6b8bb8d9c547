//! Classes, and the resolved form in which a fight is given a character.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use terms::{Class, Keyword, LEVEL_CAP};

use super::{AbilityId, AuraId, PoolId, Shelves, Stat, Stats};
use crate::{Thousandths, Ticks};

terms::keywords! {
    pub enum Attribute {
        Stamina = "stamina", "Stamina";
        Might = "might", "Might";
        Finesse = "finesse", "Finesse";
        Intellect = "intellect", "Intellect";
        Spirit = "spirit", "Spirit";
    }
}

const HEALTH_PER_STAMINA: i32 = 10;
const BASE_CRITICAL: i32 = 5;

/// A resource, such as mana. Rates are by the second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PoolRules {
    pub name: String,
    pub size: u16,
    pub size_per_intellect: u8,
    pub regeneration: Thousandths,
    pub regeneration_per_intellect: Thousandths,
    /// This share stops for `pause` after any is spent.
    pub regeneration_per_spirit: Thousandths,
    pub pause: Ticks,
    /// Out of combat only. A pool that decays starts empty, and resting does not fill it.
    pub decay: Thousandths,
}

/// One character's share of a pool. `spirit` is the part of `regeneration` that pauses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reservoir {
    pub pool: PoolId,
    pub size: u16,
    pub regeneration: Thousandths,
    pub spirit: Thousandths,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassSheet {
    pub about: String,
    /// Each at level 1, and what a level adds.
    pub attributes: BTreeMap<Attribute, [Thousandths; 2]>,
    pub power_from: Attribute,
    /// Added to what the attributes give.
    #[serde(default)]
    pub stats: BTreeMap<Stat, i16>,
    pub pools: Vec<PoolId>,
    #[serde(default)]
    pub has_runes: bool,
    /// Repeats by itself on the target, as often as its cooldown allows.
    pub attack: Option<AbilityId>,
    #[serde(default)]
    pub passives: Vec<AuraId>,
    pub abilities: Vec<AbilityId>,
}

/// All that a fight knows of a character. Gear and talents are already counted in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loadout {
    pub class: Class,
    pub level: u8,
    pub stats: Stats,
    pub pools: Vec<Reservoir>,
    pub has_runes: bool,
    pub attack: Option<AbilityId>,
    pub passives: Vec<AuraId>,
    /// Each with its rank.
    pub abilities: Vec<(AbilityId, u8)>,
}

impl ClassSheet {
    pub fn attribute(&self, attribute: Attribute, level: u8) -> i32 {
        let gained = i32::from(level.clamp(1, LEVEL_CAP)) - 1;
        self.attributes
            .get(&attribute)
            .map_or(0, |[first, each]| (first.0 + each.0 * gained) / 1_000)
    }
}

impl Shelves {
    pub fn class(&self, class: Class) -> Option<&ClassSheet> {
        self.classes.find(class.key()).map(|id| &self.classes[id])
    }

    /// A character of this class and level, with nothing added. `None` if the pack lacks the class.
    pub fn loadout(&self, class: Class, level: u8) -> Option<Loadout> {
        let (sheet, level) = (self.class(class)?, level.clamp(1, LEVEL_CAP));
        let attribute = |attribute| sheet.attribute(attribute, level);
        let mut stats = Stats::default()
            .with(Stat::Health, attribute(Attribute::Stamina) * HEALTH_PER_STAMINA)
            .with(Stat::Power, attribute(sheet.power_from))
            .with(
                Stat::Critical,
                BASE_CRITICAL + 3 * attribute(Attribute::Finesse) / (i32::from(level) + 4),
            );
        for (&stat, &points) in &sheet.stats {
            stats[stat] += i32::from(points);
        }
        let reservoir = |&pool: &PoolId| {
            let (rules, intellect) = (&self.pools[pool], attribute(Attribute::Intellect));
            let spirit =
                rules.regeneration_per_spirit.0.saturating_mul(attribute(Attribute::Spirit));
            let steady = rules
                .regeneration_per_intellect
                .0
                .saturating_mul(intellect)
                .saturating_add(rules.regeneration.0);
            let size = i32::from(rules.size) + i32::from(rules.size_per_intellect) * intellect;
            Reservoir {
                pool,
                size: size.try_into().unwrap_or(u16::MAX),
                regeneration: Thousandths(steady.saturating_add(spirit)),
                spirit: Thousandths(spirit),
            }
        };
        let ranked = sheet.abilities.iter().map(|&id| (id, self.abilities[id].rank_at(level)));
        Some(Loadout {
            class,
            level,
            stats,
            pools: sheet.pools.iter().map(reservoir).collect(),
            has_runes: sheet.has_runes,
            attack: sheet.attack,
            passives: sheet.passives.clone(),
            abilities: ranked.filter(|&(_, rank)| rank > 0).collect(),
        })
    }
}
