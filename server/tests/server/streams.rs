//! Live pages: deltas, resuming, and streams that must end.

use std::time::Duration;

use api::delta::Delta;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpSocket};

use crate::site::{Events, PASSWORD, PATIENCE, Plan, Site, at, outcome};

async fn follow(site: &Site, href: &str, cursor: &Value) -> Events {
    Events::of(
        site.visitor
            .get(&format!("/api/v1/stream?{}&cursor={}", at(href), cursor.as_str().unwrap()))
            .await,
    )
}

async fn live(site: &Site, href: &str) -> Value {
    site.visitor.json(&format!("/api/v1/page?{}", at(href))).await
}

/// Applies deltas to `held` until it is at the same cursor as `wanted`; returns their size.
async fn catch_up(held: &mut Value, events: &mut Events, wanted: &Value) -> usize {
    let mut bytes = 0;
    while held["cursor"] != wanted["cursor"] {
        let event = events.next().await.unwrap();
        assert_eq!(event.name, "delta");
        bytes += event.data.to_string().len();
        serde_json::from_value::<Delta>(event.data).unwrap().apply(&mut held["snapshot"]).unwrap();
        held["cursor"] = json!(event.id);
    }
    bytes
}

#[tokio::test(flavor = "multi_thread")]
async fn deltas_keep_every_page_equal_to_a_fresh_one_and_are_far_smaller() {
    let site = Site::with(30).await;

    for href in [
        "/",
        "/residents?sort=level",
        "/residents/3",
        "/world?map=2",
        "/community",
        "/recipes",
        "/events",
    ] {
        let mut held = live(&site, href).await;
        let mut events = follow(&site, href, &held["cursor"]).await;
        let mut bytes = 0;
        for _ in 0..10 {
            site.served.advance(20).await.unwrap();
            let fresh = live(&site, href).await;
            bytes += catch_up(&mut held, &mut events, &fresh).await;
            assert_eq!(held, fresh, "{href}");
        }
        assert!(bytes / 10 < held.to_string().len() / 4, "{href}: {bytes} bytes in ten deltas");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dropped_stream_resumes_and_an_unknown_cursor_gets_a_snapshot() {
    let site = Site::with(10).await;
    let mut held = live(&site, "/").await;
    for _ in 0..3 {
        site.served.advance(60).await.unwrap();
        live(&site, "/").await;
    }
    let fresh = live(&site, "/").await;

    let resume = site
        .visitor
        .request(Method::GET, "/api/v1/stream?cursor=older")
        .header("last-event-id", held["cursor"].as_str().unwrap());
    catch_up(&mut held, &mut Events::of(resume.send().await.unwrap()), &fresh).await;
    let lost = follow(&site, "/", &json!("1-2-3")).await.next().await.unwrap();

    assert_eq!(held, fresh);
    assert_eq!(
        (lost.name.as_str(), json!(lost.id), &lost.data),
        ("snapshot", fresh["cursor"].clone(), &fresh["snapshot"])
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn hiding_takes_effect_on_open_streams_and_nothing_hidden_is_replayed() {
    let site = Site::with(10).await;
    let before = live(&site, "/").await;
    site.served.advance(600).await.unwrap();
    let mut overview = follow(&site, "/", &live(&site, "/").await["cursor"]).await;
    let mut world = follow(&site, "/world", &live(&site, "/world").await["cursor"]).await;

    site.give(json!({"type": "set_visitor_edition", "hidden_sections": ["world"]})).await;

    assert_eq!(site.visitor.get("/world").await.status(), 404);
    assert_eq!(world.next().await.unwrap().data["code"], "hidden");
    assert!(world.next().await.is_none());
    for event in [
        overview.next().await.unwrap(),
        follow(&site, "/", &before["cursor"]).await.next().await.unwrap(),
    ] {
        assert_eq!(
            (event.name.as_str(), &event.data["page"]["overview"]["map"]),
            ("snapshot", &Value::Null)
        );
    }

    site.give(json!({"type": "set_visitor_edition", "enabled": false})).await;

    assert_eq!(overview.next().await.unwrap().name, "refused");
    for path in
        ["/", "/residents/1", "/preview.png", "/api/v1/residents", "/api/v1/feed", "/api/v1/stream"]
    {
        assert_eq!(
            [
                site.visitor.get(path).await.status(),
                site.main.get(&format!("/visitor{path}")).await.status()
            ],
            [404, 404]
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_new_password_a_disabled_account_or_a_lost_role_ends_a_stream() {
    let site = Site::with(0).await;
    site.account("Owner", "admin").await;

    for (name, mut change, code) in [
        ("One", json!({"type": "reset_password", "password": PASSWORD}), "unauthenticated"),
        ("Two", json!({"type": "set_account_disabled", "disabled": true}), "unauthenticated"),
        ("Three", json!({"type": "set_account_role", "role": "gm"}), "forbidden"),
    ] {
        change["account"] = site.account(name, "admin").await;
        let (cookie, token) = (site.sign_in(name).await, site.token(&change["account"]).await);
        let request =
            || site.main.request(Method::GET, &format!("/api/v1/stream?{}", at("/settings")));
        let mut streams = Vec::new();
        for request in [
            request().header("cookie", cookie.split(';').next().unwrap()),
            request().bearer_auth(token),
        ] {
            let mut events = Events::of(request.send().await.unwrap());
            assert_eq!(events.next().await.unwrap().name, "snapshot");
            streams.push(events);
        }

        site.give(change).await;

        for mut events in streams {
            let mut last = None;
            while let Some(event) = events.next().await {
                last = Some(event);
            }
            assert_eq!(last.unwrap().data["code"], code);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn followers_of_odd_pages_cannot_crowd_out_the_front_pages() {
    let site = Site::start(Plan {
        most_streams: Some(300),
        most_connections: Some(400),
        ..Plan::default()
    })
    .await;
    let open = async |href: &str| site.visitor.get(&format!("/api/v1/stream?{}", at(href))).await;
    let mut searches = Vec::new();
    for number in 0..256 {
        searches.push(Events::of(open(&format!("/residents?q={number}")).await));
    }

    assert_eq!(outcome(open("/residents?q=another").await).await, "503 busy");
    for href in ["/", "/world?map=2", "/residents", "/community", "/events", "/residents?q=7"] {
        assert_eq!(open(href).await.status(), 200, "{href}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn streams_are_capped_and_a_reader_that_stalls_loses_its_place() {
    let site = Site::start(Plan { residents: 50, most_streams: Some(1), ..Plan::default() }).await;
    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(1024).unwrap();
    let mut stalled = socket
        .connect(site.visitor.url.trim_start_matches("http://").parse().unwrap())
        .await
        .unwrap();
    stalled.write_all(b"GET /api/v1/stream HTTP/1.1\r\nhost: localhost\r\n\r\n").await.unwrap();
    stalled.readable().await.unwrap();

    assert_eq!(outcome(site.visitor.get("/api/v1/stream").await).await, "503 busy");
    assert_eq!(site.visitor.get("/").await.status(), 200);

    let freed = async {
        for change in 0.. {
            // Each change of settings sends the whole page again, which soon fills the socket.
            site.give(json!({"type": "set_realm_profile", "name": format!("Realm {change}")}))
                .await;
            tokio::time::sleep(Duration::from_millis(100)).await;
            if site.visitor.get("/api/v1/stream").await.status() == 200 {
                break;
            }
        }
    };
    tokio::time::timeout(PATIENCE, freed).await.unwrap();
}
