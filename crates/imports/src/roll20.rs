//! A Roll20 character, as browser extensions export it.

use std::collections::BTreeMap;

use api::Refusal;
use serde_json::Value;
use table::{Ability, Damage, DamageType, Dice, Power, Sheet};
use terms::Keyword;

use crate::values::{Warnings, cut, get, number, read_json, text};

const ATTACK: &str = "repeating_attack_";
/// No fifth-edition sheet has these.
const FOREIGN: [&str; 10] = [
    "bab",
    "cmd",
    "thac0",
    "fortitude",
    "reflex",
    "saving_throws_fortitude",
    "luck",
    "psyche",
    "essence",
    "base_attack_bonus",
];
const LIGHT: [&str; 7] =
    ["dagger", "shortsword", "scimitar", "handaxe", "light hammer", "sickle", "club"];
const HIT_DICE: [(&str, u8); 6] = [
    ("barbarian", 12),
    ("fighter", 10),
    ("paladin", 10),
    ("ranger", 10),
    ("sorcerer", 6),
    ("wizard", 6),
];

#[derive(Debug, PartialEq)]
pub struct Character {
    pub sheet: Sheet,
    pub warnings: Vec<String>,
}

impl Character {
    pub fn summary(&self) -> String {
        let Sheet { name, hit_points, armor_class, speed, powers, .. } = &self.sheet;
        let (about, attacks) = (self.sheet.about(), powers.len());
        format!(
            "{name} ({about}): {hit_points} hit points, armour class {armor_class}, speed {speed} ft. Attacks: {attacks}."
        )
    }
}

/// By name in lower case: `current` and `max` each time that it is given.
struct Attributes {
    all: BTreeMap<String, Vec<[String; 2]>>,
    /// Of attacks, in the file's order.
    rows: Vec<String>,
    warnings: Warnings,
}

fn refusal(words: &str) -> Refusal {
    Refusal::invalid("file", words)
}

pub fn character(file: &str) -> Result<Character, Refusal> {
    let file = read_json(file, "The file", "file")?;
    let version = number(&text(get(&file, "schema_version")));
    if text(get(&file, "type")).eq_ignore_ascii_case("handout") || get(&file, "handout").is_object()
    {
        return Err(refusal("That is a handout, not a character. Export the character."));
    } else if let Some(version) = version.filter(|it| ![1.0, 2.0, 3.0].contains(it)) {
        return Err(refusal(&format!(
            "Its `schema_version` is {version}, and only 1 to 3 are known."
        )));
    }
    let holder = Some(get(&file, "character")).filter(|it| it.is_object()).unwrap_or(&file);
    let list = get(holder, "attribs").as_array().ok_or_else(|| {
        refusal("That is not a Roll20 character: it has no list called `attribs`.")
    })?;
    let mut given = Attributes::of(list);
    if list.is_empty() {
        return Err(refusal(
            "That character has no attributes. Open its sheet in Roll20 once, and export it again.",
        ));
    } else if given.is_foreign() {
        return Err(refusal(
            "That sheet is from another game. Only fifth-edition sheets can be read.",
        ));
    }
    let mut sheet = given.body(&text(get(holder, "name")));
    for row in given.rows.clone() {
        let power = given.attack(&row, &sheet);
        match power {
            Some(it)
                if sheet.powers.len() == Sheet::MOST_ENTRIES
                    || sheet
                        .powers
                        .iter()
                        .any(|had| had.name.to_lowercase() == it.name.to_lowercase()) =>
            {
                given.warnings.add(format!(
                    "{} is left out, as a second of that name or one too many.",
                    it.name
                ));
            }
            other => sheet.powers.extend(other),
        }
    }
    sheet.check().map(|()| Character { sheet, warnings: given.warnings.all })
}

impl Attributes {
    fn of(list: &[Value]) -> Self {
        let (mut all, mut rows) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for entry in list {
            let name = text(get(entry, "name")).to_lowercase();
            let row = name
                .strip_suffix("atkname")
                .filter(|it| it.starts_with(ATTACK) && !all.contains_key(&name));
            rows.extend(row.map(str::to_owned));
            all.entry(name).or_default().push(["current", "max"].map(|key| text(get(entry, key))));
        }
        Self { all, rows, warnings: Warnings::default() }
    }

    fn is_foreign(&self) -> bool {
        let scores = Ability::ALL.iter().filter_map(|it| self.all.get(it.key()));
        let scores = Vec::from_iter(scores.map(|given| given.iter().find_map(|it| number(&it[0]))));
        let is_marked =
            FOREIGN.iter().any(|it| self.all.contains_key(*it)) && !self.all.contains_key("pb");
        let is_percentile = scores.iter().flatten().filter(|&&it| it > 30.0).count() >= 3;
        scores.len() < 4 || is_marked || is_percentile
    }

