//! What a creature is and can do. It is stored as JSON, so a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Ability, ActionCost, AreaShape, Condition, DamageType, Dice, Size, Skill};

macro_rules! parts {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $item
    )+};
}

parts! {
    #[serde(default)]
    pub struct Sheet {
        pub name: String,
        /// Such as "elf ranger" or "undead".
        pub kind: String,
        pub size: Size,
        /// A monster has 0, and dies without death saves.
        pub level: u8,
        /// A monster's: `0`, `1/8`, `1/4`, `1/2`, or 1 to 30.
        pub challenge: String,
        /// From Strength to Charisma.
        pub abilities: [u8; 6],
        pub proficiency: i8,
        pub armor_class: u8,
        pub hit_points: u16,
        pub hit_die: u8,
        /// Feet.
        pub speed: u16,
        /// Dexterity's modifier if left out.
        pub initiative: Option<i8>,
        /// Whole bonuses, as are the next. The rest are their ability's modifier.
        pub saves: BTreeMap<Ability, i8>,
        pub skills: BTreeMap<Skill, i8>,
        pub resistances: Vec<DamageType>,
        pub immunities: Vec<DamageType>,
        pub vulnerabilities: Vec<DamageType>,
        /// Magic overcomes its resistance or immunity to bludgeoning, piercing and slashing.
        pub yields_to_magic: bool,
        pub condition_immunities: Vec<Condition>,
        /// How many the Attack action gives.
        pub attacks: u8,
        /// In place of `attacks`: the names of the powers that one action gives.
        pub multiattack: Vec<String>,
        pub powers: Vec<Power>,
        pub legendary_actions: u8,
        /// By name.
        pub spells: Vec<String>,
        pub casting: Ability,
        /// From the first level up.
        pub slots: Vec<u8>,
        pub traits: Vec<Note>,
    }

    /// A weapon, a spell, or a monster's action. One with no effect only shows its text.
    #[serde(default)]
    pub struct Power {
        pub name: String,
        pub text: String,
        pub cost: ActionCost,
        /// How many legendary actions it takes.
        pub legendary_cost: u8,
        /// Feet, as are the next two. With neither reach nor range, it is for its user.
        pub reach: u16,
        pub range: u16,
        pub long_range: u16,
        pub area: Option<Area>,
        /// An area leaves its user's side alone.
        pub spares_allies: bool,
        pub targets: u8,
        /// One target may be named several times.
        pub repeats: bool,
        /// The bonus to hit. A spell has 0, and its caster's is added.
        pub attack: Option<i8>,
        pub damage: Vec<Damage>,
        /// Its modifier is added to the first damage, or to healing.
        pub ability: Option<Ability>,
        pub light: bool,
        pub magical: bool,
        /// After a hit, or with no attack, at once.
        pub save: Option<SavingThrow>,
        pub healing: Option<Dice>,
        pub temporary: Option<Dice>,
        /// On a failed save if there is one, and otherwise on a hit.
        pub condition: Option<Condition>,
        /// How long the condition lasts, in its bearer's turns.
        pub rounds: Option<u16>,
        /// A hit grapples, and this is the check to escape.
        pub escape_dc: Option<u8>,
        pub cures: Vec<Condition>,
        /// The least on a d6 that brings it back, at the start of each turn.
        pub recharge: Option<u8>,
        pub per_day: Option<u8>,
        /// A spell's, from 0.
        pub level: Option<u8>,
        pub concentration: bool,
        /// For each level of slot above its own, as is the next.
        pub extra_dice: u8,
        pub extra_targets: u8,
    }

    pub struct Damage {
        pub dice: Dice,
        pub kind: DamageType,
    }

    pub struct SavingThrow {
        pub ability: Ability,
        /// A spell has 0, and its caster's is used.
        #[serde(default)]
        pub dc: u8,
        /// On a failure.
        #[serde(default)]
        pub damage: Vec<Damage>,
        /// A success takes half of it.
        #[serde(default)]
        pub half: bool,
        /// At the end of each of the target's turns, to end the condition.
        #[serde(default)]
        pub repeats: bool,
    }

    #[derive(Copy)]
    pub struct Area {
        pub shape: AreaShape,
        pub feet: u16,
    }

    pub struct Note {
        pub name: String,
        #[serde(default)]
        pub text: String,
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            name: String::new(),
            kind: String::new(),
            size: Size::Medium,
            level: 0,
            challenge: "0".to_owned(),
            abilities: [10; 6],
            proficiency: 2,
            armor_class: 10,
            hit_points: 1,
            hit_die: 8,
            speed: 30,
            initiative: None,
            saves: BTreeMap::new(),
            skills: BTreeMap::new(),
            resistances: Vec::new(),
            immunities: Vec::new(),
            vulnerabilities: Vec::new(),
            yields_to_magic: false,
            condition_immunities: Vec::new(),
            attacks: 1,
            multiattack: Vec::new(),
            powers: Vec::new(),
            legendary_actions: 0,
            spells: Vec::new(),
            casting: Ability::Intelligence,
            slots: Vec::new(),
            traits: Vec::new(),
        }
    }
}

