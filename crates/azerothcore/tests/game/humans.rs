//! Humans are private, and so is whatever would give them away.

use std::time::Duration;

use api::views::{Presence, Tallied};
use serde_json::json;
use terms::EventKind;
use testbed::Game;

use crate::scene::{GOLDSHIRE, Scene};

const WESTFALL: &str = "{map=0, zone=40, x=-10630, y=1040}";

async fn assert_nothing_shows(scene: &Scene) {
    let public = scene.database.dump(|table| table.starts_with("public_")).await;
    let leaks = Vec::from_iter(
        public.iter().filter(|row| row.contains("Secret") || row.contains("Westfall")),
    );
    assert!(leaks.is_empty(), "{leaks:?}");
}

async fn a_bot_with_a_human_shows_no_position(scene: Scene) {
    scene.act(&format!("game.human{{name='Secretive', level=10, {GOLDSHIRE}}}; game.group('Ila', 'Bren', 'Secretive')")).await;
    scene
        .act(&format!(
            "for _, name in ipairs{{'Ila', 'Bren', 'Secretive'}} do game.move(name, {WESTFALL}) end"
        ))
        .await;
    scene.act("game.level('Ila', 11); game.save()").await;
    scene.steps(8).await;

    let ila = scene.as_visitor("Ila").await;
    assert_eq!(
        (ila.place, ila.resident.doing.as_str(), ila.resident.level),
        (None, "Out of sight", 11)
    );
    assert_eq!(ila.resident.zone.name, "Elwynn Forest");
    assert!(scene.parties().await.is_empty());
    assert!(scene.public_feed().await.iter().all(|it| it.kind == EventKind::Life));
    assert_nothing_shows(&scene).await;
    assert_eq!(scene.as_staff("Ila").await.staff.unwrap().players[0].name, "Secretive");

    scene.act("game.ungroup('Secretive'); game.run(10)").await;
    scene.act("game.quest('Ila', 176, 'Secret Errand')").await;
    assert_eq!(scene.as_visitor("Ila").await.place, None, "the human may still be there");
    assert_nothing_shows(&scene).await;

    scene.clock.skip(Duration::from_secs(20 * 60));
    scene.served.advance(1).await.unwrap();
    scene.act("game.run(10)").await;
    let ila = scene.as_visitor("Ila").await;
    assert_eq!((ila.place.is_some(), ila.resident.zone.name.as_str()), (true, "Westfall"));
    assert_eq!(scene.parties().await, [["Ila", "Bren"]]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watched_bot_with_a_human_shows_no_position() {
    let game = Game::plain();
    game.lua(&format!("for _, name in ipairs{{'Ila', 'Bren'}} do game.bot{{name=name, level=10, {GOLDSHIRE}}} end; game.run(2)"));
    a_bot_with_a_human_shows_no_position(Scene::on(game).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_steered_bot_with_a_human_shows_no_position() {
    a_bot_with_a_human_shows_no_position(Scene::steering(&["Ila", "Bren"]).await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn what_bots_do_with_a_human_earns_trust_that_only_staff_see() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.act(&format!("game.human{{name='Secretive', level=10, {GOLDSHIRE}}}; game.group('Secretive', 'Ila', 'Bren')")).await;
    scene.act("game.slay('Secretive', {entry=448, name='Secret Gnoll'})").await;
    scene.act("for _, name in ipairs{'Secretive', 'Ila', 'Bren'} do game.quest(name, 176, 'Secret Errand') end").await;

    let ties = scene.as_staff("Ila").await.staff.unwrap().players;
    assert_eq!((ties[0].name.as_str(), ties[0].trust), ("Secretive", 5));
    assert_nothing_shows(&scene).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bots_quest_is_not_told_while_it_is_with_a_human() {
    let scene = Scene::steering(&["Ila"]).await;
    scene
        .act(&format!(
            "game.human{{name='Secretive', level=10, {GOLDSHIRE}}}; game.group('Secretive', 'Ila')"
        ))
        .await;
    scene.act("game.quest('Ila', 176, 'Secret Errand')").await;
    scene.act("game.quest('Secretive', 176, 'Secret Errand')").await;

    assert_eq!(scene.as_staff("Ila").await.staff.unwrap().players[0].trust, 4);
    assert_nothing_shows(&scene).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guild_that_a_human_founded_stays_private_when_a_bot_takes_it_over() {
    let scene = Scene::steering(&["Ila", "Bren", "Cael"]).await;
    scene.act("game.human{name='Secretive'}; game.human{name='Secretary'}").await;
    scene.act("game.guild('Secret Order', 'Secretive', 'Ila', 'Bren'); game.guild('Open Road', 'Cael', 'Secretary')").await;
    scene.game.sql("UPDATE guild SET leaderguid = (SELECT guid FROM characters WHERE name = 'Ila') WHERE name = 'Secret Order'");
    let scene = scene.restart().await;

    let guilds = scene.community().await.0.guilds;
    assert_eq!(
        Vec::from_iter(guilds.iter().map(|it| (it.name.as_str(), it.member_count))),
        [("Open Road", 1)]
    );
    assert_eq!(
        scene.game_page().await.private_guilds,
        [Tallied { what: "Secret Order".into(), count: 2 }]
    );
    assert_nothing_shows(&scene).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_that_is_first_seen_beside_a_human_or_dies_there_tells_no_place() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.must(json!({"type": "set_hardcore", "permanent_death": true})).await;
    scene.act(&format!("game.human{{name='Secretive'}}; game.bot{{name='Bren'}}; game.group('Secretive', 'Ila', 'Bren');
        for _, name in ipairs{{'Ila', 'Bren'}} do game.move(name, {WESTFALL}) end; game.save()")).await;
    scene.act("game.kill_bot('Ila', {entry=448, name='Secret Gnoll'})").await;

    assert_eq!(
        [scene.resident("Ila").presence, scene.resident("Bren").presence],
        [Presence::Dead, Presence::Awake]
    );
    let stories = scene.stories().await;
    assert!(stories.len() == 1 && !stories[0].contains("Elwynn"), "{stories:?}");
    assert_nothing_shows(&scene).await;
}
