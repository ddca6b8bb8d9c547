use emberwake_table::Condition;
use serde_json::{Value, json};

use crate::scene::*;

fn at_orc(kind: &str) -> Value {
    json!({"type": kind, "target": "Orc"})
}

fn helped() -> Scene {
    let mut scene = Scene::with(json!({}), json!({}));
    scene
        .hero("Bo", [4, 2], json!({"attacks": 2}))
        .begin(&["Ila", "Bo", "Orc"])
        .act("Ila", at_orc("help"));
    scene
}

#[test]
fn help_gives_an_ally_one_attack_and_lapses_at_the_helpers_next_turn() {
    helped()
        .pass(1)
        .uses("Bo", "Sword", &["Orc"])
        .said("with advantage")
        .uses("Bo", "Sword", &["Orc"])
        .said("Sword: 14");
    helped().pass(4).uses("Bo", "Sword", &["Orc"]).said("Sword: 14");
    helped()
        .monster("Imp", [5, 2], json!({}))
        .pass(1)
        .uses("Bo", "Sword", &["Imp"])
        .said("Sword: 14");
    helped().pass(3).rule("Orc", json!({"square": [4, 3]})).refuses(
        "Ila",
        at_orc("help"),
        "10 ft away",
    );
}

#[test]
fn a_readied_action_waits_for_the_gms_ruling_takes_the_reaction_and_lapses() {
    let (ready, strike) =
        (json!({"type": "ready", "trigger": "it moves"}), used("Sword", &["Orc"]));
    let mut scene = Scene::duel(json!({"attacks": 2}), json!({}));
    scene
        .refuses("Ila", json!({"type": "ready", "trigger": " "}), "Describe")
        .act("Ila", ready.clone())
        .refuses("Ila", strike.clone(), "spent");
    let hand =
        scene.table.view(emberwake_table::Viewer::Player(ADA), &names(), None, None).hand.unwrap();
    assert!(hand.standing.iter().any(|it| it.text == "it moves"));
    scene
        .pass(1)
        .refuses("Ila", strike.clone(), "not its turn")
        .does("Ila", "trigger")
        .act("Ila", strike.clone());
    scene.refuses("Ila", strike, "not its turn").act("Orc", to(5, 2)).said("moves");
    assert_eq!(scene.health("Orc"), 24, "her reaction was spent");
    scene.pass(1).act("Ila", ready).pass(2).refuses("Ila", plain("trigger"), "readied nothing");
}

#[test]
fn dodging_hinders_attacks_and_helps_dexterity_saves_until_it_lapses() {
    let mut scene = Scene::duel(json!({}), json!({"attacks": 2}));
    scene
        .does("Ila", "dodge")
        .act("Ila", json!({"type": "save", "ability": "dexterity"}))
        .said("with advantage");
    scene.pass(1).uses("Orc", "Sword", &["Ila"]).said("with disadvantage");
    scene
        .rule("Ila", json!({"add_condition": "grappled"}))
        .uses("Orc", "Sword", &["Ila"])
        .said("Sword: 14");
    assert!(!scene.pass(1).piece("Ila").fighting.is_dodging);
}

#[test]
fn checks_and_saves_use_the_sheet_and_the_conditions() {
    let mut scene =
        Scene::duel(json!({"skills": {"stealth": 5}, "saves": {"wisdom": -2}}), json!({}));
    scene
        .act("Ila", json!({"type": "check", "skill": "stealth", "dc": 15}))
        .said("a Stealth check: 15, a success");
    scene.act("Ila", json!({"type": "save", "ability": "wisdom", "dc": 9})).said("8, a failure");
    scene
        .rule("Ila", json!({"exhaustion": 1}))
        .act("Ila", json!({"type": "check", "ability": "intelligence"}))
        .said("an Intelligence check, with disadvantage");
    scene
        .rule("Ila", json!({"add_condition": "stunned"}))
        .act("Ila", json!({"type": "save", "ability": "strength", "dc": 1}))
        .said("and fails");
    scene.refuses("Ila", plain("dodge"), "incapacitated").refuses("Ila", to(1, 1), "speed is 0");
}

#[test]
fn a_grapple_is_a_contest_in_which_a_tie_changes_nothing() {
    let mut scene = Scene::duel(json!({"attacks": 2}), json!({"size": "large"}));
    assert!(
        !scene.roll(&[9, 9]).act("Ila", at_orc("grapple")).piece("Orc").has(Condition::Grappled)
    );
    scene
        .roll(&[10, 9])
        .act("Ila", at_orc("grapple"))
        .act("Ila", to(1, 2))
        .said("moves 10 ft")
        .pass(1)
        .refuses("Orc", to(9, 9), "speed is 0");
    assert!(scene.roll(&[9, 9]).does("Orc", "escape").piece("Orc").has(Condition::Grappled));
    scene.pass(2).roll(&[10, 9]).does("Orc", "escape").said("no longer grappled");
    scene
        .pass(1)
        .roll(&[10, 9])
        .act("Ila", at_orc("grapple"))
        .rule("Ila", json!({"add_condition": "stunned"}))
        .said("no longer grappled");
    Scene::duel(json!({}), json!({"size": "huge"}))
        .refuses("Ila", at_orc("grapple"), "one size larger")
        .refuses("Ila", at_orc("shove"), "one size larger");
}

#[test]
fn a_shove_knocks_down_or_pushes_and_a_push_breaks_a_hold() {
    let mut scene = Scene::duel(json!({"attacks": 4}), json!({}));
    scene
        .roll(&[9, 9])
        .act("Ila", at_orc("shove"))
        .said("holds its ground")
        .roll(&[10, 9])
        .act("Ila", at_orc("shove"))
        .said("is prone");
    scene
        .roll(&[10, 9])
        .act("Ila", at_orc("grapple"))
        .roll(&[10, 9])
        .act("Ila", json!({"type": "shove", "target": "Orc", "push": true}));
    assert_eq!(
        (scene.piece("Orc").at, scene.piece("Orc").has(Condition::Grappled)),
        ([4, 2], false)
    );
}

#[test]
fn inspiration_is_the_gms_to_give_and_is_spent_on_one_roll_of_the_chosen_kind() {
    let (inspire, save) =
        (json!({"type": "inspire", "on": "save"}), json!({"type": "save", "ability": "wisdom"}));
    let mut scene = Scene::duel(json!({}), json!({}));
    scene
        .refuses("Ila", inspire.clone(), "no inspiration")
        .rule("Ila", json!({"inspired": true}))
        .act("Ila", inspire.clone());
    scene
        .uses("Ila", "Sword", &["Orc"])
        .said("Sword: 14")
        .act("Ila", save.clone())
        .said("with advantage")
        .act("Ila", save.clone())
        .said("save: 10");
    scene
        .rule("Ila", json!({"inspired": true}))
        .act("Ila", inspire)
        .rule("Ila", json!({"inspired": false}))
        .act("Ila", save)
        .said("save: 10");
}

#[test]
fn dodging_is_no_use_against_the_unseen_and_a_check_does_not_spend_a_ruling_on_an_attack() {
    let mut scene = Scene::duel(json!({}), json!({}));
    scene
        .does("Ila", "dodge")
        .pass(1)
        .rule("Orc", json!({"hidden": true}))
        .uses("Orc", "Sword", &["Ila"])
        .said("with advantage");
    scene
        .rule("Ila", json!({"edge": "disadvantage"}))
        .act("Ila", json!({"type": "check", "skill": "history"}))
        .said("check: 10");
    scene.uses("Ila", "Sword", &["Orc"]).said("with disadvantage");
}
