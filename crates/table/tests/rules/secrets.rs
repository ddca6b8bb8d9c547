use api::{AccountId, views::TableView};
use emberwake_table::{Arrival, Sender, Viewer};
use serde_json::json;

use crate::scene::*;

fn seen(scene: &Scene, viewer: Viewer) -> TableView {
    scene.table.view(viewer, &names(), None, None)
}

fn ambush() -> Scene {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.add(Arrival {
        sheets: vec![sheet("Orc", json!({})); 2],
        near: Some([1, 2]),
        is_hidden: true,
        ..Arrival::default()
    });
    scene.begin(&["Ila", "Orc C", "Orc", "Orc B"]);
    scene
}

#[test]
fn a_hidden_creature_acts_alongside_and_is_numbered_and_revealed_as_it_strikes() {
    let mut scene = ambush();
    assert_eq!(
        (scene.pass(1).turn(), seen(&scene, Viewer::Player(ADA)).tokens.len()),
        ("Orc".to_owned(), 2)
    );
    scene
        .uses("Orc C", "Sword", &["Ila"])
        .said("Orc 2 comes out of hiding. Orc 2 attacks Ila with Sword, with advantage");
    assert_eq!(
        (scene.does("Orc 2", "end_turn").turn(), seen(&scene, Viewer::Spectator).tokens.len()),
        ("Orc".to_owned(), 3)
    );
    scene.rule("Orc", json!({"hidden": true}));
    assert_eq!((scene.turn(), seen(&scene, Viewer::Spectator).tokens.len()), ("Ila".to_owned(), 2));
}

#[test]
fn a_player_can_walk_onto_a_hidden_creature_but_cannot_name_it() {
    let (mut scene, ada) = (ambush(), Sender::Player(ADA));
    let unknown =
        scene.attempt(ada, "Ila", json!({"type": "use", "power": "Sword", "targets": [5]}));
    assert_eq!(scene.attempt(ada, "Ila", used("Sword", &["Orc B"])), unknown);
    scene.attempt(ada, "Ila", to(1, 2)).unwrap();
}

#[test]
fn fog_hides_what_is_under_it_and_keeps_players_out() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene.gm(paint("wall", [4, 2], [4, 2])).gm(paint("fog", [3, 0], [19, 13]));
    let view = seen(&scene, Viewer::Player(ADA));
    assert_eq!(
        (view.tokens.len(), &view.rows[2][..6], &seen(&scene, Viewer::Gm).rows[2][..6]),
        (1, "...???", "....#.")
    );
    let refusals =
        [3, 4, 5].map(|x| scene.attempt(Sender::Player(ADA), "Ila", to(x, 2)).unwrap_err());
    assert!(refusals.iter().all(|it| *it == refusals[0]));
}

#[test]
fn a_player_sees_only_their_own_health_and_a_spectator_no_amount() {
    let mut scene = Scene::duel(json!({}), json!({}));
    scene
        .uses("Ila", "Sword", &["Orc"])
        .act("Ila", to(2, 1))
        .rule("Orc", json!({"healing": "2", "initiative": 7, "hit_points": 11}));
    for text in ["/roll 2d6", "/secret d20", "<b>hi</b>"] {
        scene.attempt(Sender::Player(ADA), "", json!({"type": "say", "text": text})).unwrap();
    }
    let [own, other, spectator] =
        [Viewer::Player(ADA), Viewer::Player(AccountId(9)), Viewer::Spectator]
            .map(|it| seen(&scene, it));
    let health = |view: &TableView| Vec::from_iter(view.tokens.iter().map(|it| it.hit_points));
    assert_eq!(
        [&own, &other, &spectator].map(health),
        [vec![Some([30, 30]), None], vec![None; 2], vec![None; 2]]
    );
    assert_eq!(
        [&own.lines[1].text, &other.lines[1].text, &own.lines[0].text],
        ["rolls 1d20 in secret: 10.", "rolls 2d6: 6.", "<b>hi</b>"]
    );
    let has_digit = |text: &String| text.contains(|it: char| it.is_ascii_digit());
    assert_eq!(
        Vec::from_iter(spectator.lines.into_iter().map(|it| it.text).filter(has_digit)),
        ["Round 1."]
    );
    assert!(other.hand.is_none() && spectator.hand.is_none() && own.controls.is_empty());
}

#[test]
fn the_safety_card_undoes_the_last_event_that_everyone_saw_and_keeps_talk_and_secret_work() {
    let afterwards = |scene: &mut Scene| {
        scene
            .rule("Orc B", json!({"square": [9, 9]}))
            .gm(paint("fog", [9, 0], [19, 13]))
            .gm(json!({"type": "say", "text": "Stop"}));
    };
    let (mut scene, mut expected) = (ambush(), ambush());
    afterwards(scene.uses("Ila", "Sword", &["Orc"]).rule("Orc", json!({"temporary": 5})));
    scene.table.narrate(0, "A blow.".to_owned());
    scene.table.undo_last_event();
    afterwards(&mut expected);
    assert_eq!(scene.table, expected.table);
}

#[test]
fn the_spotlight_halves_in_three_minutes_and_credits_only_the_sender() {
    let (mut scene, bo) = (Scene::with(json!({}), json!({})), AccountId(2));
    let say = json!({"type": "say", "text": "hi"});
    scene.attempt(Sender::Player(ADA), "", say.clone()).unwrap();
    scene.clock = 180;
    scene.attempt(Sender::Player(bo), "", say).unwrap();
    let players = [(ADA, "Ada"), (bo, "Bo"), (AccountId(3), "Cy")]
        .map(|(id, name)| (id, name.to_owned()))
        .into();
    let shares = scene
        .act("Ila", to(1, 1))
        .table
        .spotlight(&players)
        .into_iter()
        .map(|it| format!("{} {} {} {}", it.name, it.turns, it.talk, it.is_quiet));
    assert_eq!(Vec::from_iter(shares), ["Cy 0 0 true", "Ada 0 33 false", "Bo 0 67 false"]);
}

#[test]
fn how_an_ambush_was_prepared_shows_in_no_replay_and_no_name() {
    let mut scene = Scene::with(json!({}), json!({}));
    scene
        .monster("Orc", [9, 9], json!({}))
        .monster("Wyrm", [14, 2], json!({}))
        .act("Wyrm", to(15, 2))
        .rule("Orc", json!({"hidden": true}));
    scene
        .gm(paint("wall", [16, 0], [16, 9]))
        .gm(paint("fog", [12, 0], [19, 13]))
        .act("Ila", to(1, 1))
        .table
        .narrate(0, "Ten feet.".to_owned());
    let told = |viewer| json!(scene.table.replay(viewer, &names())).to_string();
    assert!(
        ["Wyrm", "#", "Orc 2"]
            .iter()
            .all(|it| !told(Viewer::Player(ADA)).contains(it) && told(Viewer::Gm).contains(it))
    );
    assert_eq!(
        [Viewer::Player(ADA), Viewer::Spectator].map(|it| told(it).contains("Ten feet")),
        [true, false]
    );
}

#[test]
fn a_player_can_put_no_condition_on_others_before_combat() {
    let stare = json!({"name": "Stare", "range": 500, "condition": "petrified"});
    let refusal = Scene::with(json!({"powers": [stare]}), json!({})).attempt(
        Sender::Player(ADA),
        "Ila",
        used("Stare", &["Orc"]),
    );
    assert!(refusal.unwrap_err().message.contains("for combat"));
}
