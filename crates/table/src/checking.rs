//! What a sheet must be before it is stored or played.

use std::{collections::BTreeSet, ops::RangeInclusive};

use api::Refusal;

use crate::{LIBRARY, Power, Sheet, challenge_in_eighths};

type Checked = Result<(), Refusal>;

impl Sheet {
    pub const NAME_CHARACTERS: usize = 60;
    pub const TEXT_CHARACTERS: usize = 4_000;
    /// Of powers, of traits and of spells.
    pub const MOST_ENTRIES: usize = 40;
    pub const SCORES: RangeInclusive<i32> = 1..=30;
    pub const LEVELS: RangeInclusive<i32> = 0..=20;
    pub const ARMOR_CLASSES: RangeInclusive<i32> = 1..=40;
    pub const HIT_POINTS: RangeInclusive<i32> = 1..=9_999;
    pub const SPEEDS: RangeInclusive<i32> = 0..=200;
    pub const BONUSES: RangeInclusive<i32> = -20..=40;
    pub const FEET: RangeInclusive<i32> = 0..=5_280;

    /// A refusal's field starts with `sheet`.
    pub fn check(&self) -> Checked {
        line("name", &self.name, 1)?;
        line("kind", &self.kind, 0)?;
        for (index, &score) in self.abilities.iter().enumerate() {
            within(&format!("abilities[{index}]"), score, Self::SCORES)?;
        }
        within("level", self.level, Self::LEVELS)?;
        within("armor_class", self.armor_class, Self::ARMOR_CLASSES)?;
        within("hit_points", self.hit_points, Self::HIT_POINTS)?;
        within("hit_die", self.hit_die, 4..=20)?;
        within("speed", self.speed, Self::SPEEDS)?;
        within("proficiency", self.proficiency, 0..=12)?;
        within("initiative", self.initiative.unwrap_or(0), Self::BONUSES)?;
        within("attacks", self.attacks, 1..=8)?;
        within("legendary_actions", self.legendary_actions, 0..=5)?;
        require(
            challenge_in_eighths(&self.challenge).is_some(),
            "challenge",
            "must be 0, 1/8, 1/4, 1/2, or from 1 to 30",
        )?;
        require(
            self.slots.len() <= 9 && self.slots.iter().all(|&it| it <= 9),
            "slots",
            "must be at most nine numbers up to 9",
        )?;
        let lists =
            [self.powers.len(), self.traits.len(), self.spells.len(), self.multiattack.len()];
        for (field, length) in ["powers", "traits", "spells", "multiattack"].into_iter().zip(lists)
        {
            require(
                length <= Self::MOST_ENTRIES,
                field,
                &format!("may have at most {} entries", Self::MOST_ENTRIES),
            )?;
        }
        for name in &self.spells {
            let words = format!(
                "has no spell called {}",
                String::from_iter(name.chars().take(Self::NAME_CHARACTERS))
            );
            require(LIBRARY.spell(name).is_some(), "spells", &words)?;
        }
        let is_power =
            |name: &String| self.powers.iter().any(|it| it.name.eq_ignore_ascii_case(name));
        require(
            self.multiattack.iter().all(is_power),
            "multiattack",
            "may name only the sheet's own powers",
        )?;
        for (index, note) in self.traits.iter().enumerate() {
            line(&format!("traits[{index}].name"), &note.name, 1)?;
            prose(&format!("traits[{index}].text"), &note.text)?;
        }
        let mut names = BTreeSet::new();
        for (index, power) in self.powers.iter().enumerate() {
            let field = |name: &str| format!("powers[{index}].{name}");
            require(names.insert(power.name.to_lowercase()), &field("name"), "is used twice")?;
            power.check(field)?;
        }
        Ok(())
    }
}

impl Power {
    pub(crate) fn check(&self, field: impl Fn(&str) -> String) -> Checked {
        line(&field("name"), &self.name, 1)?;
        prose(&field("text"), &self.text)?;
        let area = self.area.map_or(0, |it| it.feet);
        for (name, feet) in [
            ("reach", self.reach),
            ("range", self.range),
            ("long_range", self.long_range),
            ("area", area),
        ] {
            within(&field(name), feet, Sheet::FEET)?;
        }
        within(&field("attack"), self.attack.unwrap_or(0), Sheet::BONUSES)?;
        within(&field("targets"), self.targets, 1..=12)?;
        within(&field("legendary_cost"), self.legendary_cost, 1..=5)?;
        within(&field("recharge"), self.recharge.unwrap_or(6), 2..=6)?;
        within(&field("level"), self.level.unwrap_or(0), 0..=9)?;
        within(&field("extra_dice"), self.extra_dice, 0..=4)?;
        within(&field("extra_targets"), self.extra_targets, 0..=4)?;
        let parts = self.damage.len() + self.save.as_ref().map_or(0, |it| it.damage.len());
        require(parts <= 6, &field("damage"), "may have at most 6 parts")?;
        let is_aimed = self.farthest() > 0 || self.area.is_some() || !self.is_harmful();
        require(
            is_aimed,
            &field("reach"),
            "or a range or an area is needed by a power that does harm",
        )
    }
}

fn require(holds: bool, field: &str, words: &str) -> Checked {
    holds
        .then_some(())
        .ok_or_else(|| Refusal::invalid(&format!("sheet.{field}"), format!("`{field}` {words}.")))
}

fn within(field: &str, value: impl Into<i32>, range: RangeInclusive<i32>) -> Checked {
    require(
        range.contains(&value.into()),
        field,
        &format!("must be from {} to {}", range.start(), range.end()),
    )
}

fn line(field: &str, text: &str, least: usize) -> Checked {
    let fits =
        text.trim().chars().count() >= least && text.chars().count() <= Sheet::NAME_CHARACTERS;
    require(
        fits && !text.contains(char::is_control),
        field,
        &format!("must be one line of {least} to {} characters", Sheet::NAME_CHARACTERS),
    )
}

fn prose(field: &str, text: &str) -> Checked {
    require(
        text.chars().count() <= Sheet::TEXT_CHARACTERS,
        field,
        &format!("may have at most {} characters", Sheet::TEXT_CHARACTERS),
    )
}
