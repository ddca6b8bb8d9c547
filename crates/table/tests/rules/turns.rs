use emberwake_table::{Arrival, Sender};
use serde_json::json;

use crate::scene::*;

#[test]
fn initiative_ties_go_by_dexterity_and_then_by_name() {
    let mut scene = Scene::default();
    for (name, dexterity) in [("Cy", 12), ("bo", 12), ("Di", 13), ("Al", 10)] {
        scene.monster(name, [1, 1], json!({"abilities": [10, dexterity, 10, 10, 10, 10]}));
    }
    scene.roll(&[10, 10, 10, 11]).gm(plain("begin_combat"));
    let state = scene.table.state();
    assert_eq!(
        Vec::from_iter(state.order().into_iter().map(|it| state.name(it))),
        ["Di", "bo", "Cy", "Al"]
    );
}

#[test]
fn only_the_gm_begins_and_ends_combat_and_nobody_acts_for_another() {
    let (mut scene, ada) = (Scene::with(json!({}), json!({})), Sender::Player(ADA));
    assert_eq!(scene.attempt(ada, "", plain("begin_combat")).unwrap_err().code.status(), 403);
    assert!(
        scene
            .attempt(ada, "Ila", used("Sword", &["Orc"]))
            .unwrap_err()
            .message
            .contains("for combat")
    );
    scene.attempt(ada, "Ila", to(19, 13)).unwrap();
    scene.begin(&["Orc", "Ila"]);
    assert_eq!(scene.attempt(ada, "Orc", plain("end_turn")).unwrap_err().code.status(), 404);
    assert_eq!(
        scene
            .attempt(ada, "Ila", json!({"type": "overrule", "hit_points": 9}))
            .unwrap_err()
            .code
            .status(),
        403
    );
    scene.refuses("Ila", to(18, 13), "not its turn");
}

#[test]
fn a_turn_has_split_movement_one_action_and_one_bonus_action() {
    let wind = json!({"name": "Wind", "cost": "bonus", "healing": "1"});
    let mut scene = Scene::duel(json!({"powers": [wind]}), json!({}));
    scene
        .act("Ila", to(2, 1))
        .uses("Ila", "Unarmed Strike", &["Orc"])
        .uses("Ila", "Wind", &[])
        .act("Ila", to(4, 1));
    scene.refuses("Ila", plain("dash"), "action is spent").refuses(
        "Ila",
        used("Wind", &[]),
        "bonus action is spent",
    );
    scene.refuses("Ila", to(8, 1), "takes 20 ft, and it has 15 ft left");
    scene.pass(2).does("Ila", "dash").act("Ila", to(16, 1));
}

#[test]
fn walls_doors_rough_ground_friends_and_enemies_shape_a_move() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.hero("Bo", [1, 2], json!({})).gm(paint("wall", [0, 1], [19, 1])).gm(paint(
        "wall",
        [0, 3],
        [19, 3],
    ));
    scene
        .gm(paint("rough", [0, 2], [0, 2]))
        .gm(paint("door", [2, 1], [2, 1]))
        .begin(&["Ila", "Orc", "Bo"])
        .does("Ila", "disengage");
    scene.refuses("Ila", to(4, 2), "no way").refuses("Ila", to(1, 2), "no room").refuses(
        "Ila",
        to(2, 0),
        "no way",
    );
    scene.attempt(Sender::Player(ADA), "Ila", json!({"type": "door", "square": [2, 1]})).unwrap();
    scene.act("Ila", to(0, 2)).said("moves 20 ft");
    scene.pass(3).act("Ila", to(2, 0)).said("moves 25 ft");
}

#[test]
fn crawling_costs_double_and_standing_half_of_ones_speed() {
    let mut scene = Scene::duel(json!({}), json!({}));
    scene.does("Ila", "drop_prone").act("Ila", to(2, 1)).said("moves 10 ft").does("Ila", "stand");
    scene.refuses("Ila", to(4, 1), "has 5 ft left");
}

#[test]
fn the_surprised_do_nothing_until_their_first_turn_ends() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.rule("Orc", json!({"surprised": true})).begin(&["Ila", "Orc"]);
    scene.act("Ila", to(1, 2)).act("Ila", to(2, 2)).pass(1);
    assert_eq!(scene.health("Ila"), 30, "it had no reaction");
    for order in [to(4, 2), used("Sword", &["Ila"]), plain("delay"), plain("dodge")] {
        scene.refuses("Orc", order, "surprised");
    }
    scene.refuses("Ila", json!({"type": "overrule", "surprised": true}), "first round");
    scene.pass(1).act("Ila", to(1, 2)).said("opportunity attack").refuses(
        "Orc",
        json!({"type": "overrule", "surprised": true}),
        "first round",
    );
}

#[test]
fn one_who_delays_is_skipped_until_they_resume_and_then_keeps_the_new_place() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.hero("Bo", [9, 9], json!({})).begin(&["Ila", "Orc", "Bo"]).does("Ila", "delay");
    assert_eq!([0, 1, 1].map(|turns| scene.pass(turns).turn()), ["Orc", "Bo", "Orc"]);
    scene.does("Ila", "resume").refuses("Ila", plain("resume"), "not delaying");
    assert_eq!([1; 4].map(|turns| scene.pass(turns).turn()), ["Ila", "Bo", "Orc", "Ila"]);
    scene.act("Ila", to(2, 1)).refuses("Ila", plain("delay"), "before it has moved");
}

#[test]
fn the_gm_adds_moves_and_removes_creatures_in_the_middle_of_a_fight() {
    let mut scene = Scene::duel(json!({}), json!({}));
    scene
        .roll(&[77, 16])
        .add(Arrival { sheets: vec![sheet("Orc", json!({}))], ..Arrival::default() });
    assert_eq!(scene.pass(1).turn(), "Orc 2");
    scene
        .rule("Ila", json!({"initiative": 15, "square": [9, 9], "hit_points": 3}))
        .does("Orc 2", "remove");
    assert_eq!(
        (scene.turn(), scene.piece("Ila").at, scene.health("Ila")),
        ("Ila".to_owned(), [9, 9], 3)
    );
    scene.rule("Ila", json!({"hit_points": 1, "damage": "40"}));
    assert_eq!(scene.turn(), "Orc");
}

#[test]
fn monsters_that_play_themselves_close_in_attack_and_stop_after_a_round() {
    let mut scene = Scene::with(json!({}), json!({"attacks": 2}));
    scene.rule("Orc", json!({"plays_itself": true, "square": [13, 2]})).begin(&["Orc", "Ila"]);
    assert_eq!(
        (scene.turn(), scene.piece("Orc").at[0], scene.health("Ila")),
        ("Ila".to_owned(), 3, 30)
    );
    assert_eq!(scene.pass(1).health("Ila"), 18);
    scene.rule("Ila", json!({"plays_itself": true})).gm(plain("play_on"));
    assert_eq!((scene.health("Ila"), scene.health("Orc"), scene.turn()), (6, 24, "Ila".to_owned()));
}

#[test]
fn changing_the_initiative_of_whoever_has_the_turn_skips_nobody() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene
        .hero("Bo", [9, 9], json!({}))
        .begin(&["Ila", "Orc", "Bo"])
        .rule("Ila", json!({"initiative": 1}));
    assert_eq!(
        ([1; 2].map(|turns| scene.pass(turns).turn()), scene.table.state().combat.unwrap().round),
        (["Orc", "Bo"].map(String::from), 1)
    );
}
