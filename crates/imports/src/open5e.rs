//! The files of an Open5e v2 folder: lists of rows, each with a `model`, a `pk` and `fields`.

use std::collections::{BTreeMap, BTreeSet};

use api::Refusal;
use serde_json::Value;
use table::{Ability, ActionCost, Note, Power, Sheet, Size, Skill};
use terms::Keyword;

use crate::{
    actions,
    values::{Warnings, cut, get, number, read_json, text},
};

const LEGENDARY_ACTIONS: u8 = 3;

#[derive(Debug, Default, PartialEq)]
pub struct Monsters {
    pub sheets: Vec<Sheet>,
    pub warnings: Vec<String>,
    /// Actions that the rules play whole, in part, and not at all.
    pub actions: [u32; 3],
    /// Traits that only show their text.
    pub traits: u32,
}

impl Monsters {
    pub fn summary(&self) -> String {
        let (count, [whole, part, none], traits) = (self.sheets.len(), self.actions, self.traits);
        format!(
            "{count} monster{}. Of their actions, {whole} are automated, {part} are automated in part, and {none} only show their text, as do {traits} traits.",
            if count == 1 { "" } else { "s" }
        )
    }
}

/// Each file is its name and its text. Rows are told apart by their `model`, whatever file they are in.
pub fn monsters(files: &[(&str, &str)]) -> Result<Monsters, Refusal> {
    let mut rows = Vec::new();
    for (name, written) in files {
        let name = cut(name, 80);
        match read_json(written, &name, "files")? {
            Value::Array(all)
                if all
                    .iter()
                    .all(|it| get(it, "fields").is_object() && get(it, "model").is_string()) =>
            {
                rows.extend(all)
            }
            _ => {
                return Err(Refusal::invalid(
                    "files",
                    format!(
                        "{name} is not an Open5e v2 file: a list of rows with `model`, `pk` and `fields`."
                    ),
                ));
            }
        }
    }
    let of = |model: &'static str| {
        rows.iter().filter(move |it| text(get(it, "model")).to_lowercase().ends_with(model))
    };
    let by_parent = |model| {
        let mut all = BTreeMap::<String, Vec<&Value>>::new();
        of(model)
            .map(|it| get(it, "fields"))
            .for_each(|it| all.entry(text(get(it, "parent"))).or_default().push(it));
        all
    };
    let (mut deeds, mut traits) = (by_parent(".creatureaction"), by_parent(".creaturetrait"));
    let (mut read, mut warnings, mut names) =
        (Monsters::default(), Warnings::default(), BTreeSet::new());
    if deeds.is_empty() {
        warnings.add("There is no CreatureAction.json among the files, so these monsters have only an unarmed strike.");
    }
    for row in of(".creature") {
        let (key, fields) = (text(get(row, "pk")), get(row, "fields"));
        let (own_deeds, own_traits) =
            (deeds.remove(&key).unwrap_or_default(), traits.remove(&key).unwrap_or_default());
        warnings.subject = format!(
            "{}: ",
            cut(&Some(text(get(fields, "name"))).filter(|it| !it.is_empty()).unwrap_or(key), 60)
        );
        let mut sheet = body(fields, &mut warnings);
        if sheet.name.is_empty() || !names.insert(sheet.name.to_lowercase()) {
            warnings.add("It is left out, since it has no name, or that of an earlier one.");
            continue;
        }
        add_traits(&mut sheet, &own_traits, &mut warnings);
        add_actions(&mut sheet, own_deeds, &mut read.actions, &mut warnings);
        match sheet.check() {
            Ok(()) => {
                read.traits += sheet.traits.iter().filter(|it| !it.is_automated()).count() as u32;
                read.sheets.push(sheet);
            }
            Err(refusal) => warnings.add(format!("It is left out. {}", refusal.message)),
        }
    }
    warnings.subject.clear();
    let orphans: usize = deeds.values().chain(traits.values()).map(Vec::len).sum();
    if read.sheets.is_empty() {
        let cause = warnings
            .all
            .iter()
            .find(|it| it.contains("left out"))
            .map_or("Include Creature.json.", String::as_str);
        return Err(Refusal::invalid(
            "files",
            format!("There is no creature in those files that can be used. {cause}"),
        ));
    } else if orphans > 0 {
        warnings.add(format!(
            "{orphans} actions or traits belong to no creature in the files, and are left out."
        ));
    }
    Ok(Monsters { warnings: warnings.all, ..read })
}