    /// The first that is a number, or else the first that is not blank. `part` is 0 for `current` and 1 for `max`.
    fn written(&mut self, name: &str, part: usize) -> String {
        let given = Vec::from_iter(
            self.all
                .get(name)
                .into_iter()
                .flatten()
                .map(|it| it[part].clone())
                .filter(|it| !it.is_empty()),
        );
        let taken = given
            .iter()
            .find(|it| number(it).is_some())
            .or(given.first())
            .cloned()
            .unwrap_or_default();
        if given.iter().any(|it| *it != taken) {
            self.warnings.add(format!(
                "`{}` is given {} times, and “{}” is taken.",
                cut(name, 60),
                given.len(),
                cut(&taken, 40)
            ));
        }
        taken
    }

    fn whole(
        &mut self,
        what: &str,
        name: &str,
        range: std::ops::RangeInclusive<i32>,
        fallback: i32,
    ) -> i32 {
        let written = self.written(name, 0);
        self.warnings.whole(what, &written, range, fallback)
    }

    /// The first, unless only the second is a number.
    fn or_else(&mut self, first: (&str, usize), second: (&str, usize), guess: &str) -> String {
        let written = self.written(first.0, first.1);
        let spare = Some(())
            .filter(|()| number(&written).is_none())
            .map(|()| self.written(second.0, second.1));
        spare
            .filter(|it| number(it).is_some())
            .inspect(|_| self.warnings.add(guess))
            .unwrap_or(written)
    }

    /// Those that the file has.
    fn bonuses<K: Keyword + Ord>(&mut self, suffix: &str) -> BTreeMap<K, i8> {
        let names = Vec::from_iter(K::ALL.iter().map(|&it| (it, format!("{}{suffix}", it.key()))));
        let mut read = |(key, name): (K, String)| {
            let written = Some(self.written(&name, 0)).filter(|it| number(it).is_some())?;
            Some((key, self.warnings.whole(key.label(), &written, Sheet::BONUSES, 0) as i8))
        };
        names.into_iter().filter_map(&mut read).collect()
    }

