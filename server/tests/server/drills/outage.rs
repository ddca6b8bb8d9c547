//! PostgreSQL crashes and comes back, under two nodes and a replica.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use testbed::{OwnPostgres, eventually};
use wire::room::Standing;

use super::{
    at_most,
    cluster::{Cluster, step},
    scale,
    writers::Writers,
};
use crate::site::{Events, at, client, outcome};

async fn page(site: &str, href: &str) -> Value {
    let response = client().get(format!("{site}/api/v1/page?{}", at(href))).send().await.unwrap();
    response.json::<Value>().await.unwrap()["snapshot"].take()
}

async fn until_delayed(sites: &[String], is_delayed: bool) {
    for site in sites {
        eventually("the mark", async || {
            (page(site, "/").await["realm"]["delayed"] == is_delayed).then_some(())
        })
        .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn commands_are_refused_visitors_see_the_last_state_and_all_recovers() {
    let (mut postgres, database) = OwnPostgres::start();
    let cluster = Cluster::start(&database, 2).await;
    let (fight, mut writers, replica) =
        (cluster.launch().await, Writers::start(&cluster), cluster.start_replica());
    let sites = [cluster.node(0), cluster.node(1), &replica].map(|it| it.visitor_url(""));
    let socket = fight.play(&cluster.node(1).url("")).await;
    let (mut slowest_refusal, mut slowest_recovery) = (0f64, 0f64);

    for round in 0..scale(1, 5) {
        writers.go_on_for(20).await;
        let stream =
            client().get(replica.visitor_url("/api/v1/stream")).timeout(Duration::from_secs(300));
        let mut events = Events::of(stream.send().await.unwrap());
        until_delayed(&sites, false).await;

        postgres.crash();

        for index in 0..2 {
            let (asked_at, admin) = (Instant::now(), cluster.admin(index));
            let refusal = admin.give(json!({"type": "create_resident", "name": "Ila"})).await;
            slowest_refusal = slowest_refusal.max(asked_at.elapsed().as_secs_f64());
            assert_eq!(
                refusal["error"]["message"],
                "The realm's store is not answering. Try again shortly."
            );
        }
        until_delayed(&sites, true).await;
        while !events.next().await.unwrap().data.to_string().contains(r#""delayed":{"set":true}"#) {
        }
        for site in &sites {
            assert!(page(site, "/").await["page"].to_string().contains(r#""latest":[{"#));
            // Nobody had loaded these before.
            for href in ["/residents", "/residents/1", "/world", "/community", "/operations"] {
                assert_eq!(page(site, href).await["realm"]["delayed"], true, "{site}{href}");
            }
            let events = client().get(format!("{site}/api/v1/feed")).send().await.unwrap();
            assert_eq!(outcome(events).await, "503 unavailable");
        }
        socket.until("the room to stand still", |it| it.roster.standing == Standing::Saving).await;
        // Past every lease.
        tokio::time::sleep(Duration::from_secs(7 + 3 * round)).await;

        postgres.start_again();

        let back_at = Instant::now();
        writers.go_on_for(1).await;
        until_delayed(&sites, false).await;
        step(&socket).await;
        slowest_recovery = slowest_recovery.max(back_at.elapsed().as_secs_f64());
    }

    writers.go_on_for(20).await;
    let record = writers.check(&cluster, 0..2).await;
    assert!(
        record.refusals.iter().all(|it| it.ends_with("Try again shortly.")),
        "{:?}",
        record.refusals
    );
    at_most("the slowest refusal, in seconds", slowest_refusal, 1.0);
    at_most("the slowest recovery, in seconds", slowest_recovery, 5.0);
}
