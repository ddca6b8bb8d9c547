//! The sheet editor's fields. What they do not cover is kept as it was.

use api::views::{ControlField, FieldKind as Kind, SheetForm};
use terms::Keyword;

use crate::{Ability, ActionCost, AreaShape, Condition, DamageType, Size, Skill};

fn typed<const N: usize>(prefix: &str, all: [(&str, &str, Kind); N]) -> Vec<ControlField> {
    all.into_iter()
        .map(|(key, label, kind)| ControlField::typed(&format!("{prefix}{key}"), label, kind, ""))
        .collect()
}

fn optional<K: Keyword>(key: &str, label: &str) -> ControlField {
    let mut field = ControlField::any::<K>(&format!("sheet.powers.#.{key}"), label);
    field.options.insert(0, ["null".to_owned(), "None".to_owned()]);
    field
}

fn numbers<K: Keyword>(key: impl Fn(usize, K) -> String, suffix: &str) -> Vec<ControlField> {
    let field = |(index, &it): (usize, &K)| {
        ControlField::typed(&key(index, it), &format!("{}{suffix}", it.label()), Kind::Number, "")
    };
    K::ALL.iter().enumerate().map(field).collect()
}

pub fn sheet_form() -> SheetForm {
    let own = |all| typed("sheet.", all);
    let power = |key: &str, label: &str, kind| {
        ControlField::typed(&format!("sheet.powers.#.{key}"), label, kind, "")
    };
    let basics = [
        own([
            ("name", "Name", Kind::Text),
            ("kind", "Kind", Kind::Text),
            ("level", "Level (0 for a monster)", Kind::Number),
            ("challenge", "Challenge", Kind::Text),
        ]),
        vec![ControlField::any::<Size>("sheet.size", "Size")],
        own([
            ("armor_class", "Armour class", Kind::Number),
            ("hit_points", "Hit points", Kind::Number),
            ("speed", "Speed", Kind::Number),
            ("proficiency", "Proficiency bonus", Kind::Number),
        ]),
        numbers(|index, _: Ability| format!("sheet.abilities.{index}"), ""),
    ];
    let more = [
        own([
            ("initiative", "Initiative bonus", Kind::Number),
            ("hit_die", "Hit die", Kind::Number),
            ("attacks", "Attacks an action", Kind::Number),
            ("legendary_actions", "Legendary actions", Kind::Number),
        ]),
        vec![ControlField::any::<Ability>("sheet.casting", "Casts with")],
        own([
            ("spells", "Spells", Kind::Words),
            ("slots", "Slots, from level 1", Kind::Numbers),
            ("multiattack", "Multiattack", Kind::Words),
            ("resistances", "Resists", Kind::Words),
        ]),
        own([
            ("immunities", "Immune to", Kind::Words),
            ("vulnerabilities", "Vulnerable to", Kind::Words),
            ("condition_immunities", "Cannot be", Kind::Words),
            ("yields_to_magic", "Magic weapons overcome that", Kind::Flag),
        ]),
        numbers(|_, it: Ability| format!("sheet.saves.{}", it.key()), " save"),
        numbers(|_, it: Skill| format!("sheet.skills.{}", it.key()), ""),
    ];
    SheetForm {
        basics: basics.concat(),
        more: more.concat(),
        power: vec![
            power("name", "Its name", Kind::Text),
            ControlField::any::<ActionCost>("sheet.powers.#.cost", "Takes"),
            power("attack", "Bonus to hit", Kind::Number),
            power("reach", "Reach", Kind::Number),
            power("range", "Range", Kind::Number),
            power("long_range", "Long range", Kind::Number),
            power("damage.0.dice", "Damage", Kind::Text),
            optional::<DamageType>("damage.0.kind", "Damage type"),
            optional::<Ability>("ability", "Adds the modifier of"),
            power("damage.1.dice", "Extra damage", Kind::Text),
            optional::<DamageType>("damage.1.kind", "Extra damage type"),
            power("light", "Light", Kind::Flag),
            power("magical", "Magical", Kind::Flag),
            optional::<Ability>("save.ability", "Save"),
            power("save.dc", "Save DC", Kind::Number),
            power("save.damage.0.dice", "Damage on a failure", Kind::Text),
            optional::<DamageType>("save.damage.0.kind", "Its type"),
            power("save.half", "Half on a success", Kind::Flag),
            power("save.repeats", "Saves again each turn", Kind::Flag),
            optional::<AreaShape>("area.shape", "Area"),
            power("area.feet", "Its feet", Kind::Number),
            optional::<Condition>("condition", "Condition"),
            power("rounds", "For so many rounds", Kind::Number),
            power("healing", "Healing", Kind::Text),
            power("recharge", "Recharges on", Kind::Number),
            power("per_day", "Uses a day", Kind::Number),
            power("text", "Description", Kind::Prose),
        ],
        note: typed(
            "sheet.traits.#.",
            [("name", "Its name", Kind::Text), ("text", "Description", Kind::Prose)],
        ),
    }
}