    fn body(&mut self, name: &str) -> Sheet {
        let name = Some(name.to_owned())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.written("character_name", 0));
        let mut name = self.warnings.words("The name", &name, Sheet::NAME_CHARACTERS);
        if name.is_empty() {
            "Nameless".clone_into(&mut name);
            self.warnings.add("The name is missing, so it is Nameless.");
        }
        let mut sheet = Sheet { name, ..Sheet::default() };
        for &ability in Ability::ALL {
            sheet.abilities[ability as usize] =
                self.whole(ability.label(), ability.key(), Sheet::SCORES, 10) as u8;
        }
        let level = self.or_else(
            ("level", 0),
            ("base_level", 0),
            "The level is missing, so it is that of the first class.",
        );
        let level = self.warnings.whole("The level", &level, 1..=20, 1);
        let health = self.or_else(
            ("hp", 1),
            ("hp", 0),
            "The hit point maximum is missing, so it is the current hit points.",
        );
        let (class, dexterity) = (self.written("class", 0), sheet.modifier(Ability::Dexterity));
        let kind = format!("{} {class}", self.written("race", 0));
        let hit_die = HIT_DICE
            .into_iter()
            .find(|it| class.to_lowercase().contains(it.0))
            .map_or(8, |it| it.1);
        let is_martial = level >= 5 && (hit_die > 8 || class.to_lowercase().contains("monk"));
        if is_martial {
            self.warnings.add("By its class and level, it is taken to make two attacks.");
        }
        let has_initiative =
            !self.all.get("initiative_bonus").into_iter().flatten().all(|it| it[0].is_empty());
        Sheet {
            kind: self.warnings.words("The race and class", &kind, Sheet::NAME_CHARACTERS),
            level: level as u8,
            hit_points: self.warnings.whole("The hit point maximum", &health, Sheet::HIT_POINTS, 1)
                as u16,
            hit_die,
            attacks: 1 + u8::from(is_martial),
            armor_class: self.whole("The armour class", "ac", Sheet::ARMOR_CLASSES, 10 + dexterity)
                as u8,
            speed: self.whole("The speed", "speed", Sheet::SPEEDS, 30) as u16,
            proficiency: self.whole("The proficiency bonus", "pb", 0..=12, 2 + (level - 1) / 4)
                as i8,
            // Its fraction is Roll20's way of breaking ties.
            initiative: has_initiative.then(|| {
                self.whole("The initiative bonus", "initiative_bonus", Sheet::BONUSES, dexterity)
                    as i8
            }),
            saves: self.bonuses("_save_bonus"),
            skills: self.bonuses("_bonus"),
            ..sheet
        }
    }

    fn attack(&mut self, row: &str, sheet: &Sheet) -> Option<Power> {
        let [name, bonus, dice, kind, ability, range] =
            ["atkname", "atkbonus", "dmgbase", "dmgtype", "dmgattr", "atkrange"]
                .map(|key| self.written(&format!("{row}{key}"), 0));
        let name = self.warnings.words("An attack's name", &name, Sheet::NAME_CHARACTERS);
        if name.is_empty() {
            self.warnings.add("An attack with no name is left out.");
            return None;
        }
        let [level, flag, extra, second] = ["spelllevel", "atkflag", "dmgmod", "dmg2base"]
            .map(|key| self.written(&format!("{row}{key}"), 0));
        let text = cut(format!("{bonus} {dice} {kind} {range}").trim(), 200);
        if !level.is_empty() || flag == "0" {
            self.warnings
                .add(format!("{name} is a spell or makes no attack, so it only shows its text."));
            return Some(Power { name, text, ..Power::default() });
        } else if !second.is_empty() {
            self.warnings
                .add(format!("{name}'s second damage, {}, is left out.", cut(&second, 40)));
        }
        let extra = if extra.is_empty() {
            0
        } else {
            self.warnings.whole(&format!("{name}'s damage bonus"), &extra, Sheet::BONUSES, 0)
        };
        let Ok(rolled) = dice.parse().map(|it: Dice| it.plus(extra)) else {
            self.warnings.add(format!(
                "{name}'s damage is “{}”, which is not dice, so it only shows its text.",
                cut(&dice, 40)
            ));
            return Some(Power { name, text, ..Power::default() });
        };
        let lower = name.to_lowercase();
        let is_shot = ["bow", "sling", "dart"].iter().any(|it| lower.contains(it));
        let with = |it: Ability| sheet.modifier(it) + i32::from(sheet.proficiency);
        let is_nimble = is_shot
            || number(&bonus).is_some_and(|it| {
                it as i32 == with(Ability::Dexterity) && it as i32 != with(Ability::Strength)
            });
        let guessed = if is_nimble { Ability::Dexterity } else { Ability::Strength };
        let ability =
            match Ability::ALL.iter().copied().find(|it| ability.to_lowercase().contains(it.key()))
            {
                None if ability.is_empty() && !dice.contains(['+', '-']) => {
                    self.warnings.add(format!(
                        "{name} names no ability, so {} is added to its damage.",
                        guessed.label()
                    ));
                    Some(guessed)
                }
                named => named,
            };
        let attack = self.warnings.whole(
            &format!("{name}'s bonus to hit"),
            &bonus,
            Sheet::BONUSES,
            with(ability.unwrap_or(guessed)),
        );
        let kind = DamageType::ALL
            .iter()
            .copied()
            .find(|it| kind.to_lowercase().contains(it.key()))
            .unwrap_or_else(|| {
                self.warnings
                    .add(format!("{name}'s damage has no known type, so it is bludgeoning."));
                DamageType::Bludgeoning
            });
        let mut feet = range
            .split('/')
            .filter_map(number)
            .map(|it| it.clamp(0.0, (*Sheet::FEET.end()).into()) as u16);
        let (near, far) = (feet.next().filter(|&it| it > 0), feet.next());
        let near = near.unwrap_or_else(|| {
            let usual = if is_shot { 80 } else { 5 };
            self.warnings.add(format!("{name} has no range, so it has {usual} ft."));
            usual
        });
        let light = LIGHT.iter().any(|it| {
            lower.split(|it: char| !it.is_alphabetic() && it != ' ').any(|part| part.trim() == *it)
        });
        if light {
            self.warnings.add(format!("{name} is taken to be light, by its name."));
        }
        let is_melee = near <= 10 && far.is_none();
        Some(Power {
            name,
            reach: if is_melee {
                near
            } else {
                5 * u16::from(far.is_some() && near <= 30 && !is_shot)
            },
            range: if is_melee { 0 } else { near },
            long_range: far.unwrap_or(0),
            attack: Some(attack as i8),
            damage: vec![Damage { dice: rolled, kind }],
            ability,
            light,
            ..Power::default()
        })
    }
}
