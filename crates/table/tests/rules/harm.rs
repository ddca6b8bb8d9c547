use serde_json::{Value, json};

use crate::scene::*;

fn damage(amount: u32) -> Value {
    json!({"damage": amount.to_string(), "damage_type": "fire"})
}

fn fallen() -> Scene {
    let mut scene = Scene::duel(json!({"level": 4}), json!({}));
    scene
        .rule("Ila", damage(30))
        .said("falls unconscious")
        .refuses("Ila", plain("death_save"), "one death save")
        .pass(2);
    scene
}

#[test]
fn damage_is_halved_and_rounded_down_before_it_is_doubled() {
    for (defences, left) in [
        (json!({"resistances": ["fire"], "vulnerabilities": ["fire"]}), 24),
        (json!({"resistances": ["fire"]}), 27),
        (json!({"vulnerabilities": ["fire"]}), 16),
        (json!({"immunities": ["fire"], "vulnerabilities": ["fire"]}), 30),
    ] {
        assert_eq!(Scene::with(json!({}), defences).rule("Orc", damage(7)).health("Orc"), left);
    }
    let blade = json!({"name": "Sword", "reach": 5, "attack": 4, "magical": true, "damage": [{"dice": "6", "kind": "slashing"}]});
    for (ila, left) in [(json!({}), 27), (json!({"powers": [blade]}), 24)] {
        let orc = json!({"resistances": ["slashing"], "yields_to_magic": true});
        assert_eq!(Scene::duel(ila, orc).uses("Ila", "Sword", &["Orc"]).health("Orc"), left);
    }
}

#[test]
fn temporary_points_go_first_and_never_add_up() {
    let mut scene = Scene::with(json!({"spells": ["False Life"], "slots": [2]}), json!({}));
    scene.roll(&[4]).uses("Ila", "False Life", &[]).roll(&[1]).uses("Ila", "False Life", &[]);
    assert_eq!(
        (scene.piece("Ila").temporary, scene.rule("Ila", damage(10)).health("Ila")),
        (8, 28)
    );
}

#[test]
fn death_saves_count_to_three_a_one_counts_twice_and_a_twenty_wakes() {
    for (rolls, words) in [
        (&[10, 9, 10, 9, 10][..], "is stable"),
        (&[9, 1], "dies"),
        (&[9, 9, 9], "dies"),
        (&[9, 9, 20], "regains 1 hit point"),
    ] {
        let mut scene = fallen();
        for (index, &roll) in rolls.iter().enumerate() {
            scene.pass(if index == 0 { 0 } else { 2 }).roll(&[roll]).does("Ila", "death_save");
        }
        scene.said(words);
    }
    fallen().does("Ila", "death_save").refuses("Ila", plain("death_save"), "one death save");
    fallen().pass(1).said("makes a death save");
}

#[test]
fn massive_damage_kills_a_blow_to_the_fallen_is_a_failure_and_a_monster_just_dies() {
    let wounded =
        |amount| Scene::with(json!({}), json!({})).rule("Ila", damage(amount)).piece("Ila").is_dead;
    assert_eq!([wounded(59), wounded(60)], [false, true]);
    assert_eq!(fallen().rule("Ila", damage(29)).piece("Ila").death_saves, [0, 1]);
    fallen().rule("Ila", damage(30)).said("dies");
    assert_eq!(fallen().pass(1).uses("Orc", "Sword", &["Ila"]).piece("Ila").death_saves, [1, 2]);
    fallen()
        .rule("Orc", damage(30))
        .said("Orc dies")
        .rule("Orc", json!({"healing": "9"}))
        .said("Orc dies");
}

#[test]
fn stabilising_takes_a_ten_and_healing_wakes_and_clears_the_count() {
    let tend = json!({"type": "stabilise", "target": "Ila"});
    assert!(!fallen().pass(1).roll(&[9]).act("Orc", tend.clone()).piece("Ila").is_stable);
    let mut scene = fallen();
    assert!(scene.pass(1).roll(&[10]).act("Orc", tend).piece("Ila").is_stable);
    assert!(scene.rule("Ila", damage(1)).piece("Ila").is_dying());
    let woken = scene.rule("Ila", json!({"healing": "99"})).piece("Ila");
    assert_eq!(
        (woken.hit_points, woken.death_saves, woken.is_incapacitated()),
        (30, [0, 0], false)
    );
}

#[test]
fn a_short_rest_spends_hit_dice_and_a_long_one_gives_back_half_of_them() {
    let mut scene =
        Scene::duel(json!({"level": 3, "spells": ["False Life"], "slots": [1]}), json!({}));
    scene
        .rule("Ila", damage(25))
        .refuses("", plain("short_rest"), "End the combat")
        .gm(plain("end_combat"));
    scene
        .refuses("Ila", plain("spend_hit_die"), "short rest")
        .uses("Ila", "False Life", &[])
        .gm(plain("short_rest"));
    (0..3).for_each(|_| _ = scene.does("Ila", "spend_hit_die"));
    assert_eq!(
        scene
            .refuses("Ila", plain("spend_hit_die"), "no hit die")
            .refuses("Ila", used("False Life", &[]), "No slot")
            .health("Ila"),
        17
    );
    let rested = scene.gm(plain("long_rest")).piece("Ila");
    assert_eq!(
        (rested.hit_points, rested.hit_dice_spent, rested.slots_spent[0], rested.temporary),
        (30, 2, 0, 0)
    );
}