impl Default for Power {
    fn default() -> Self {
        Self {
            name: String::new(),
            text: String::new(),
            cost: ActionCost::Action,
            legendary_cost: 1,
            reach: 0,
            range: 0,
            long_range: 0,
            area: None,
            spares_allies: false,
            targets: 1,
            repeats: false,
            attack: None,
            damage: Vec::new(),
            ability: None,
            light: false,
            magical: false,
            save: None,
            healing: None,
            temporary: None,
            condition: None,
            rounds: None,
            escape_dc: None,
            cures: Vec::new(),
            recharge: None,
            per_day: None,
            level: None,
            concentration: false,
            extra_dice: 0,
            extra_targets: 0,
        }
    }
}

/// The traits that the rules act on. Any other only shows its text.
pub(crate) const PACK_TACTICS: &str = "Pack Tactics";
pub(crate) const MAGIC_RESISTANCE: &str = "Magic Resistance";

impl Sheet {
    pub fn modifier(&self, ability: Ability) -> i32 {
        (i32::from(self.abilities[ability as usize]) - 10).div_euclid(2)
    }

    pub(crate) fn save_bonus(&self, ability: Ability) -> i32 {
        self.saves.get(&ability).map_or(self.modifier(ability), |&it| it.into())
    }

    pub(crate) fn skill_bonus(&self, skill: Skill) -> i32 {
        self.skills.get(&skill).map_or(self.modifier(skill.ability()), |&it| it.into())
    }

    pub(crate) fn has_trait(&self, name: &str) -> bool {
        self.traits.iter().any(|it| it.name.eq_ignore_ascii_case(name))
    }

    /// Its own, the unarmed strike that everyone has, and its spells as it casts them.
    pub fn all_powers(&self) -> Vec<Power> {
        let strength = self.modifier(Ability::Strength);
        let unarmed = Power {
            name: "Unarmed Strike".to_owned(),
            reach: 5,
            attack: Some((strength + i32::from(self.proficiency)) as i8),
            damage: vec![Damage {
                dice: Dice::default().plus((1 + strength).max(1)),
                kind: DamageType::Bludgeoning,
            }],
            ..Power::default()
        };
        let spells = self
            .spells
            .iter()
            .filter_map(|name| crate::LIBRARY.spell(name))
            .map(|spell| self.as_cast(spell));
        self.powers.iter().cloned().chain([unarmed]).chain(spells).collect()
    }

    fn as_cast(&self, spell: &Power) -> Power {
        let bonus = self.modifier(self.casting) + i32::from(self.proficiency);
        let mut spell = Power {
            attack: spell.attack.map(|_| bonus as i8),
            ability: spell.ability.map(|_| self.casting),
            magical: true,
            ..spell.clone()
        };
        spell.save.iter_mut().for_each(|save| save.dc = (8 + bonus).max(1) as u8);
        if spell.level == Some(0) {
            spell.add_dice([5, 11, 17].into_iter().filter(|&at| self.level >= at).count() as i32);
        }
        spell
    }
}

impl Note {
    pub fn is_automated(&self) -> bool {
        [PACK_TACTICS, MAGIC_RESISTANCE].iter().any(|it| it.eq_ignore_ascii_case(&self.name))
    }
}

impl Power {
    pub fn is_automated(&self) -> bool {
        self.is_harmful()
            || self.healing.is_some()
            || self.temporary.is_some()
            || self.condition.is_some()
            || !self.cures.is_empty()
    }

    pub fn is_harmful(&self) -> bool {
        let boons = [Condition::Blessed, Condition::Shielded, Condition::Invisible];
        self.attack.is_some()
            || self.save.is_some()
            || !self.damage.is_empty()
            || self.escape_dc.is_some()
            || self.condition.is_some_and(|it| !boons.contains(&it))
    }

    /// What the Attack action, an opportunity attack and the off hand can use.
    pub(crate) fn is_weapon(&self) -> bool {
        self.attack.is_some() && self.level.is_none() && self.cost == ActionCost::Action
    }

    pub(crate) fn farthest(&self) -> u16 {
        self.reach.max(self.range).max(self.long_range)
    }

    pub(crate) fn mean_damage(&self) -> i32 {
        self.damage
            .iter()
            .chain(self.save.iter().flat_map(|it| &it.damage))
            .map(|it| it.dice.mean())
            .sum()
    }

    pub(crate) fn add_dice(&mut self, count: i32) {
        let damage =
            self.damage.iter_mut().chain(self.save.iter_mut().flat_map(|it| &mut it.damage));
        let first =
            damage.map(|it| &mut it.dice).chain(&mut self.healing).find(|dice| dice.count() > 0);
        first.into_iter().for_each(|dice| *dice = dice.clone().with_more(count));
    }
}
