use emberwake_table::{Condition, LIBRARY};
use serde_json::json;

use crate::scene::*;

/// Her save's DC is 10.
fn caster() -> Scene {
    let spells = Vec::from_iter(LIBRARY.spells.iter().map(|it| &it.name));
    Scene::duel(
        json!({"level": 5, "spells": spells, "slots": [2, 1, 1, 1, 1]}),
        json!({"hit_points": 200}),
    )
}

#[test]
fn each_of_the_thirty_spells_does_something() {
    assert_eq!(LIBRARY.spells.len(), 30);
    for spell in &LIBRARY.spells {
        let mut scene = caster();
        scene
            .rule("Orc", json!({"damage": "50", "add_condition": "deafened"}))
            .rule("Orc", json!({"exhaustion": 3, "add_condition": "baned"}));
        let before = (scene.piece("Orc").clone(), scene.piece("Ila").temporary);
        scene.act(
            "Ila",
            json!({"type": "use", "power": spell.name, "targets": ["Orc"], "square": [3, 2]}),
        );
        assert_ne!(
            (scene.piece("Orc").clone(), scene.piece("Ila").temporary),
            before,
            "{}",
            spell.name
        );
    }
}

#[test]
fn slots_are_spent_lowest_first_a_higher_one_adds_dice_and_cantrips_grow() {
    let mut scene = caster();
    scene
        .act(
            "Ila",
            json!({"type": "use", "power": "inflict wounds", "targets": ["Orc"], "slot": 3}),
        )
        .said("takes 25 necrotic");
    scene.pass(2).refuses(
        "Ila",
        json!({"type": "use", "power": "Shatter", "square": [5, 2], "slot": 1}),
        "no such slot",
    );
    scene.uses("Ila", "Magic Missile", &["Orc"; 3]).pass(2).refuses(
        "Ila",
        used("Magic Missile", &["Orc"; 4]),
        "1 to 3 targets",
    );
    assert_eq!(scene.piece("Ila").slots_spent[..3], [1, 0, 1]);
    scene.uses("Ila", "Healing Word", &["Ila"]).refuses(
        "Ila",
        used("Bless", &["Ila"]),
        "only a cantrip",
    );
    scene.uses("Ila", "Shocking Grasp", &["Orc"]).said("takes 8 lightning");
}

#[test]
fn areas_have_their_shapes_and_walls_shelter() {
    for (spell, aim, inside, outside) in [
        ("Shatter", [8, 2], [[10, 2], [9, 3]], [[11, 2], [10, 4]]),
        ("Burning Hands", [2, 9], [[2, 5], [3, 4]], [[2, 6], [4, 4]]),
        ("Lightning Bolt", [2, 9], [[2, 3], [2, 13]], [[3, 6], [2, 1]]),
        ("Faerie Fire", [8, 8], [[7, 7], [10, 10]], [[6, 7], [11, 10]]),
        ("Fireball", [14, 8], [[14, 4], [15, 9]], [[17, 8], [14, 3]]),
    ] {
        for (at, is_caught) in
            inside.map(|it| (it, true)).into_iter().chain(outside.map(|it| (it, false)))
        {
            let mut scene = caster();
            scene
                .gm(paint("wall", [16, 0], [16, 13]))
                .rule("Orc", json!({"square": at}))
                .act("Ila", json!({"type": "use", "power": spell, "square": aim}));
            assert_eq!(
                scene.last(2).concat().contains("Orc makes"),
                is_caught,
                "{spell} at {at:?}"
            );
        }
    }
}

#[test]
fn concentration_is_saved_at_ten_or_half_the_damage_even_through_temporary_points() {
    for (damage, roll, holds) in [(1, 10, true), (1, 9, false), (25, 12, true), (25, 11, false)] {
        let mut scene = caster();
        scene
            .uses("Ila", "Shield of Faith", &["Orc"])
            .rule("Ila", json!({"temporary": 40}))
            .roll(&[roll])
            .rule("Ila", json!({"damage": damage.to_string()}));
        assert_eq!((scene.health("Ila"), scene.piece("Orc").has(Condition::Shielded)), (30, holds));
    }
    caster()
        .uses("Ila", "Bless", &["Ila"])
        .pass(2)
        .uses("Ila", "Shield of Faith", &["Ila"])
        .said("no longer blessed");
    caster()
        .uses("Ila", "Bless", &["Orc"])
        .rule("Ila", json!({"add_condition": "stunned"}))
        .said("no longer blessed");
}

#[test]
fn a_condition_ends_with_a_later_save_or_with_its_rounds() {
    caster()
        .roll(&[9])
        .uses("Ila", "Hold Person", &["Orc"])
        .pass(1)
        .roll(&[9])
        .pass(2)
        .roll(&[10])
        .pass(1)
        .said("no longer paralyzed");
    caster()
        .rule("Orc", json!({"square": [6, 2]}))
        .uses("Ila", "Guiding Bolt", &["Orc"])
        .pass(2)
        .said("no longer outlined");
}

#[test]
fn concentration_ends_with_the_last_of_its_effects() {
    caster().uses("Ila", "Bless", &["Orc"]).pass(20).said("loses concentration on Bless");
}
