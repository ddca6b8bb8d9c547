//! Rewards and the Storm, through the real binary and its listeners.

use api::limits::{BODY_BYTES, STORM_BOSSES};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    program::Server,
    site::{Site, at},
    socket::Socket,
};

#[tokio::test(flavor = "multi_thread")]
async fn kill_9_as_a_boss_dies_neither_loses_its_reward_nor_doubles_it() {
    let folder = tempfile::tempdir().unwrap();
    let start = |pace| Server::start(folder.path(), &["--residents", "0", "--fight-pace", pace]);
    let mut server = start("16");
    let mut admin = server.first_admin().await;
    admin.give(json!({"type": "create_character", "name": "Ada", "class": "wayhunter"})).await;
    let mut published = admin.json("/api/v1/storm").await;
    for boss in published["config"]["bosses"].as_array_mut().unwrap() {
        boss["stage"]["links"] = json!([]);
        boss["stage"]["kills_required"] = json!(0);
        boss["status"] =
            json!(if boss["id"] == "core:sexton-marl" { "ready" } else { "not_ready" });
    }
    admin
        .give(
            json!({"type": "publish_storm", "expected_revision": 0, "config": published["config"]}),
        )
        .await;
    admin.give(json!({"type": "plan_run", "storm": 1, "policy": "beginner"})).await;
    assert_eq!(admin.give(json!({"type": "launch_run"})).await["id"], 1);

    // Closer and closer to the last blow, at the first sight of it, and once more after it.
    for (health, pace) in [(12, "4"), (3, "4"), (1, "4"), (0, "4"), (0, "4")] {
        let socket = Socket::holding(&admin.token, &server.url("/runs/1/socket")).await;
        socket
            .until("the boss to fail", |it| it.boss_health().is_some_and(|it| it <= health))
            .await;
        drop(server);
        socket.farewell().await;
        let was_seen_to_die = socket.read(|it| it.boss_health() == Some(0));

        server = start(pace);
        admin.url = server.url("");
        let page = admin.json(&format!("/api/v1/page?{}", at("/characters/1"))).await;
        let sheet = &page["snapshot"]["restricted"]["character"];
        let kills =
            admin.json(&format!("/api/v1/page?{}", at("/runs/1"))).await["snapshot"]["page"]["run"]
                ["card"]["bosses_defeated"]
                .take();
        let counts = ["rewards", "bag"].map(|list| json!(sheet[list].as_array().unwrap().len()));
        assert_eq!(counts, [kills.clone(), kills.clone()], "at {health}%");
        assert!(kills == 1 || kills == 0 && !was_seen_to_die, "{kills} at {health}%");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_publication_may_be_larger_than_other_commands() {
    let site = Site::with(0).await;
    let gm = site.token(&site.account("Gale", "gm").await).await;
    let player = site.token(&site.account("Ada", "player").await).await;
    let send = async |token: &str, command: Value| {
        let response = site
            .main
            .request(Method::POST, "/api/v1/commands")
            .bearer_auth(token)
            .json(&command)
            .send()
            .await
            .unwrap();
        (
            response.status().as_u16(),
            response.json::<Value>().await.unwrap()["error"]["field"].take(),
        )
    };
    let publish = |count: usize| {
        let bosses = Vec::from_iter((0..count).map(|id| json!({"id": format!("own:{id}")})));
        json!({"type": "publish_storm", "expected_revision": 0, "config": {"bosses": bosses}})
    };

    assert_eq!(send(&gm, publish(STORM_BOSSES + 1)).await, (422, json!("config.bosses")));
    assert_eq!(send(&player, publish(4_000)).await.0, 403);
    assert_eq!(send(&player, publish(200_000)).await.0, 413);
    assert_eq!(send(&gm, json!({"type": "try_boss", "boss": "x".repeat(BODY_BYTES)})).await.0, 413);
    assert_eq!(send(&gm, publish(STORM_BOSSES - 12)).await.0, 200);
    assert_eq!(send(&gm, publish(0)).await, (409, json!("expected_revision")));
    let page = site.main.request(Method::GET, "/hub").bearer_auth(&gm).send().await.unwrap();
    assert!(page.text().await.unwrap().contains("These are the first 200."));
}
