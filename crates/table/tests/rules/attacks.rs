use serde_json::{Value, json};

use crate::scene::*;

#[test]
fn meeting_the_armour_class_hits_a_twenty_doubles_the_dice_and_a_one_misses() {
    for (armor, rolls, left) in
        [(12, &[8, 5][..], 23), (12, &[7], 30), (40, &[20, 5, 6], 17), (2, &[1], 30)]
    {
        assert_eq!(
            Scene::duel(json!({}), json!({"armor_class": armor}))
                .roll(rolls)
                .uses("Ila", "Sword", &["Orc"])
                .health("Orc"),
            left
        );
    }
}

#[test]
fn conditions_give_advantage_or_take_it_and_any_of_each_cancel() {
    for (own, theirs, words) in [
        (&[][..], &["prone"][..], "with advantage"),
        (&[], &["restrained"], "with advantage"),
        (&["invisible"], &[], "with advantage"),
        (&["poisoned"], &[], "with disadvantage"),
        (&["frightened"], &[], "with disadvantage"),
        (&[], &["invisible"], "with disadvantage"),
        (&["blinded"], &["prone", "restrained", "blinded"], "with Sword: 14"),
        (&[], &["paralyzed"], "a critical hit"),
    ] {
        let mut scene = Scene::duel(json!({}), json!({}));
        own.iter().for_each(|it| _ = scene.rule("Ila", json!({"add_condition": it})));
        theirs.iter().for_each(|it| _ = scene.rule("Orc", json!({"add_condition": it})));
        scene.uses("Ila", "Sword", &["Orc"]).said(words);
    }
}

#[test]
fn a_shot_is_hindered_up_close_at_long_range_and_at_the_prone_and_stopped_by_a_wall() {
    let bow = json!({"powers": [{"name": "Bow", "attack": 4, "range": 20, "long_range": 40, "damage": [{"dice": "1", "kind": "piercing"}]}]});
    let at = |x: i16| {
        let mut scene = Scene::duel(bow.clone(), json!({}));
        scene.rule("Orc", json!({"square": [x, 2]}));
        scene
    };
    for (x, words) in [(3, "disadvantage"), (6, "Bow: 14"), (7, "disadvantage")] {
        at(x).uses("Ila", "Bow", &["Orc"]).said(words);
    }
    at(5)
        .rule("Orc", json!({"add_condition": "prone"}))
        .uses("Ila", "Bow", &["Orc"])
        .said("disadvantage");
    at(11).refuses("Ila", used("Bow", &["Orc"]), "45 ft away");
    at(6).gm(paint("wall", [4, 0], [4, 5])).refuses("Ila", used("Bow", &["Orc"]), "in the way");
}

#[test]
fn advantage_on_an_attack_does_not_spill_into_the_targets_save() {
    let bite = json!({"name": "Bite", "reach": 5, "attack": 4, "save": {"ability": "strength", "dc": 11}, "condition": "prone"});
    let mut scene = Scene::duel(json!({"powers": [bite]}), json!({}));
    scene.rule("Ila", json!({"edge": "advantage"})).roll(&[2, 15, 3]).uses("Ila", "Bite", &["Orc"]);
    scene.said("with advantage: 19, a hit. Orc makes a Strength save: 3, a failure. Orc is prone.");
}

fn two_blades(dexterity: u8, is_light: bool) -> Scene {
    let blade = |name, light| json!({"name": name, "reach": 5, "attack": 4, "light": light, "ability": "dexterity", "damage": [{"dice": "1d6", "kind": "piercing"}]});
    Scene::duel(
        json!({"abilities": [10, dexterity, 10, 10, 10, 10], "powers": [blade("Main", is_light), blade("Knife", true)]}),
        json!({}),
    )
}

fn off_hand(power: &str) -> Value {
    json!({"type": "off_hand", "power": power, "target": "Orc"})
}

#[test]
fn the_off_hand_follows_a_light_attack_and_adds_its_modifier_only_if_negative() {
    for (dexterity, first, second) in [(16, "takes 6", "takes 3"), (8, "takes 2", "takes 2")] {
        let mut scene = two_blades(dexterity, true);
        scene
            .refuses("Ila", off_hand("Knife"), "Attack action")
            .uses("Ila", "Main", &["Orc"])
            .said(first);
        scene
            .refuses("Ila", off_hand("Main"), "another light weapon")
            .act("Ila", off_hand("Knife"))
            .said(second);
        scene.refuses("Ila", off_hand("Knife"), "bonus action is spent");
    }
    two_blades(16, false).uses("Ila", "Main", &["Orc"]).refuses("Ila", off_hand("Knife"), "light");
    two_blades(16, false).uses("Ila", "Knife", &["Orc"]).refuses("Ila", off_hand("Main"), "light");
}

