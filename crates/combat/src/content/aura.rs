//! What stays on an actor for a while.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use terms::School;

use super::{AbilityId, Amount, Effect, GroupId, Stat, defaults::count};
use crate::Ticks;

terms::keywords! {
    pub enum Control {
        Stun = "stun", "stun";
        Root = "root", "root";
        Fear = "fear", "fear";
        Sleep = "sleep", "sleep";
        Silence = "silence", "silence";
        Slow = "slow", "slow";
    }

    pub enum DispelKind {
        Magic = "magic", "magic";
        Curse = "curse", "curse";
        Poison = "poison", "poison";
        Disease = "disease", "disease";
    }

    /// What sets off a proc. Hits and heals are direct ones; a pulse is periodic.
    pub enum Occasion {
        Hit = "hit", "a hit";
        Critical = "critical", "a critical";
        Struck = "struck", "being struck";
        Heal = "heal", "a heal";
        Pulse = "pulse", "a periodic effect";
        Cast = "cast", "a cast";
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Periodic {
    pub every: Ticks,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proc {
    pub on: Occasion,
    #[serde(default = "count::<100>")]
    pub chance: u8,
    #[serde(default)]
    pub cooldown: Ticks,
    /// Without one, it only uses up a charge.
    pub trigger: Option<AbilityId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aura {
    pub name: String,
    /// Without it, the aura stays until something removes it.
    pub lasts: Option<Ticks>,
    pub harmful: bool,
    pub kind: Option<DispelKind>,
    /// Up to this many add up. Otherwise applying it again only refreshes it.
    pub stacks: u8,
    /// One for all sources, where there would be one for each.
    pub shared: bool,
    /// It replaces any other aura of this group.
    pub group: Option<GroupId>,
    /// It goes on the whole party, and ends if its source dies.
    pub party: bool,
    pub periodic: Option<Periodic>,
    /// When it runs out, but not when it is removed.
    pub on_expiry: Vec<Effect>,
    pub absorb: Option<Amount>,
    /// For each stack. Health and power change by a percentage, the rest by points.
    pub modifiers: BTreeMap<Stat, i16>,
    pub control: Option<Control>,
    pub immune_to: Vec<Control>,
    pub immune_schools: Vec<School>,
    /// Sends magic that is aimed at its holder alone back to the caster.
    pub reflects: bool,
    /// This percentage of the holder's damage goes to the aura's source.
    pub redirect: u8,
    pub stealth: bool,
    pub proc: Option<Proc>,
    /// How many procs or reflections it lasts for, if not 0.
    pub charges: u8,
}

impl Aura {
    /// All that it does by itself.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.periodic.iter().flat_map(|periodic| &periodic.effects).chain(&self.on_expiry)
    }

    pub fn modifier(&self, stat: Stat) -> i32 {
        self.modifiers.get(&stat).map_or(0, |&points| points.into())
    }
}
