use std::collections::BTreeMap;

use emberwake_table::{
    Arrival,
    narration::{Facts, Fault},
};
use serde::Deserialize;
use serde_json::json;

use crate::scene::*;

#[derive(Deserialize)]
struct Sample {
    present: Vec<String>,
    dead: Vec<String>,
    lines: Vec<String>,
    drafts: Vec<BTreeMap<String, String>>,
}

/// docs/table.md gives these figures.
#[test]
fn the_check_has_the_documented_misses_and_false_alarms() {
    let mut file: BTreeMap<String, Vec<Sample>> =
        toml::from_str(include_str!("drafts.toml")).unwrap();
    let mut counts = BTreeMap::<String, [u32; 2]>::new();
    for Sample { present, dead, lines, drafts } in file.remove("scenes").unwrap() {
        let facts = Facts { lines, present, dead, absent: Vec::new() };
        for draft in drafts {
            let [wrong, all] = counts.entry(draft["label"].clone()).or_default();
            (*wrong, *all) = (
                *wrong
                    + u32::from(
                        facts.fault_in(&draft["text"]).is_none() != (draft["label"] == "sound"),
                    ),
                *all + 1,
            );
        }
    }
    assert_eq!(
        json!(counts),
        json!({"absent_creature": [5, 37], "false_death": [13, 43], "wrong_number": [9, 45], "sound": [27, 115]})
    );
}

#[test]
fn the_model_is_told_only_what_players_saw_and_may_not_name_the_hidden() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.add(Arrival {
        sheets: vec![sheet("Gloomwing", json!({}))],
        is_hidden: true,
        ..Arrival::default()
    });
    let facts = scene
        .begin(&["Ila", "Gloomwing", "Orc"])
        .uses("Ila", "Sword", &["Orc"])
        .pass(1)
        .table
        .facts()
        .unwrap();
    assert_eq!(
        facts.plain(),
        "Combat begins. Ila attacks Orc with Sword: a hit. Orc takes 6 slashing damage."
    );
    for (draft, fault) in [
        ("Ila's blade bites for six damage.", None),
        ("The orc drops dead.", Some(Fault::FalseDeath)),
        ("Ila deals 14 damage.", Some(Fault::WrongNumber)),
        ("A gloomwing stirs.", Some(Fault::AbsentCreature)),
    ] {
        assert_eq!(facts.fault_in(draft), fault, "{draft}");
    }
}
