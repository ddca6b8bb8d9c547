//! Either side may restart, and the database may go away.

use api::views::GameTrouble;
use terms::EventKind;
use testbed::{Database, Relay, mariadb_port};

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
