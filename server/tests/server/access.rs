//! Who gets what, on every route of every listener.

use std::{collections::BTreeSet, fmt::Write};

use api::commands::CommandName;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use terms::Keyword;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::site::{Listener, PASSWORD, Plan, Site, at, header, outcome};

const ROLES: [&str; 3] = ["player", "gm", "admin"];

async fn accounts(site: &Site) -> Vec<Value> {
    let mut accounts = Vec::new();
    for role in ROLES {
        accounts.push(site.account(role, role).await);
    }
    accounts
}

async fn tokens(site: &Site, accounts: &[Value]) -> Vec<String> {
    let mut tokens = Vec::new();
    for account in accounts {
        tokens.push(site.token(account).await);
    }
    let agent = site.give(json!({"type": "create_agent", "name": "Quill", "resident": 1})).await;
    tokens.push(agent["token"].as_str().unwrap().to_owned());
    tokens
}

/// One line of a table: the outcome for a stranger, then for each role, then for an agent.
async fn row(tokens: &[String], label: &str, request: impl Fn() -> RequestBuilder) -> String {
    let mut line = format!("{label:<66}{:<24}", outcome(request().send().await.unwrap()).await);
    for token in tokens {
        let response = request().bearer_auth(token).send().await.unwrap();
        write!(line, "{:<24}", outcome(response).await).unwrap();
    }
    format!("{}\n", line.trim_end())
}

fn heading(title: &str) -> String {
    format!(
        "\n{title:<66}{:<24}{:<24}{:<24}{:<24}agent\n",
        "anonymous", ROLES[0], ROLES[1], ROLES[2]
    )
}

fn body_for(path: &str) -> Value {
    let command = json!({"type": "set_community_switches"});
    match path {
        "/api/v1/commands" => command,
        "/fn/command" => json!({"command": command.to_string()}),
        "/mcp" => json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
        "/fn/sign-in" => json!({"name": "admin", "password": PASSWORD}),
        "/fn/first-admin" => json!({"link": "a guess", "name": "Intruder", "password": PASSWORD}),
        "/fn/register" => json!({"name": "Intruder", "password": PASSWORD}),
        "/fn/reset" => json!({"link": "a guess", "password": PASSWORD}),
        _ => json!({}),
    }
}

/// The run is the player's, and is private and under way.
#[tokio::test(flavor = "multi_thread")]
async fn every_route_as_every_caller_on_every_listener() {
    let site = Site::with(4).await;
    let accounts = accounts(&site).await;
    let lasting = tokens(&site, &accounts).await;
    let create = json!({"type": "create_character", "name": "Ada", "class": "wayhunter"});
    for command in [create, json!({"type": "launch_run"})] {
        site.play.command(&lasting[0], command).await;
    }
    let mut routes = site.main.routes.clone();
    assert!(site.visitor.routes.iter().all(|route| route.method.is_safe()));
    assert!(site.play.routes.iter().all(|route| routes.contains(route)));
    routes.extend(site.visitor.routes.iter().filter(|it| !site.main.routes.contains(it)).cloned());
    site.share_a_part().await;
    routes.sort_by_key(|route| (route.path.starts_with("/visitor"), route.path.clone()));

    let mut table = String::new();
    for (title, listener) in [
        ("MAIN LISTENER", &site.main),
        ("VISITOR LISTENER", &site.visitor),
        ("PLAY LISTENER", &site.play),
    ] {
        table += &heading(title);
        for route in &routes {
            let path = listener.example_of(route).await;
            let request = |path: &str| match route.method {
                Method::POST => listener
                    .request(Method::POST, path)
                    .header("accept", "application/json, text/event-stream")
                    .json(&body_for(path)),
                _ => listener.request(route.method.clone(), path),
            };
            let tokens = match path.as_str() {
                "/fn/sign-out" => tokens(&site, &accounts).await,
                _ => lasting.clone(),
            };
            let label = format!("{} {}", route.method, route.path);
            table += &row(&tokens, &label, || request(&path)).await;
            if path.ends_with("/api/v1/page") || path.ends_with("/api/v1/stream") {
                for href in [
                    "/settings",
                    "/audit",
                    "/players",
                    "/operations",
                    "/account",
                    "/play",
                    "/runs/1",
                    "/memorials",
                    "/models",
                    "/usage",
                    "/prompts",
                    "/director",
                    "/population",
                    "/homes",
                    "/game",
                    "/characters/1",
                    "/storm",
                    "/hub",
                    "/tables",
                    "/tables/1",
                    "/bestiary",
                    "/agents",
                    "/library",
                ] {
                    let request = || request(&format!("{path}?{}", at(href)));
                    table += &row(&tokens, &format!("  at {href}"), request).await;
                }
            }
        }
    }
    insta::assert_snapshot!(table);
}

