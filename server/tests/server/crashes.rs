//! What survives the end of the process.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use testbed::{Database, on_both_databases};
use tokio::sync::mpsc;

use crate::{
    program::{Server, admin_token},
    site::{Events, client},
};

on_both_databases!(kill_9_loses_no_answered_command_and_nothing_that_was_shown);

const RESIDENTS: u64 = 20;
const WRITERS: u64 = 4;

async fn read(server: &Server, token: &str, path: &str) -> Value {
    client()
        .get(server.url(path))
        .bearer_auth(token)
        .send()
        .await
        .unwrap()
        .error_for_status()
        .unwrap()
        .json()
        .await
        .unwrap()
}

async fn everything(server: &Server, token: &str) -> Vec<Value> {
    let mut all = vec![read(server, token, "/api/v1/feed?limit=500").await];
    for id in 1..=RESIDENTS {
        all.push(read(server, token, &format!("/api/v1/residents/{id}")).await);
    }
    all
}

/// Adds memories until the server stops answering, reporting each that was answered.
async fn write_until_cut_off(
    url: String,
    token: String,
    name: String,
    answered: mpsc::UnboundedSender<String>,
) {
    let client = client();
    for count in 0..200 {
        let text = format!("{name}, memory {count}");
        let command =
            json!({"type": "add_memory", "resident": count % RESIDENTS + 1, "text": text});
        let Ok(response) = client.post(&url).bearer_auth(&token).json(&command).send().await else {
            return;
        };
        assert_eq!(response.status(), 200);
        answered.send(text).unwrap();
    }
}

async fn kill_9_loses_no_answered_command_and_nothing_that_was_shown(database: &Database) {
    let folder = tempfile::tempdir().unwrap();
    let store = ["--database-url", database.url.as_str()];
    let start = |speed| {
        Server::start(
            folder.path(),
            &[&store[..], &["--residents", "20", "--speed", speed]].concat(),
        )
    };
    let token = admin_token(folder.path(), &store);
    let (mut answered, mut shown) = (BTreeSet::new(), Vec::new());

    for round in 0..2 {
        let server = start("600");
        let mut events = Events::of(
            client().get(server.url("/api/v1/stream")).bearer_auth(&token).send().await.unwrap(),
        );
        events.next().await.unwrap();
        events.next().await.unwrap();
        let (report, mut reports) = mpsc::unbounded_channel();
        let write = |writer| {
            write_until_cut_off(
                server.url("/api/v1/commands"),
                token.clone(),
                format!("Round {round}, writer {writer}"),
                report.clone(),
            )
        };
        let writers: Vec<_> = (0..WRITERS).map(write).map(tokio::spawn).collect();
        drop(report);
        for _ in 0..40 {
            answered.insert(reports.recv().await.unwrap());
        }
        shown = read(&server, &token, "/api/v1/feed?limit=20").await["items"]
            .as_array()
            .unwrap()
            .clone();

        drop(server);

        while let Some(text) = reports.recv().await {
            answered.insert(text);
        }
        futures_util::future::try_join_all(writers).await.unwrap();
    }

    let server = start("0");
    let after = everything(&server, &token).await;
    let memories = after[1..].iter().flat_map(|resident| resident["memories"].as_array().unwrap());
    let kept: Vec<_> = memories
        .filter(|memory| memory["source"] == "operator")
        .map(|memory| memory["text"][0]["text"].as_str().unwrap().to_owned())
        .collect();
    let distinct = BTreeSet::from_iter(kept.iter().cloned());
    assert!(distinct.is_superset(&answered), "lost {:?}", answered.difference(&distinct));
    assert_eq!(kept.len(), distinct.len());
    assert!(shown.iter().all(|entry| after[0]["items"].as_array().unwrap().contains(entry)));
    let audited = database.execute("SELECT COUNT(*) FROM audit WHERE command = 'add_memory'").await;
    assert_eq!(audited, [kept.len().to_string()]);

    drop(server);
    assert_eq!(everything(&start("0"), &token).await, after);
}

#[tokio::test(flavor = "multi_thread")]
async fn sigterm_ends_streams_saves_and_exits() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--residents", "0", "--speed", "100"]);
    let mut events =
        Events::of(client().get(server.url("/visitor/api/v1/stream")).send().await.unwrap());
    events.next().await.unwrap();
    let shown = events.next().await.unwrap().data["fields"]["realm"]["fields"]["now"]["set"]
        .as_u64()
        .unwrap();

    assert_eq!(server.terminate(), Some(0));

    while events.next().await.is_some() {}
    let server = Server::start(folder.path(), &["--speed", "0"]);
    assert!(
        read(&server, "", "/visitor/api/v1/page").await["snapshot"]["realm"]["now"]
            .as_u64()
            .unwrap()
            >= shown
    );
}
