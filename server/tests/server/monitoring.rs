//! The server's own samples, a second process's reports, and what is made of them.

use std::fs;

use serde_json::{Value, json};
use testbed::{Receiver, eventually};

use crate::{
    program::{ANY_PORTS, Server, emberwake, finish},
    site::{PASSWORD, client, header},
};

#[tokio::test(flavor = "multi_thread")]
async fn the_server_and_a_monitor_report_real_samples_which_prometheus_can_read() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--residents", "2", "--check-every", "1"]);
    let (admin, model) = (server.first_admin().await, Receiver::start());
    let host = admin.give(json!({"type": "add_host", "name": "The \"attic\" \\"})).await;
    fs::write(folder.path().join("world.log"), "twelve bytes").unwrap();
    let monitor = |url: &str, token: &str| {
        let mut command = emberwake(
            folder.path(),
            &["monitor", "--once", "--json", "--url", url, "--log-path", "world.log"],
        );
        command.args([
            "--model-url",
            &model.url,
            "--service",
            "emberwake,absent",
            "--note",
            "Two\r\nlines",
        ]);
        finish(command.env("EMBERWAKE_TOKEN", format!("{token}\r\n")), "")
    };
    let (token, visitor) =
        (host["token"].as_str().unwrap(), server.printed["visitor"].as_str().unwrap());

    assert_eq!(monitor(&admin.url, &admin.token).json()["error"]["code"], "unauthenticated");
    assert!(monitor(visitor, token).stderr.contains("not the visitors'"));
    assert!(monitor(&model.url, token).stderr.contains("status 200"));
    let sent = monitor(&format!("{}/", admin.url), token).json();

    let _watcher = client().get(format!("{visitor}/api/v1/stream")).send().await.unwrap();
    let shown = eventually("a check to count the visitor", async || {
        Some(admin.json("/api/v1/operations").await).filter(|shown| {
            shown["realm"]["visitors"] == 1 && shown["hosts"][0]["readings"].is_object()
        })
    })
    .await;
    let (own, other) = (&shown["hosts"][0]["readings"], &shown["hosts"][1]["readings"]);
    assert_eq!(
        (&own["memory_total_bytes"], &other["cpu_permille"]),
        (&sent["memory_total_bytes"], &sent["cpu_permille"])
    );
    assert!(
        own["database_bytes"].as_u64() > Some(50_000)
            && shown["realm"]["sockets"].as_u64() > Some(0)
    );
    assert_eq!((&other["log_bytes"], &other["model_reachable"]), (&json!(12), &json!(true)));
    assert_eq!(shown["hosts"][1]["services"], json!(["running", "stopped"]));
    assert_eq!(shown["admin"]["hosts"][1]["note"], "Two\nlines");

    let metrics = admin.text("/metrics").await;
    for line in [
        "# TYPE emberwake_model_calls_total counter",
        "emberwake_visitors 1",
        "emberwake_host_log_bytes{host=\"2\"} 12",
        "emberwake_check{check=\"services\",host=\"2\"} 2",
        r#"emberwake_host_info{host="2",name="The \"attic\" \\"} 1"#,
    ] {
        assert!(metrics.lines().any(|one| one == line), "{line} is not in\n{metrics}");
    }
    let scraper = admin.give(json!({"type": "create_account", "name": "Scraper", "role": "player", "password": PASSWORD})).await;
    let scraper = admin.give(json!({"type": "create_token", "account": scraper["id"]})).await;
    let scraped = client()
        .get(server.url("/metrics"))
        .bearer_auth(scraper["token"].as_str().unwrap())
        .send()
        .await
        .unwrap();
    assert!(header(&scraped, "content-type").starts_with("text/plain; version=0.0.4"));
    let scraped = scraped.text().await.unwrap();
    assert!(
        scraped.contains("emberwake_host_cpu_ratio")
            && !scraped.contains("attic")
            && !scraped.contains("absent")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_key_in_a_failing_url_is_in_no_page_alert_or_log() {
    let (folder, failing, working) =
        (tempfile::tempdir().unwrap(), Receiver::start(), Receiver::start());
    failing.answer_with(500);
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let with_key = |url: &str| url.replace("://", "://me:SESAME@") + "/SESAME?key=SESAME";
    let urls =
        [&failing.url, &format!("http://{}", deaf.local_addr().unwrap())].map(|url| with_key(url));
    let stderr = fs::File::create(folder.path().join("stderr")).unwrap();
    let mut command = emberwake(
        folder.path(),
        &["serve", "--json", "--log", "trace", "--residents", "0", "--check-every", "1"],
    );
    let server =
        Server::spawn(command.args(ANY_PORTS).args(["--model-url", &urls[0]]).stderr(stderr));
    let admin = server.first_admin().await;
    let mut seen = Vec::new();
    for url in [&urls[0], &urls[1], &working.url, &urls[0].replace("http", "gopher")] {
        seen.push(admin.give(json!({"type": "add_webhook", "url": url, "idempotency_key": seen.len().to_string()})).await.to_string());
    }
    for webhook in [1, 2] {
        let answer = admin.give(json!({"type": "test_webhook", "webhook": webhook})).await;
        assert_eq!(answer["error"]["code"], "undelivered");
        seen.push(answer.to_string());
    }
    let host = admin.give(json!({"type": "add_host", "name": "Attic"})).await;
    let run = |arguments: &[&str]| {
        let finished = finish(
            emberwake(folder.path(), arguments)
                .env("EMBERWAKE_TOKEN", host["token"].as_str().unwrap()),
            "",
        );
        finished.stdout + &finished.stderr
    };
    for url in [&urls[0], &urls[1], &urls[0].replace("http", "gopher")] {
        seen.push(run(&["monitor", "--once", "--log", "trace", "--url", url]));
        seen.push(run(&[&["doctor", "--model-url", url][..], &ANY_PORTS].concat()));
    }

    eventually("the alert about the model", async || {
        seen.push(run(&[
            "monitor",
            "--once",
            "--json",
            "--url",
            &admin.url,
            "--model-url",
            &urls[0],
        ]));
        working
            .received()
            .iter()
            .any(|alert| alert.body.contains("Model on Attic is down"))
            .then_some(())
    })
    .await;

    for path in [
        "/operations",
        "/visitor/operations",
        "/api/v1/operations",
        "/api/v1/audit",
        "/settings",
        "/metrics",
    ] {
        seen.push(admin.text(path).await);
    }
    assert_eq!(server.terminate(), Some(0));
    let log = fs::read_to_string(folder.path().join("data/logs/emberwake.log")).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines
            .iter()
            .any(|line| line["level"] == "WARN" && line["cause"] == "It answered with status 500.")
    );
    seen.extend([log, fs::read_to_string(folder.path().join("stderr")).unwrap()]);
    seen.extend(working.received().into_iter().map(|alert| alert.head + &alert.body));
    assert!(failing.received()[0].head.contains("SESAME"), "the key is used");
    assert_eq!(seen.iter().find(|text| text.contains("SESAME")), None);
}
