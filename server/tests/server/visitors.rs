//! The visitor listener as a browser, a crawler or a proxy meets it.

use std::io::Read;

use reqwest::Method;
use serde_json::json;
use tokio::{io::AsyncReadExt, net::TcpStream};

use crate::{
    access::status_line,
    site::{Plan, Site, header, outcome},
};

#[tokio::test(flavor = "multi_thread")]
async fn any_method_but_get_and_head_is_refused_everywhere() {
    let site = Site::start(Plan {
        allowed_origins: vec!["https://friend.example".parse().unwrap()],
        ..Plan::default()
    })
    .await;

    for (listener, prefix) in [(&site.visitor, ""), (&site.main, "/visitor")] {
        for path in
            ["/", "/api/v1/residents", "/api/v1/commands", "/fn/command", "/healthz", "/nowhere"]
        {
            for method in [
                Method::POST,
                Method::PUT,
                Method::PATCH,
                Method::DELETE,
                Method::OPTIONS,
                Method::TRACE,
            ] {
                let response =
                    listener.request(method, &format!("{prefix}{path}")).send().await.unwrap();
                assert_eq!(header(&response, "allow"), "GET, HEAD");
                assert_eq!(outcome(response).await, "405 method_not_allowed");
            }
        }
        assert_eq!(
            listener.request(Method::HEAD, &format!("{prefix}/")).send().await.unwrap().status(),
            200
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn dotfiles_source_maps_and_traversal_are_not_found() {
    let site = Site::with(0).await;
    let route = site.visitor.routes.iter().find(|route| route.path.starts_with("/assets")).unwrap();
    let styles = site.visitor.example_of(route).await;
    let assets = styles.trim_end_matches("/app.css");
    assert_eq!(status_line(&site.visitor, &format!("GET {styles} HTTP/1.1")).await, "HTTP/1.1 200");

    let within_assets =
        ["client.js.map", ".env", "../../Cargo.toml", "%2e%2e/%2e%2e/settings", "%ff"]
            .map(|name| format!("{assets}/{name}"));
    let elsewhere = [
        "/.env",
        "/.git/config",
        "/../settings",
        "//settings",
        "/residents/../settings",
        "/data/emberwake.sqlite3",
        "/assets/0/app.css",
    ];
    for path in within_assets.iter().map(String::as_str).chain(elsewhere) {
        assert_eq!(
            status_line(&site.visitor, &format!("GET {path} HTTP/1.1")).await,
            "HTTP/1.1 404",
            "{path}"
        );
        assert_eq!(
            status_line(&site.main, &format!("GET /visitor{path} HTTP/1.1")).await,
            "HTTP/1.1 404",
            "{path}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_answer_is_guarded_and_unindexed_until_the_owner_allows_it() {
    let site = Site::with(2).await;

    for listener in [&site.visitor, &site.main] {
        for path in ["/", "/sign-in", "/api/v1/feed", "/healthz", "/visitor/", "/nowhere"] {
            let response = listener.get(path).await;
            let policy = header(&response, "content-security-policy");
            assert!(
                policy.contains("script-src 'self' 'wasm-unsafe-eval';")
                    && policy.contains("frame-ancestors 'none'"),
                "{path}"
            );
            let others = ["x-content-type-options", "referrer-policy", "x-robots-tag"]
                .map(|name| header(&response, name));
            assert_eq!(others, ["nosniff", "no-referrer", "noindex, nofollow"], "{path}");
        }
    }
    assert!(site.visitor.text("/robots.txt").await.contains("Disallow: /"));

    site.give(json!({"type": "set_visitor_edition", "indexing": true})).await;

    assert_eq!(header(&site.visitor.get("/").await, "x-robots-tag"), "");
    assert!(!site.visitor.text("/").await.contains("noindex"));
    assert!(!site.visitor.text("/robots.txt").await.contains("Disallow"));
    assert!(site.main.text("/robots.txt").await.contains("Disallow: /"));
}

#[tokio::test(flavor = "multi_thread")]
async fn answers_are_compressed_and_revalidated_until_the_realm_changes() {
    let site = Site::with(10).await;

    for path in ["/", "/residents", "/api/v1/feed"] {
        let ask = async |name: &str, value: &str| {
            site.visitor.request(Method::GET, path).header(name, value).send().await.unwrap()
        };
        let first = site.visitor.get(path).await;
        let etag = header(&first, "etag").to_owned();
        assert_eq!(header(&first, "cache-control"), "no-cache");
        let plain = first.text().await.unwrap();
        let (mut from_brotli, mut from_gzip) = (String::new(), String::new());
        let brotli = ask("accept-encoding", "gzip, br").await.bytes().await.unwrap();
        brotli::Decompressor::new(&brotli[..], 4096).read_to_string(&mut from_brotli).unwrap();
        let gzip = ask("accept-encoding", "gzip").await.bytes().await.unwrap();
        flate2::read::GzDecoder::new(&gzip[..]).read_to_string(&mut from_gzip).unwrap();
        assert!(from_brotli == plain && from_gzip == plain && brotli.len() < plain.len() / 3);

        assert_eq!(ask("if-none-match", &etag).await.status(), 304);
        assert_eq!(
            header(&site.visitor.get(&format!("{path}?utm_source=chat")).await, "etag"),
            etag
        );
        site.served.advance(1_800).await.unwrap();
        assert_eq!(ask("if-none-match", &etag).await.status(), 200);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_in_great_demand_is_the_same_every_time() {
    let site = Site::with(50).await;
    let first = site.visitor.text("/residents").await;
    assert!(first.len() > 16 * 1024, "it is too small to be sent from a file");

    for _ in 0..100 {
        assert!(site.visitor.text("/residents").await == first);
    }
    let head = site.visitor.request(Method::HEAD, "/residents").send().await.unwrap();
    assert_eq!(header(&head, "content-length"), first.len().to_string());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_link_unfurls_into_a_picture_at_the_host_that_was_asked() {
    let site = Site::with(4).await;
    let mut pictures = Vec::new();

    for (page, picture) in [("/", "/preview.png"), ("/residents/2", "/residents/2/preview.png")] {
        let tunnelled = site
            .visitor
            .request(Method::GET, page)
            .header("host", "realm.example")
            .header("x-forwarded-proto", "https");
        let tunnelled = tunnelled.send().await.unwrap().text().await.unwrap();
        assert!(
            tunnelled.contains(&format!(
                r#"property="og:image" content="https://realm.example{picture}""#
            ))
        );
        assert!(!site.visitor.text(page).await.contains("realm.example"));
        pictures.push(site.visitor.get(picture).await.bytes().await.unwrap());
    }

    assert!(pictures.iter().all(|picture| picture.starts_with(b"\x89PNG")));
    assert!(pictures[0] != pictures[1]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_connection_past_the_limit_is_told_so() {
    let site = Site::start(Plan { most_connections: Some(1), ..Plan::default() }).await;
    let connect =
        async || TcpStream::connect(site.visitor.url.trim_start_matches("http://")).await.unwrap();
    let _silent = connect().await;

    let mut answer = String::new();
    connect().await.read_to_string(&mut answer).await.unwrap();

    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains("The limit of 1 connections"));
}
