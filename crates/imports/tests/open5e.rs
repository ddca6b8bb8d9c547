//! An invented monster, in Open5e's format and turns of phrase.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

use emberwake_imports::{Monsters, monsters};
use serde_json::{Value, json};

fn files(changes: Value) -> [String; 2] {
    let mut fields = json!({
        "name": "Chimney Drake", "type": "dragon", "size": "large", "challenge_rating": "0.250", "armor_class": 14, "hit_points": 50, "walk": 30.0,
        "ability_score_strength": 18, "ability_score_dexterity": 10, "ability_score_constitution": 15, "ability_score_intelligence": 8,
        "ability_score_wisdom": 11, "ability_score_charisma": 9, "saving_throw_wisdom": 3, "saving_throw_strength": null, "damage_immunities": ["fire"],
    });
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let actions = [
        (
            "Multiattack",
            "ACTION",
            "The drake makes three attacks: one with its bite and two with its claws.",
        ),
        (
            "Bite",
            "ACTION",
            "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 9 (1d10 + 4) piercing damage plus 3 (1d6) fire damage. The target must succeed on a DC 12 Strength saving throw or take 1 fire damage and be knocked prone.",
        ),
        (
            "Claw",
            "ACTION",
            "Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 2 (1d6 - 1) slashing damage, and the target is grappled (escape DC 14). It also smells of soot.",
        ),
        (
            "Soot",
            "ACTION",
            "The drake coughs in a 15-foot cone. Each creature there must make a DC 13 Constitution saving throw, taking 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.",
        ),
        ("Sulk", "REACTION", "The drake withdraws up its flue."),
        ("Snap", "LEGENDARY_ACTION", "The drake makes a bite attack."),
    ];
    let row = |(name, kind, text)| {
        let uses = (name == "Soot").then_some("RECHARGE_ON_ROLL");
        json!({"model": "api_v2.creatureaction", "pk": name, "fields": {"parent": "d", "name": name, "action_type": kind, "desc": text, "uses_type": uses, "uses_param": 5}})
    };
    [json!([{"model": "api_v2.creature", "pk": "d", "fields": fields}]), json!(actions.map(row))]
        .map(|it| format!("{it:#}"))
}

fn read([creatures, actions]: [String; 2]) -> Monsters {
    monsters(&[("CreatureAction.json", &actions), ("Creature.json", &creatures)]).unwrap()
}

#[test]
fn actions_are_read_from_their_text_and_the_rest_is_counted() {
    let found = read(files(json!({})));
    let view = table::describe(&found.sheets[0]);
    let summary = |index: usize| view.entries[index].text.split_once(". ").unwrap().0;
    assert_eq!(
        [0, 1, 2, 3, 4].map(summary),
        [
            "+6 to hit, reach 10 ft, 1d10+4 piercing and 1d6 fire, DC 12 Strength save, 1 fire, prone",
            "+6 to hit, reach 5 ft, 1d6-1 slashing, grapples (escape DC 14)",
            "Recharges on 5+, 15 ft cone, DC 13 Constitution save, 4d6 poison (half on a success)",
            "Reaction, the GM rules on its effect",
            "Legendary action, +6 to hit, reach 10 ft, 1d10+4 piercing and 1d6 fire, DC 12 Strength save, 1 fire, prone",
        ]
    );
    assert_eq!(
        (&*view.about, found.sheets[0].multiattack.join(" ")),
        ("Large dragon, challenge 1/4", "Bite Claw Claw".to_owned())
    );
    assert_eq!((found.actions, found.warnings.len()), ([4, 1, 1], 1));
}

#[test]
fn marks_line_ends_and_numbers_as_text_change_nothing() {
    let saved = files(json!({"hit_points": "50", "size": "Large", "challenge_rating": "1/4"}))
        .map(|it| format!("\u{feff}{}", it.replace('\n', "\r\n")));
    assert_eq!(read(saved), read(files(json!({}))));
}

#[test]
fn guesses_are_reported_and_what_is_no_such_folder_is_refused() {
    let warnings = read(files(
        json!({"hit_points": 1e9, "walk": 0, "swim": 40, "damage_immunities": ["sarcasm"]}),
    ))
    .warnings
    .join(" ");
    assert!(
        ["so it is 9999", "swim: 40 ft", "“sarcasm”"].iter().all(|it| warnings.contains(it)),
        "{warnings}"
    );
    for (text, words) in [
        ("{}", "a.json is not an Open5e v2 file"),
        ("[", "a.json is not valid JSON"),
        (&files(json!({}))[1], "no creature"),
    ] {
        assert!(monsters(&[("a.json", text)]).unwrap_err().message.contains(words));
    }
}
