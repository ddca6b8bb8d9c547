//! Enemies, pets and totems.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    AbilityId, AuraId, GroupId, Stat,
    defaults::{count, number},
};
use crate::{Length, Ticks};

terms::keywords! {
    /// Whom a creature aims a move at.
    #[derive(Default)]
    pub enum Victim {
        #[default]
        Target = "target", "its target";
        /// Anyone but its target, while there is anyone else.
        Random = "random", "anyone but its target";
        Farthest = "farthest", "whoever is farthest";
        Oneself = "self", "itself";
        Weakest = "weakest", "the most wounded of its side";
        Owner = "owner", "its master";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub ability: AbilityId,
    /// After the fight, or its phase, begins.
    #[serde(default)]
    pub first: Ticks,
    pub every: Ticks,
    #[serde(default)]
    pub at: Victim,
    /// It is used from this phase on. The first is 1.
    #[serde(default = "count::<1>")]
    pub phase: u8,
    #[serde(default)]
    pub heroic_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub name: String,
    /// It begins at this percentage of health.
    pub below: u8,
    pub trigger: Option<AbilityId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enrage {
    pub after: Ticks,
    pub aura: AuraId,
}

/// The one thing that a boss's fight is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    pub ability: AbilityId,
    pub advice: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    #[serde(default)]
    pub about: String,
    /// Percent of the dungeon's, or for a party's summon of its owner's.
    pub health: u16,
    /// Likewise.
    #[serde(default = "number::<100>")]
    pub power: i32,
    /// How far it reaches out from its centre. Ranges are measured to its edge.
    #[serde(default)]
    pub bulk: Length,
    #[serde(default)]
    pub stats: BTreeMap<Stat, i16>,
    pub attack: Option<AbilityId>,
    #[serde(default)]
    pub passives: Vec<AuraId>,
    /// The first that is due and can be used, is.
    #[serde(default)]
    pub moves: Vec<Move>,
    /// Summoning it dismisses its owner's others of this group.
    pub group: Option<GroupId>,
    /// Having one makes it a boss.
    pub signature: Option<Signature>,
    /// From the second on.
    #[serde(default)]
    pub phases: Vec<Phase>,
    pub enrage: Option<Enrage>,
}

impl Creature {
    pub fn is_boss(&self) -> bool {
        self.signature.is_some()
    }
}