/// Each is sent with a field that none has, so 422 means that the caller was allowed. It takes
/// realms of its own, since an address may give only so many commands.
async fn every_command(listener: fn(&Site) -> &Listener, path: &str) -> String {
    let mut table = String::new();
    for some in CommandName::ALL.chunks(50) {
        let site = Site::with(1).await;
        let tokens = tokens(&site, &accounts(&site).await).await;
        for name in some {
            let command = json!({"type": name.key(), "no_such_field": 1});
            let body = if path == "/fn/command" {
                json!({"command": command.to_string()})
            } else {
                command
            };
            let request = || listener(&site).request(Method::POST, path).json(&body);
            table += &row(&tokens, name.key(), request).await;
        }
    }
    table
}

#[tokio::test(flavor = "multi_thread")]
async fn every_command_as_every_caller_through_both_doors() {
    let through_both = async |listener| {
        let by_api = every_command(listener, "/api/v1/commands").await;
        let by_page = every_command(listener, "/fn/command").await;
        for (page, api) in by_page.lines().zip(by_api.lines()) {
            let agents_cell = api.rfind("  ").unwrap();
            assert_eq!(
                (&page[..agents_cell], page[agents_cell..].trim()),
                (&api[..agents_cell], "401 unauthenticated")
            );
        }
        by_api
    };
    let listeners: [fn(&Site) -> &Listener; 2] = [|site| &site.main, |site| &site.play];

    let (main, play) = (through_both(listeners[0]).await, through_both(listeners[1]).await);

    for line in play.lines() {
        let cells: Vec<_> = line.split("  ").map(str::trim).filter(|it| !it.is_empty()).collect();
        assert_eq!(cells[3..5], [cells[2]; 2], "staff are players here");
    }
    let table = [heading("MAIN LISTENER"), main, heading("PLAY LISTENER"), play].concat();
    insta::assert_snapshot!(table);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_sign_in_is_valid_only_on_the_listener_that_issued_it() {
    let site = Site::with(0).await;
    site.account("Owner", "admin").await;

    for (issuer, other) in [(&site.main, &site.play), (&site.play, &site.main)] {
        let cookie = issuer.sign_in("Owner").await;
        let token = cookie.split(['=', ';']).nth(1).unwrap();
        for (listener, expected) in [(issuer, "200"), (other, "401 unauthenticated")] {
            let name = format!("emberwake_{}", listener.url.rsplit(':').next().unwrap());
            let ask = || listener.request(Method::GET, &format!("/api/v1/page?{}", at("/play")));
            for request in
                [ask().bearer_auth(token), ask().header("cookie", format!("{name}={token}"))]
            {
                assert_eq!(outcome(request.send().await.unwrap()).await, expected);
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stranger_on_the_play_listener_is_sent_to_watch_sign_in_or_register() {
    let site = Site::with(0).await;
    site.give(json!({"type": "set_visitor_edition", "hidden_sections": ["world"]})).await;

    for (path, expected) in [
        ("/", "/visitor/"),
        ("/runs", "/visitor/runs"),
        ("/world", "/sign-in?next=%2Fworld"),
        ("/runs/1", "/sign-in?next=%2Fruns%2F1"),
        ("/play", "/sign-in?next=%2Fplay"),
        ("/play?invitation=abc", "/register?next=%2Fplay%3Finvitation%3Dabc"),
    ] {
        assert_eq!(header(&site.play.get(path).await, "location"), expected);
        site.play.text(expected).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_server_function_in_the_binary_is_among_the_routes() {
    let site = Site::with(0).await;

    let registered: BTreeSet<_> =
        leptos::server_fn::axum::server_fn_paths().map(|(path, _)| path).collect();

    let mounted = site
        .main
        .routes
        .iter()
        .map(|route| route.path.as_str())
        .filter(|path| path.starts_with("/fn/"));
    assert_eq!(registered, mounted.collect());
}

#[tokio::test(flavor = "multi_thread")]
async fn the_openapi_document_is_whole() {
    let document = Site::with(0).await.main.json("/api/v1/openapi.json").await;

    let text = serde_json::to_string_pretty(&document).unwrap();
    for name in
        text.split("#/components/schemas/").skip(1).map(|rest| rest.split('"').next().unwrap())
    {
        assert!(
            document["components"]["schemas"][name].is_object(),
            "{name} is referred to but not described"
        );
    }
    let roles = &document["components"]["schemas"]["Role"]["enum"];
    assert_eq!(*roles, json!(["player", "gm", "admin"]), "values are listed as they are sent");
    insta::assert_snapshot!(text);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_cookie_writes_only_through_a_server_function_from_this_site() {
    let site = Site::start(Plan {
        allowed_origins: vec!["https://friend.example".parse().unwrap()],
        ..Plan::default()
    })
    .await;
    let token = site.token(&site.account("Owner", "admin").await).await;
    let cookie = site.sign_in("Owner").await;
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax")
            && !cookie.contains("Secure")
    );
    let post = |path: &str, origin: &str| {
        site.main.request(Method::POST, path).json(&body_for(path)).header("origin", origin)
    };
    let with_cookie = async |path, origin| {
        outcome(
            post(path, origin)
                .header("cookie", cookie.split(';').next().unwrap())
                .send()
                .await
                .unwrap(),
        )
        .await
    };

    assert_eq!(with_cookie("/fn/command", &site.main.url).await, "200");
    assert_eq!(with_cookie("/api/v1/commands", &site.main.url).await, "401 unauthenticated");
    for origin in ["https://stranger.example", "https://friend.example", "null", &site.visitor.url]
    {
        assert_eq!(with_cookie("/fn/command", origin).await, "403 cross_origin");
        assert_eq!(with_cookie("/fn/sign-in", origin).await, "403 cross_origin");
    }

    let listed = post("/api/v1/commands", "https://friend.example")
        .bearer_auth(&token)
        .send()
        .await
        .unwrap();
    assert_eq!(
        (listed.status().as_u16(), header(&listed, "access-control-allow-origin")),
        (200, "https://friend.example")
    );
    assert_eq!(header(&listed, "access-control-allow-credentials"), "");
    let unlisted = post("/api/v1/commands", "https://stranger.example")
        .bearer_auth(&token)
        .send()
        .await
        .unwrap();
    assert_eq!(
        (unlisted.status().as_u16(), header(&unlisted, "access-control-allow-origin")),
        (403, "")
    );
}

/// The first line of the answer to a request that is written by hand.
pub async fn status_line(listener: &Listener, head: &str) -> String {
    let mut stream = TcpStream::connect(listener.url.trim_start_matches("http://")).await.unwrap();
    stream.write_all(format!("{head}\r\nhost: localhost\r\n\r\n").as_bytes()).await.unwrap();
    let mut line = [0; 12];
    stream.read_exact(&mut line).await.unwrap();
    String::from_utf8_lossy(&line).into_owned()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stranger_is_refused_before_the_body_is_read() {
    let site = Site::with(0).await;

    for path in ["/api/v1/commands", "/fn/command"] {
        let never_finished = format!("POST {path} HTTP/1.1\r\ncontent-length: 1000");
        assert_eq!(status_line(&site.main, &never_finished).await, "HTTP/1.1 401");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_malformed_request_gets_a_coded_refusal() {
    let site = Site::with(2).await;
    let token = site.token(&site.account("Owner", "admin").await).await;
    let send = async |method, path: &str, body: String| {
        outcome(
            site.main.request(method, path).bearer_auth(&token).body(body).send().await.unwrap(),
        )
        .await
    };

    for path in ["/api/v1/commands", "/fn/command"] {
        assert_eq!(send(Method::POST, path, "{".into()).await, "400 invalid_request");
        assert_eq!(send(Method::POST, path, "[".repeat(60_000)).await, "400 invalid_request");
        assert_eq!(send(Method::POST, path, " ".repeat(65_537)).await, "413 too_large");
        assert_eq!(send(Method::GET, path, String::new()).await, "405 method_not_allowed");
    }
    for (path, expected) in [
        ("/api/v1/residents?limit=500", "200"),
        ("/api/v1/residents?limit=501", "422 invalid_field"),
        ("/api/v1/residents?cursor=999", "422 invalid_field"),
        ("/api/v1/feed?cursor=18446744073709551615", "200"),
        ("/api/v1/feed?kind=gossip", "422 invalid_field"),
        ("/api/v1/residents/99999999999", "404 not_found"),
        ("/api/v1/residents/%ff", "404 not_found"),
        ("/api/v1/nothing", "404 not_found"),
    ] {
        assert_eq!(send(Method::GET, path, String::new()).await, expected, "{path}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_url_honours_the_base_path() {
    let site = Site::start(Plan {
        residents: 4,
        address: "https://example.org/realm/".parse().unwrap(),
        ..Plan::default()
    })
    .await;
    site.account("Owner", "admin").await;

    let cookie = site.sign_in("Owner").await;
    assert!(cookie.contains("Path=/realm") && cookie.contains("Secure"));
    assert_eq!(
        header(&site.main.get("/realm/world?map=2").await, "location"),
        "/realm/sign-in?next=%2Fworld%3Fmap%3D2"
    );
    for (listener, path, base) in [
        (&site.visitor, "/realm", "/realm"),
        (&site.visitor, "/", "/realm"),
        (&site.main, "/realm/visitor", "/realm/visitor"),
    ] {
        let page = listener.text(path).await;
        let links: Vec<_> = ["href=\"/", "src=\"/", "action=\"/"]
            .iter()
            .flat_map(|start| page.split(start).skip(1))
            .collect();
        // The ways in to play, and back to the dashboard, lead out of the nested edition.
        let homes = [&base[1..], "realm/sign-in\"", "realm/register\"", "realm/\""];
        let stray = links.iter().find(|link| !homes.iter().any(|home| link.starts_with(home)));
        assert!(links.len() > 10, "{path}");
        assert_eq!(stray.and_then(|link| link.split('"').next()), None, "{path}");
        assert!(page.contains(&format!("https://example.org{base}/preview.png")));
    }
}