fn keywords<K: Keyword>(fields: &Value, key: &str, warnings: &mut Warnings) -> Vec<K> {
    let written = get(fields, key)
        .as_array()
        .map_or_else(|| vec![text(get(fields, key))], |all| all.iter().map(text).collect());
    let known = |word: &String| {
        K::from_key(word).or_else(|| {
            (warnings.add(format!("“{}” in {key} is not automated.", cut(word, 40))), None).1
        })
    };
    written.iter().filter(|it| !it.is_empty()).filter_map(known).collect()
}

fn bonuses<K: Keyword + Ord>(
    fields: &Value,
    prefix: &str,
    warnings: &mut Warnings,
) -> BTreeMap<K, i8> {
    let written =
        K::ALL.iter().map(|&it| (it, text(get(fields, &format!("{prefix}{}", it.key())))));
    written
        .filter(|it| !it.1.is_empty())
        .map(|(key, it)| (key, warnings.whole(key.label(), &it, Sheet::BONUSES, 0) as i8))
        .collect()
}

fn body(fields: &Value, warnings: &mut Warnings) -> Sheet {
    let field = |key: &str| text(get(fields, key));
    let rating = ["challenge_rating", "challenge_rating_decimal"]
        .map(field)
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    let challenge = match number(&rating).map(|it| (it * 8.0).round() as i32) {
        _ if rating.contains('/') && table::challenge_in_eighths(&rating).is_some() => rating,
        Some(eighths @ (1 | 2 | 4)) => format!("1/{}", 8 / eighths),
        _ => warnings.whole("Its challenge", &rating, 0..=30, 0).to_string(),
    };
    let pace = |key| number(&field(key)).unwrap_or(0.0) as i32;
    let (way, fastest) = ["walk", "fly", "swim"]
        .into_iter()
        .rev()
        .map(|it| (it, pace(it)))
        .max_by_key(|it| it.1)
        .unwrap_or_default();
    let way = if pace("walk") <= 10 || way == "fly" { way } else { "walk" };
    if way != "walk" {
        warnings.add(format!(
            "The table has one speed, so it has that at which it can {way}: {fastest} ft."
        ));
    }
    let size = Size::from_key(&field("size")).unwrap_or_else(|| {
        (warnings.add("Its size is not known, so it is Medium."), Size::Medium).1
    });
    let score = |it: &Ability| {
        warnings.whole(
            it.label(),
            &field(&format!("ability_score_{}", it.key())),
            Sheet::SCORES,
            10,
        ) as u8
    };
    let abilities = Vec::from_iter(Ability::ALL.iter().map(score)).try_into().unwrap_or([10; 6]);
    Sheet {
        name: warnings.words("Its name", &field("name"), Sheet::NAME_CHARACTERS),
        kind: warnings.words("Its type", &field("type"), Sheet::NAME_CHARACTERS),
        size,
        abilities,
        proficiency: (2 + table::challenge_in_eighths(&challenge).unwrap_or(0).saturating_sub(8)
            / 32) as i8,
        challenge,
        armor_class: warnings.whole(
            "Its armour class",
            &field("armor_class"),
            Sheet::ARMOR_CLASSES,
            10,
        ) as u8,
        hit_points: warnings.whole(
            "Its hit point maximum",
            &field("hit_points"),
            Sheet::HIT_POINTS,
            1,
        ) as u16,
        speed: warnings.whole("Its speed", &field(way), Sheet::SPEEDS, 30) as u16,
        saves: bonuses(fields, "saving_throw_", warnings),
        skills: bonuses::<Skill>(fields, "skill_bonus_", warnings),
        resistances: keywords(fields, "damage_resistances", warnings),
        immunities: keywords(fields, "damage_immunities", warnings),
        vulnerabilities: keywords(fields, "damage_vulnerabilities", warnings),
        yields_to_magic: ["nonmagical_attack_resistance", "nonmagical_attack_immunity"]
            .iter()
            .any(|it| field(it).eq_ignore_ascii_case("true")),
        condition_immunities: keywords(fields, "condition_immunities", warnings),
        ..Sheet::default()
    }
}

