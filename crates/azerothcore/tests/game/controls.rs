//! Nothing is done until the owner allows it, and what this world cannot do is refused.

use api::{
    Code, DeskTopic, Topic,
    views::{OrderState, Presence},
};
use serde_json::json;
use terms::{EventKind, Keyword, Verb};
use testbed::ScriptedModel;

use crate::scene::{Scene, export, game_with};

#[tokio::test(flavor = "multi_thread")]
async fn at_first_it_only_shows_what_it_would_do() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.steps(14).await;

    let orders = scene.game_page().await.orders;
    assert!(
        orders.iter().any(|it| it.sentence.to_string().ends_with("to form a party.")),
        "{orders:?}"
    );
    assert!(orders.iter().all(|it| it.state == OrderState::Shown));
    assert_eq!((scene.game.count("emberwake_commands"), scene.stories().await.len()), (0, 0));
    let refusal = scene.give(json!({"type": "despawn_resident", "resident": 1})).await.unwrap_err();
    assert_eq!(refusal.message, "Allow “Log out” under Game first.");
}

#[tokio::test(flavor = "multi_thread")]
async fn one_switch_withdraws_a_command_that_has_been_written() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.allow(&["party"]).await;
    scene
        .until("a command", async || (scene.game.count("emberwake_commands") == 1).then_some(()))
        .await;
    scene.must(json!({"type": "set_game_controls", "stopped": true})).await;
    scene.poll().await;
    scene.must(json!({"type": "set_game_controls", "stopped": false})).await;
    let scene = scene.restart().await;
    scene.steps(4).await;

    assert_eq!(
        (
            scene.game.count("`groups`"),
            scene.game.count("emberwake_receipts WHERE outcome = 'expired'")
        ),
        (0, 1)
    );
    assert_eq!(scene.game_page().await.allowed, [Verb::Party]);
}

#[tokio::test(flavor = "multi_thread")]
async fn what_a_game_server_cannot_carry_out_is_refused() {
    let scene = Scene::steering(&["Ila"]).await;
    for command in [
        json!({"type": "create_resident", "name": "Newcomer"}),
        json!({"type": "pause_resident", "resident": 1}),
        json!({"type": "update_resident", "resident": 1, "name": "Other"}),
        json!({"type": "create_home", "name": "Hut", "zone": 12}),
        json!({"type": "set_population", "enabled": true}),
        json!({"type": "plan_population"}),
        json!({"type": "set_hardcore", "lethality": 50}),
        json!({"type": "set_ward", "resident": 1, "ward": "health_floor", "health_floor": 20}),
    ] {
        let refusal = scene.give(command.clone()).await.unwrap_err();
        assert_eq!(refusal.message, "This realm's world cannot do that.", "{command}");
    }
    for desk in [DeskTopic::Director, DeskTopic::Population, DeskTopic::Homes] {
        assert_eq!(scene.restricted(Topic::Desk(desk)).await.unwrap_err().code, Code::NotFound);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_plays_a_browser_dungeon_as_a_copy_and_stays_in_its_game() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.allow(&["login", "logout"]).await;
    scene
        .must(json!({"type": "create_character", "name": "Maren", "class": "lanternkeeper"}))
        .await;
    scene.must(json!({"type": "launch_run"})).await;
    scene.steps(3).await;

    let refusal = scene.give(json!({"type": "despawn_resident", "resident": 1})).await.unwrap_err();
    assert!(refusal.message.contains("dungeon run"), "{refusal}");
    assert_eq!(
        (scene.resident("Ila").presence, scene.game.count("emberwake_commands")),
        (Presence::Awake, 0)
    );
}

/// The rest of the realm was written for its own residents, and must hold for a game's.
#[tokio::test(flavor = "multi_thread")]
async fn bots_live_on_with_every_verb_a_model_and_a_player() {
    let (game, model) = (game_with(&export(), ("luajit", "random"), &[]), ScriptedModel::start());
    game.lua("game.crowd(150, 2); game.run(10)");
    let scene = Scene::on(game).await;
    scene.allow(&Vec::from_iter(Verb::ALL.iter().map(|verb| verb.key()))).await;
    for command in [
        json!({"type": "set_model_provider", "url": format!("{}/v1", model.url), "model": "small"}),
        json!({"type": "update_resident", "resident": 1, "tier": "hero", "goal": "See the sea."}),
        json!({"type": "create_character", "name": "Maren", "class": "bulwark"}),
        json!({"type": "whisper", "resident": 1, "text": "Where are you from?"}),
        json!({"type": "decide_now", "resident": 2}),
        json!({"type": "launch_run"}),
    ] {
        scene.must(command).await;
    }
    scene.steps(40).await;
    scene.served.advance(86_400).await.unwrap();
    let scene = scene.restart().await;
    scene.steps(2).await;

    let kinds = Vec::from_iter(scene.public_feed().await.into_iter().map(|it| it.kind));
    assert!(kinds.contains(&EventKind::Party) && kinds.contains(&EventKind::Talk), "{kinds:?}");
    assert!(model.calls().iter().any(|call| call.body.contains("Where are you from?")));
    assert_eq!(scene.residents().len(), 150);
}
