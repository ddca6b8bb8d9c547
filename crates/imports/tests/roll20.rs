//! Roll20 characters, in each shape and as people save them.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

use emberwake_imports::character;
use serde_json::{Value, json};
use table::Ability;

fn attribs(changes: &[(&str, Value)]) -> Value {
    let usual = json!({
        "strength": 10, "dexterity": 16, "constitution": 12, "intelligence": 8, "wisdom": 14, "charisma": 11,
        "ac": 15, "speed": 35, "level": 5, "base_level": 3, "class": "Rogue", "race": "Elf", "pb": 3, "initiative_bonus": 2.15,
        "repeating_attack_-Mx_9_atkname": "Longbow", "repeating_attack_-Mx_9_atkbonus": "+6", "repeating_attack_-Mx_9_atkrange": "150/600",
        "repeating_attack_-Mx_9_dmgbase": "1d8", "repeating_attack_-Mx_9_dmgtype": "Piercing", "repeating_attack_-Mx_9_dmgattr": "@{dexterity_mod}",
    });
    let kept = usual
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, it)| (&**name, it))
        .filter(|it| changes.iter().all(|change| change.0 != it.0));
    let all = kept
        .chain(changes.iter().map(|(name, it)| (*name, it)))
        .map(|(name, it)| json!({"name": name, "current": it, "max": ""}));
    all.chain([json!({"name": "hp", "current": 7, "max": 38})]).collect()
}

fn file(changes: &[(&str, Value)]) -> String {
    format!("{:#}", json!({"schema_version": 2, "name": "Séla <b>", "attribs": attribs(changes)}))
}

#[test]
fn all_three_shapes_read_alike_however_they_are_saved() {
    let clean = character(&file(&[])).unwrap();
    let sheet = &clean.sheet;
    assert_eq!(
        (
            &*sheet.name,
            sheet.level,
            sheet.hit_points,
            sheet.armor_class,
            sheet.speed,
            sheet.initiative
        ),
        ("Séla <b>", 5, 38, 15, 35, Some(2))
    );
    assert_eq!(
        (sheet.powers[0].attack, sheet.powers[0].ability, sheet.powers[0].long_range),
        (Some(6), Some(Ability::Dexterity), 600)
    );
    assert_eq!(clean.warnings, [""; 0]);

    let mut as_text = attribs(&[]);
    for entry in as_text.as_array_mut().unwrap() {
        entry
            .as_object_mut()
            .unwrap()
            .values_mut()
            .filter(|it| it.is_number())
            .for_each(|it| *it = json!(format!(" {it} ")));
        entry["name"] = json!(entry["name"].as_str().unwrap().to_uppercase());
    }
    for other in [
        json!({"schema_version": 1, "name": "Séla <b>", "attribs": attribs(&[])}).to_string(),
        json!({"schema_version": "3", "type": "character", "character": {"name": "Séla <b>", "attribs": as_text}}).to_string(),
        format!("\u{feff}{}", file(&[]).replace('\n', "\r\n")),
        file(&[]).replace('\n', "\r"),
        file(&[("speed", json!("35 ft.")), ("ac", json!("15 (leather)"))]),
    ] {
        assert_eq!(character(&other).unwrap(), clean);
    }
}

#[test]
fn every_guess_and_clamp_is_reported() {
    for (changes, words) in [
        (vec![("speed", Value::Null)], "The speed is missing, so it is 30."),
        (vec![("level", json!(""))], "that of the first class"),
        (vec![("ac", json!("10+@{dexterity_mod}"))], "which is no number, so it is 13."),
        (vec![("class", json!("Ranger"))], "two attacks"),
        (vec![("ac", json!("1,200"))], "is 1200"),
        (vec![("repeating_attack_-Mx_9_spelllevel", json!(3))], "is a spell"),
        (vec![("strength", json!(45))], "Strength is 45, which is out of range, so it is 30."),
        (
            vec![("ac", json!("")), ("ac", json!(17)), ("ac", json!(12))],
            "`ac` is given 2 times, and “17” is taken.",
        ),
        (vec![("repeating_attack_-Mx_9_dmgbase", json!("[[1d8]]"))], "only shows its text"),
        (vec![("repeating_attack_-Mx_9_dmgtype", json!("ouch"))], "so it is bludgeoning"),
    ] {
        let warnings = character(&file(&changes)).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.contains(words)), "{warnings:?}");
    }
    assert_eq!(
        character(&file(&[("initiative_bonus", json!(-0.92))])).unwrap().sheet.initiative,
        Some(-1)
    );
}

#[test]
fn anything_else_is_refused_with_its_cause() {
    let other = |names: &[&str]| {
        json!({"attribs": Vec::from_iter(names.iter().map(|it| json!({"name": it, "current": 12})))}).to_string()
    };
    for (text, words) in [
        (String::new(), "is empty"),
        ("{\0}\0".to_owned(), "UTF-16"),
        (file(&[])[..200].to_owned(), "not valid JSON"),
        ("[]".to_owned(), "no list called `attribs`"),
        (json!({"schema_version": 3, "type": "handout", "handout": {}}).to_string(), "a handout"),
        (json!({"schema_version": 9, "attribs": attribs(&[])}).to_string(), "only 1 to 3"),
        (other(&[]), "no attributes"),
        (other(&["sanity", "str", "hp"]), "another game"),
        (other(&["strength", "dexterity", "constitution", "wisdom", "bab"]), "another game"),
    ] {
        let message = character(&text).unwrap_err().message;
        assert!(message.contains(words), "{message}");
    }
}