fn note(row: &Value, warnings: &mut Warnings) -> Note {
    let name = warnings.words("A name", &text(get(row, "name")), Sheet::NAME_CHARACTERS);
    Note { text: warnings.words(&name, &text(get(row, "desc")), Sheet::TEXT_CHARACTERS), name }
}

fn add_traits(sheet: &mut Sheet, rows: &[&Value], warnings: &mut Warnings) {
    sheet.traits = rows.iter().map(|it| note(it, warnings)).collect();
}

fn add_actions(
    sheet: &mut Sheet,
    mut rows: Vec<&Value>,
    counts: &mut [u32; 3],
    warnings: &mut Warnings,
) {
    let cost = |row: &Value| match &*text(get(row, "action_type")).to_lowercase() {
        "legendary_action" => ActionCost::Legendary,
        "reaction" => ActionCost::Reaction,
        "bonus_action" => ActionCost::Bonus,
        _ => ActionCost::Action,
    };
    let whole = |row: &Value, key: &str| number(&text(get(row, key))).map(|it| it as u8);
    rows.sort_by_key(|row| (cost(row), whole(row, "order_in_statblock")));
    let (has_magic_weapons, mut multiattack) =
        (sheet.traits.iter().any(|it| it.name.ends_with(" Weapons")), None);
    for row in rows {
        let Note { mut name, text: words } = note(row, warnings);
        if name.to_lowercase().starts_with("multiattack") {
            multiattack.get_or_insert(words);
            continue;
        } else if sheet.powers.iter().any(|it| it.name.eq_ignore_ascii_case(&name)) {
            name = format!("{} ({})", cut(&name, 36), cost(row).label().to_lowercase());
        }
        let mut power = Power { name, text: words, ..Power::default() };
        let mut says_more = actions::read(&mut power, warnings);
        if let Some(lender) =
            actions::borrowed(&power.text, &sheet.powers).filter(|_| !power.is_automated())
        {
            (power, says_more) =
                (Power { name: power.name, text: power.text, ..lender.clone() }, false);
        }
        let (uses, limit) = (text(get(row, "uses_type")).to_lowercase(), whole(row, "uses_param"));
        power.recharge = (uses == "recharge_on_roll").then(|| limit.unwrap_or(6).clamp(2, 6));
        power.per_day =
            matches!(&*uses, "per_day" | "recharge_after_rest").then(|| limit.unwrap_or(1).max(1));
        (power.cost, power.legendary_cost) = (
            cost(row),
            whole(row, "legendary_action_cost").unwrap_or(1).clamp(1, LEGENDARY_ACTIONS),
        );
        if power.name.contains("Breath") && power.recharge.or(power.per_day).is_none() {
            power.recharge = Some(5);
            warnings.add(format!(
                "The files put no limit on {}, so it recharges on 5 or 6.",
                power.name
            ));
        }
        power.magical |= has_magic_weapons && power.attack.is_some();
        counts[if power.is_automated() { usize::from(says_more) } else { 2 }] += 1;
        sheet.powers.push(power);
    }
    if let Some(words) = multiattack {
        let before = warnings.all.len();
        actions::read_multiattack(sheet, &words, warnings);
        counts[usize::from(warnings.all.len() > before)] += 1;
    }
    if sheet.powers.iter().any(|it| it.cost == ActionCost::Legendary) {
        sheet.legendary_actions = LEGENDARY_ACTIONS;
        warnings.add(format!(
            "The files do not say how many legendary actions it has, so it has {LEGENDARY_ACTIONS}."
        ));
    }
}
