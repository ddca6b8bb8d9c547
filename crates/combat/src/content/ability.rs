//! What can be cast, and what it takes.

use serde::{Deserialize, Serialize};
use terms::School;

use super::{
    Effect, GroupId, PoolId,
    defaults::{count, metres},
};
use crate::{Length, Thousandths, Ticks};

terms::keywords! {
    #[derive(Default)]
    pub enum Targeting {
        #[default]
        Hostile = "hostile", "an enemy";
        Friendly = "friendly", "a friend";
        /// Harmful effects land on a foe, and helpful ones on a friend.
        Either = "either", "a friend or an enemy";
        Oneself = "self", "yourself";
        Fallen = "fallen", "a fallen friend";
    }

    pub enum Rune {
        Bone = "bone", "Bone";
        Salt = "salt", "Salt";
        Ash = "ash", "Ash";
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    #[default]
    Unit,
    /// Around the user, who needs no target.
    Burst(Length),
    /// Around the target.
    Circle {
        radius: Length,
        #[serde(default)]
        spares_target: bool,
        /// Everyone in it takes an equal share.
        #[serde(default)]
        splits: bool,
    },
    /// 90° wide and as long as the ability's range, towards where the target stood at the start.
    Cone,
    Chain {
        #[serde(default = "count::<3>")]
        targets: u8,
        #[serde(default = "metres::<12>")]
        jump: Length,
        /// Percent lost at each jump.
        #[serde(default)]
        falloff: u8,
    },
    /// It acts after `warning`, and again each `every` while it `lasts`, on whoever is in it then.
    Ground {
        #[serde(default = "metres::<8>")]
        radius: Length,
        #[serde(default)]
        warning: Ticks,
        #[serde(default)]
        lasts: Ticks,
        #[serde(default)]
        every: Ticks,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    pub lasts: Ticks,
    pub pulses: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedCooldown {
    pub group: GroupId,
    pub cooldown: Ticks,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cost {
    pub pool: Option<PoolId>,
    pub amount: u16,
    /// Of the pool's size.
    pub percent: Thousandths,
    /// Percent of maximum health. It never kills.
    pub health: u8,
    pub runes: Vec<Rune>,
    /// It needs combo points on its target, and spends them all.
    pub combo: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub school: School,
    /// The level at which each rank is learned.
    pub ranks: Vec<u8>,
    /// Percent that each rank after the first adds.
    pub rank_bonus: u8,
    pub target: Targeting,
    pub shape: Shape,
    pub range: Length,
    pub least_range: Length,
    pub cast: Ticks,
    pub channel: Option<Channel>,
    pub cooldown: Ticks,
    pub shares: Option<SharedCooldown>,
    /// It neither starts nor waits for the global cooldown.
    pub off_global: bool,
    pub while_moving: bool,
    /// It can be used while stunned, feared, asleep or silenced.
    pub while_controlled: bool,
    pub uninterruptible: bool,
    pub out_of_combat: bool,
    pub from_behind: bool,
    pub from_stealth: bool,
    /// The target must be at or under this percentage of its health.
    pub below_health: Option<u8>,
    pub cost: Cost,
    /// On everyone whom it reaches.
    pub effects: Vec<Effect>,
    /// Once, on the user.
    pub on_self: Vec<Effect>,
}

impl Default for Ability {
    fn default() -> Self {
        Self {
            name: String::new(),
            school: School::Physical,
            ranks: vec![1],
            rank_bonus: 5,
            target: Targeting::Hostile,
            shape: Shape::Unit,
            range: Self::MELEE,
            least_range: Length(0),
            cast: Ticks::ZERO,
            channel: None,
            cooldown: Ticks::ZERO,
            shares: None,
            off_global: false,
            while_moving: false,
            while_controlled: false,
            uninterruptible: false,
            out_of_combat: false,
            from_behind: false,
            from_stealth: false,
            below_health: None,
            cost: Cost::default(),
            effects: Vec::new(),
            on_self: Vec::new(),
        }
    }
}

impl Ability {
    pub const MELEE: Length = Length::metres(5);

    /// 0 if it is not yet learned.
    pub fn rank_at(&self, level: u8) -> u8 {
        self.ranks.iter().filter(|&&learned| learned <= level).count() as u8
    }

    /// The percentage of its user's power that it works with.
    pub fn strength_at(&self, rank: u8) -> i32 {
        100 + i32::from(rank.saturating_sub(1)) * i32::from(self.rank_bonus)
    }

    pub fn is_instant(&self) -> bool {
        self.cast == Ticks::ZERO && self.channel.is_none()
    }

    /// Whether it is aimed at someone other than its user.
    pub fn needs_target(&self) -> bool {
        self.target != Targeting::Oneself
            && !matches!(self.shape, Shape::Burst(_) | Shape::Ground { .. })
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().chain(&self.on_self)
    }
}
