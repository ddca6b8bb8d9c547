use std::time::Duration;

use api::{Caller, Code, Health};
use serde_json::{Value, json};
use testbed::{Database, Receiver, eventually, on_both_databases};

use crate::scene::{Scene, code};

on_both_databases!(
    an_alert_goes_out_once_and_clears_once_across_a_restart,
    an_alert_waits_in_order_for_a_receiver_that_is_down,
    each_format_is_what_its_service_takes_and_mentions_stay_inert,
    a_failing_store_is_one_alert_though_nothing_can_be_saved,
    a_bad_webhook_is_refused,
);

async fn listening(scene: &Scene, format: &str) -> Receiver {
    let receiver = Receiver::start();
    scene
        .give(json!({"type": "add_webhook", "url": receiver.url, "format": format}))
        .await
        .unwrap();
    receiver
}

fn told(receiver: &Receiver) -> Vec<String> {
    let bodies = receiver
        .received()
        .into_iter()
        .map(|one| serde_json::from_str::<Value>(&one.body).unwrap());
    bodies
        .map(|body| format!("{} {}", body["alert"]["check"], body["event"]).replace('"', ""))
        .collect()
}

async fn report_model(scene: &Scene, host: &Caller, is_reachable: bool, times: usize) {
    for _ in 0..times {
        scene.pass(1).await;
        scene.report(host, json!({"model_reachable": is_reachable})).await.unwrap();
        scene.check(2).await;
    }
}

async fn an_alert_goes_out_once_and_clears_once_across_a_restart(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (receiver, host) = (listening(&scene, "json").await, scene.host("Attic").await);

    report_model(&scene, &host, false, 2).await;
    assert_eq!(told(&receiver), [""; 0]);
    report_model(&scene, &host, false, 1).await;
    assert_eq!(told(&receiver), ["model raised"]);
    let scene = scene.restart(database).await;
    scene.pass(60).await;
    report_model(&scene, &host, false, 5).await;
    report_model(&scene, &host, true, 1).await;
    assert_eq!(told(&receiver), ["model raised"]);
    report_model(&scene, &host, true, 4).await;

    assert_eq!(told(&receiver), ["model raised", "model cleared"]);
    let alerts = scene.operations().await.admin.unwrap().alerts;
    assert_eq!(
        alerts.iter().map(|alert| alert.health).collect::<Vec<_>>(),
        [Health::Fine, Health::Down]
    );
}

async fn an_alert_waits_in_order_for_a_receiver_that_is_down(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (down, gone, host) = (
        listening(&scene, "json").await,
        listening(&scene, "json").await,
        scene.host("Attic").await,
    );
    down.answer_with(503);
    gone.answer_with(404);
    report_model(&scene, &host, false, 3).await;
    report_model(&scene, &host, true, 2).await;
    let webhooks = scene.operations().await.admin.unwrap().webhooks;
    assert_eq!(webhooks.iter().map(|webhook| webhook.waiting).collect::<Vec<_>>(), [2, 0]);
    let tries = down.received().len();

    down.answer_with(200);
    scene.pass(60).await;
    scene.check(3).await;

    assert_eq!(told(&down)[tries..], ["model raised", "model cleared"]);
    assert_eq!(gone.received().len(), 2, "a refusal is not repeated");
}

async fn each_format_is_what_its_service_takes_and_mentions_stay_inert(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let receivers = [
        listening(&scene, "json").await,
        listening(&scene, "discord").await,
        listening(&scene, "ntfy").await,
    ];
    scene
        .give(json!({"type": "set_realm_profile", "name": "@everyone’s [vale](x)"}))
        .await
        .unwrap();
    report_model(&scene, &scene.host("<@&42> <!channel>").await, false, 3).await;

    let [plain, discord, ntfy] = receivers.map(|receiver| receiver.received().remove(0));

    let [plain, discord] =
        [plain, discord].map(|one| serde_json::from_str::<Value>(&one.body).unwrap());
    assert_eq!(plain["alert"]["host"], "<@&42> <!channel>");
    assert_eq!(
        ntfy.body.replace('\u{200b}', ""),
        "@everyone’s [vale](x): Model on <@&42> <!channel> is down. The model's server does not answer. Start it, or correct --model-url."
    );
    assert!(
        ntfy.head.contains("title: Model: down\r\n") && ntfy.head.contains("priority: high\r\n")
    );
    assert_eq!(discord["allowed_mentions"], json!({"parse": []}));
    assert!(discord["content"].as_str().unwrap().contains(r"\[vale\]"));
    for text in [plain["text"].as_str().unwrap(), discord["content"].as_str().unwrap(), &ntfy.body]
    {
        assert!(["@everyone", "<@", "<!"].iter().all(|mention| !text.contains(mention)), "{text}");
    }
}

async fn a_failing_store_is_one_alert_though_nothing_can_be_saved(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let receiver = listening(&scene, "json").await;

    database.execute("ALTER TABLE world_lease RENAME TO mislaid").await;
    scene.served.advance(1).await.unwrap_err();
    scene.clock.skip(Duration::from_secs(600));
    scene.check(10).await;
    assert_eq!(code(scene.public.readiness()), Some(Code::Unavailable));
    database.execute("ALTER TABLE mislaid RENAME TO world_lease").await;
    eventually("the world", async || scene.served.advance(1).await.ok()).await;
    scene.check(10).await;

    assert_eq!(told(&receiver), ["store raised", "store cleared"]);
    assert_eq!(scene.public.readiness(), Ok(()));
}

/// Only PostgreSQL will wait for ever on a lock.
#[tokio::test(flavor = "multi_thread")]
async fn a_hung_tick_loop_is_one_alert_however_long_it_hangs() {
    let database = Database::postgres().await;
    let scene = Scene::with(&database, 0).await;
    let receiver = listening(&scene, "json").await;
    let lock = database.hold("LOCK TABLE command_queue").await;
    let waiting = "SELECT pid::bigint FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually("the loop to hang", async || database.execute(waiting).await.pop()).await;

    for _ in 0..6 {
        scene.clock.skip(Duration::from_secs(100));
        scene.check(3).await;
    }
    assert_eq!(scene.operations().await.page.status.health, Health::Down);
    drop(lock);
    scene.served.advance(1).await.unwrap();
    scene.check(3).await;

    assert_eq!(told(&receiver), ["tick_loop raised", "tick_loop cleared"]);
}

async fn a_bad_webhook_is_refused(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let receiver = listening(&scene, "json").await;
    let add = async |url: &str| code(scene.give(json!({"type": "add_webhook", "url": url})).await);
    let test = async |id| code(scene.give(json!({"type": "test_webhook", "webhook": id})).await);

    assert_eq!(
        [add("ftp://127.0.0.1").await, add(&receiver.url).await],
        [Some(Code::InvalidField), Some(Code::WrongState)]
    );
    assert_eq!([test(1).await, test(2).await], [None, Some(Code::NotFound)]);
    receiver.answer_with(307);
    assert_eq!(test(1).await, Some(Code::Undelivered));
    assert_eq!(told(&receiver), ["null test"; 2], "no redirect is followed");
    for number in 2..=8 {
        assert_eq!(add(&format!("{}/{number}", receiver.url)).await, None);
    }
    assert_eq!(add(&format!("{}/9", receiver.url)).await, Some(Code::LimitReached));
}
