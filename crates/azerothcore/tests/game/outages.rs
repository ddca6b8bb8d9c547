//! Either side may restart, and the database may go away.

use api::views::{GameTrouble, Presence};
use emberwake_azerothcore::{AzerothCore, Options};
use linked::{Connector, Dispatch};
use serde_json::json;
use terms::EventKind;
use testbed::{Database, Relay, ScriptedModel, eventually, mariadb_port};

use crate::scene::{GOLDSHIRE, Scene, export, game_with, location, options, serve};

#[tokio::test(flavor = "multi_thread")]
async fn while_the_database_is_away_pages_are_stale_and_afterwards_nothing_is_lost() {
    let (game, relay) =
        (game_with(&export(), ("lua5.2", "random"), &["Ila", "Bren"]), Relay::to(mariadb_port()));
    let options = options(&game.url_as("root", relay.port));
    let scene = Scene::with(game, options, Database::sqlite()).await;
    let staleness = || {
        let header = scene.served.public_reader().header().unwrap();
        (header.delayed, header.game.unwrap().trouble)
    };

    relay.cut();
    scene.act("game.level('Ila', 11); game.run(2); game.level('Ila', 12); game.group('Ila', 'Bren'); game.save()").await;
    assert_eq!(
        (staleness(), scene.resident("Ila").level),
        ((true, Some(GameTrouble::Unreachable)), 10)
    );
    assert!(scene.game_page().await.connection.outage.unwrap().contains("hung up"));

    relay.mend();
    scene.poll().await;
    assert_eq!(
        (staleness(), scene.resident("Ila").level, scene.parties().await.len()),
        ((false, None), 12, 1)
    );
    let stories = scene.stories().await;
    let told = |level| stories.iter().filter(|it| it.contains(level) && !it.contains('“')).count();
    assert_eq!((told("11"), told("12")), (1, 1), "{stories:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_event_that_was_saved_and_not_acknowledged_counts_once() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.allow(&["whisper"]).await;
    scene
        .act(&format!(
            "game.human{{name='Maren', {GOLDSHIRE}}}; game.whisper('Maren', 'Ila', 'Good evening')"
        ))
        .await;
    assert_eq!(
        scene.game.count("emberwake_events WHERE kind = 'whisper' AND acknowledged_at IS NULL"),
        1
    );

    let scene = scene.restart().await;
    scene.steps(3).await;
    assert_eq!(scene.said().iter().filter(|it| it["from"] == "Ila").count(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_that_is_delivered_twice_acts_once() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.allow(&["whisper"]).await;
    scene
        .act(&format!(
            "game.human{{name='Maren', {GOLDSHIRE}}}; game.whisper('Maren', 'Ila', 'Good evening')"
        ))
        .await;
    scene.poll().await;
    scene.game.lua("game.run(5)");
    scene.game.sql("DELETE FROM emberwake_commands");
    scene.game.lua("game.reload()");

    let scene = scene.restart().await;
    assert_eq!(scene.game.count("emberwake_commands"), 1);
    scene.steps(3).await;
    assert_eq!(scene.said().iter().filter(|it| it["from"] == "Ila").count(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_restored_realm_repeats_no_commands_id() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.allow(&["party"]).await;
    let file = scene.database.folder().join("before.backup");
    realm::back_up(&file, location(&scene.database), &scene.clock).await.unwrap();
    scene.until_told(EventKind::Party).await;

    let Scene { game, served, clock, database, .. } = scene;
    served.stop().await.unwrap();
    game.lua("game.ungroup('Bren'); game.run(2)");
    realm::restore(&file, location(&database), true, &clock).await.unwrap();
    let served = serve(&database, &clock, options(&game.url())).await.unwrap();
    let admin = crate::scene::account(&served, "Heir", "admin").await;
    let scene = Scene { game, served, clock, admin, database };
    scene.until_told(EventKind::Party).await;

    assert_eq!(
        scene.game.count("emberwake_receipts WHERE outcome = 'done' AND command LIKE '%-1'"),
        2
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn acknowledged_rows_go_after_a_day_in_batches_and_an_unreadable_event_holds_up_nothing() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.game.sql(
        "INSERT INTO emberwake_events (kind, at, body, acknowledged_at)
         SELECT 'old', 0, '', UNIX_TIMESTAMP() - IF(seq > 1, 86401, 86000) FROM seq_1_to_1501",
    );
    scene.game.sql("INSERT INTO emberwake_events (kind, at, body) VALUES ('level', 0, X'ff7b'), ('riddle', 0, '{}')");
    scene.game.sql("INSERT INTO emberwake_receipts (command, outcome, at, acknowledged_at) VALUES ('1-1', 'done', 0, 1)");

    scene.act("game.level('Ila', 11)").await;
    assert_eq!(
        (scene.game.count("emberwake_events WHERE kind = 'old'"), scene.resident("Ila").level),
        (501, 11)
    );
    scene.poll().await;
    let left = [
        "emberwake_events WHERE kind = 'old'",
        "emberwake_receipts",
        "emberwake_events WHERE at = 0 AND acknowledged_at IS NULL",
    ];
    assert_eq!(left.map(|rows| scene.game.count(rows)), [1, 0, 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn two_thousand_logins_at_once_all_arrive_at_a_bounded_cost_for_each_tick() {
    let scene = Scene::on(game_with(&export(), ("luajit", "random"), &[])).await;
    scene.act("game.crowd(2000, 5); game.run(40)").await;

    let busiest = scene.game.lua("return game.busiest_tick()");
    assert!(
        busiest["queries"].as_u64().unwrap() <= 20 && busiest["calls"].as_u64().unwrap() <= 3_000,
        "{busiest}"
    );
    let page =
        scene.served.public_reader().page(&api::Topic::Overview { map: None }).await.unwrap().page;
    let api::views::Page::Overview(page) = page else { panic!() };
    assert_eq!(page.factions.iter().map(|it| it.awake).sum::<u32>(), 2_000);
    assert_eq!(scene.game_page().await.script.unwrap().dropped_events, 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_start_with_a_wrong_setting_retires_nobody_and_loses_nothing() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.must(json!({"type": "set_hardcore", "permanent_death": true})).await;
    scene.act("game.guild('Dawn Road', 'Ila')").await;
    scene.served.stop().await.unwrap();
    scene.game.lua("game.kill_bot('Bren', {entry=448, name='Hogger'}); game.run(2)");
    let wrong = Options {
        bot_prefix: "typo".into(),
        playerbots_database: "typo".into(),
        ..options(&scene.game.url())
    };
    let scene =
        Scene { served: serve(&scene.database, &scene.clock, wrong).await.unwrap(), ..scene };
    assert!(
        scene.game_page().await.connection.outage.unwrap().contains("--azerothcore-bot-prefix")
    );
    assert_eq!(scene.resident("Ila").presence, Presence::Awake);

    let scene = scene.restart().await;
    assert_eq!(
        (scene.resident("Ila").guild.is_some(), scene.resident("Bren").presence),
        (true, Presence::Dead)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guild_shows_again_when_its_missing_leader_does() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.act("game.guild('Dawn Road', 'Ila', 'Bren')").await;
    for (deleted, has_guild) in [("1", false), ("NULL", true)] {
        scene
            .act(&format!(
                "game.sql([[UPDATE characters SET deleteDate = {deleted} WHERE name = 'Ila']])"
            ))
            .await;
        assert_eq!(scene.resident("Bren").guild.is_some(), has_guild);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_answer_that_is_ready_while_the_script_is_unheard_waits_for_it() {
    let (scene, model) = (Scene::steering(&["Ila"]).await, ScriptedModel::start());
    scene.allow(&["whisper"]).await;
    scene.must(json!({"type": "set_model_routing", "decisions": false, "talk": false, "reflections": false})).await;
    scene.must(json!({"type": "set_model_provider", "url": format!("{}/v1", model.url), "model": "small"})).await;
    model.hold(true);
    scene
        .act(&format!(
            "game.human{{name='Maren', {GOLDSHIRE}}}; game.whisper('Maren', 'Ila', 'Good evening')"
        ))
        .await;
    scene.game.sql("DELETE FROM emberwake_events WHERE slot = 'hello'");
    scene.poll().await;
    model.hold(false);
    eventually("the answer", async || {
        scene.served.advance(1).await.unwrap();
        scene.game_page().await.orders.pop()
    })
    .await;

    scene
        .until("its delivery", async || {
            scene.said().into_iter().find(|it| it["text"] == "Scripted words.")
        })
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_death_before_a_bots_first_census_brings_a_census_with_it() {
    let game = game_with(&export(), ("lua5.2", "random"), &["Ila"]);
    let (connector, dispatch) = (AzerothCore::new(options(&game.url())), Dispatch::default());
    let counted =
        async || connector.exchange(&dispatch, false).await.unwrap().census.map(|it| it.bots.len());
    assert_eq!([counted().await, counted().await], [Some(1), None]);

    game.lua("game.bot{name='Fresh'}; game.run(1); game.kill_bot('Fresh', {entry=1, name='Wolf'}); game.run(2)");
    assert_eq!(counted().await, Some(2));
}