#[test]
fn a_use_in_the_off_hand_counts_against_a_weapons_limit() {
    let damage = json!([{"dice": "1d6", "kind": "piercing"}]);
    let main = json!({"name": "Main", "reach": 5, "attack": 4, "light": true, "damage": damage});
    let thorn = json!({"name": "Thorn", "reach": 5, "attack": 4, "light": true, "damage": damage, "per_day": 1});
    let mut scene = Scene::duel(json!({"powers": [main, thorn]}), json!({}));
    scene.uses("Ila", "Main", &["Orc"]).act("Ila", off_hand("Thorn"));
    scene.refuses("Ila", off_hand("Thorn"), "until a long rest");
}

#[test]
fn a_burst_in_the_off_hand_strikes_those_around_whoever_is_named() {
    let damage = json!([{"dice": "1d6", "kind": "piercing"}]);
    let main = json!({"name": "Main", "reach": 5, "attack": 4, "light": true, "damage": damage});
    let whirl = json!({"name": "Whirl", "area": {"shape": "burst", "feet": 5}, "attack": 4, "light": true, "damage": damage});
    let at_nobody = json!({"type": "off_hand", "power": "Whirl", "target": 7});
    let mut scene = Scene::duel(json!({"powers": [main, whirl]}), json!({}));
    scene.uses("Ila", "Main", &["Orc"]).act("Ila", at_nobody);
    assert_eq!([scene.health("Ila"), scene.health("Orc")], [30, 24]);
}

#[test]
fn leaving_reach_draws_one_attack_until_the_reaction_returns() {
    let mut scene = Scene::duel(json!({}), json!({}));
    assert_eq!(scene.act("Ila", to(3, 1)).health("Ila"), 30, "still within reach");
    assert_eq!(
        scene
            .act("Ila", to(3, 0))
            .act("Ila", to(3, 1))
            .act("Ila", to(3, 0))
            .act("Ila", to(3, 1))
            .health("Ila"),
        24
    );
    assert_eq!(
        scene
            .pass(2)
            .does("Ila", "disengage")
            .act("Ila", to(3, 0))
            .act("Ila", to(3, 1))
            .health("Ila"),
        24
    );
    scene.pass(2).act("Orc", json!({"type": "set_opportunity_attacks", "on": false}));
    assert_eq!(scene.act("Ila", to(3, 0)).act("Ila", to(3, 1)).health("Ila"), 24);
    scene
        .act("Orc", json!({"type": "set_opportunity_attacks", "on": true}))
        .rule("Ila", json!({"hit_points": 1}))
        .act("Ila", to(3, 0));
    assert_eq!((scene.health("Ila"), scene.piece("Ila").at), (0, [3, 1]));
}

#[test]
fn a_multiattack_gives_what_it_lists_and_a_recharge_waits_for_its_roll() {
    let hit = |name| json!({"name": name, "reach": 5, "attack": 9, "damage": [{"dice": "1", "kind": "fire"}]});
    let breath = json!({"name": "Breath", "recharge": 5, "area": {"shape": "cone", "feet": 15}, "save": {"ability": "dexterity", "dc": 9, "half": true, "damage": [{"dice": "7", "kind": "fire"}]}});
    let mut scene = Scene::duel(
        json!({}),
        json!({"powers": [hit("Bite"), hit("Claw"), breath], "multiattack": ["Bite", "Claw", "Claw"]}),
    );
    let breathe = json!({"type": "use", "power": "Breath", "square": [0, 2]});
    scene.pass(1).uses("Orc", "Claw", &["Ila"]).uses("Orc", "Bite", &["Ila"]).refuses(
        "Orc",
        used("Bite", &["Ila"]),
        "spent",
    );
    scene.refuses("Orc", breathe.clone(), "spent").uses("Orc", "Claw", &["Ila"]).refuses(
        "Orc",
        used("Claw", &["Ila"]),
        "spent",
    );
    scene.pass(2).act("Orc", breathe.clone()).said("a success. Ila takes 3 fire").refuses(
        "Orc",
        used("Bite", &["Ila"]),
        "spent",
    );
    scene.pass(1).roll(&[4]).pass(1).refuses("Orc", breathe.clone(), "not recharged");
    scene.pass(1).roll(&[5]).pass(1).act("Orc", breathe);
}

#[test]
fn legendary_actions_come_one_to_anothers_turn_and_return_at_its_own() {
    let powers = json!([{"name": "Roar", "cost": "legendary", "legendary_cost": 2, "text": "It roars."}, {"name": "Look", "cost": "legendary"}]);
    let mut scene = Scene::with(json!({}), json!({"powers": powers, "legendary_actions": 3}));
    scene
        .hero("Bo", [9, 9], json!({}))
        .begin(&["Ila", "Bo", "Orc"])
        .uses("Orc", "Roar", &[])
        .said("leaves this to the GM: It roars.");
    scene
        .refuses("Orc", used("Look", &[]), "in this turn")
        .pass(1)
        .refuses("Orc", used("Roar", &[]), "too few")
        .uses("Orc", "Look", &[]);
    scene.pass(1).refuses("Orc", used("Look", &[]), "another creature's turn").pass(1).uses(
        "Orc",
        "Roar",
        &[],
    );
}
