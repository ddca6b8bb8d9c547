//! What abilities and auras do.

use serde::{Deserialize, Serialize};

use super::{AbilityId, AuraId, Control, CreatureId, DispelKind, PoolId, defaults::count};
use crate::{Length, Ticks, units::narrow};

/// The sum of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Amount {
    /// Percent of the user's power.
    pub power: u16,
    /// Percent of the user's power, for each combo point spent.
    pub per_combo: u16,
    /// Percent of the target's maximum health.
    pub health: u8,
    pub flat: u16,
    /// It varies by up to this many percent either way.
    pub spread: u8,
}

impl Amount {
    pub fn of(self, power: i32, combo: u8, most_health: i32) -> i32 {
        let percent = i64::from(self.power) + i64::from(self.per_combo) * i64::from(combo);
        let parts = i64::from(power) * percent + i64::from(most_health) * i64::from(self.health);
        narrow(i64::from(self.flat) + parts / 100)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Damage(Amount),
    Heal(Amount),
    /// Brings the dead back with this percentage of their health.
    Raise(u8),
    Apply(AuraId),
    Remove(AuraId),
    /// Takes one harmful aura of these kinds from a friend, or one helpful one from a foe.
    Dispel(Vec<DispelKind>),
    Free(Vec<Control>),
    /// Ends a cast, and locks its school for this long.
    Interrupt(Ticks),
    Taunt(Ticks),
    /// Taunts enemies that are attacking the target.
    Rescue {
        #[serde(default = "count::<3>")]
        foes: u8,
        lasts: Ticks,
    },
    Threat(Amount),
    /// Takes this percentage off the target's threat with every enemy.
    Fade(u8),
    /// For this long, the user's threat goes to the target.
    LendThreat(Ticks),
    Restore {
        pool: PoolId,
        #[serde(default)]
        amount: u16,
        #[serde(default)]
        percent: u8,
    },
    /// Readies the spent runes that have longest to go.
    Runes {
        count: u8,
        #[serde(default)]
        wild: bool,
    },
    Combo(u8),
    /// Without `by`, it resets the cooldown.
    Shorten {
        ability: AbilityId,
        by: Option<Ticks>,
    },
    Summon {
        creature: CreatureId,
        #[serde(default = "count::<1>")]
        count: u8,
        /// Without it, the summon stays until it or its owner dies.
        lasts: Option<Ticks>,
        /// How far from the target it appears.
        #[serde(default)]
        distance: Length,
    },
    /// Takes the user to the target.
    Charge,
    /// Towards the aimed point, or straight ahead.
    Leap(Length),
    Knockback(Length),
    /// Brings the target to the user.
    Drag,
    Reveal,
    /// Uses another ability at once and for nothing.
    Trigger(AbilityId),
}
