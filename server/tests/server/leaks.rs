//! Nothing private reaches a visitor.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::Ipv4Addr,
    num::NonZeroU32,
};

use api::{Caller, Heard, Link, Secret, Via};
use bytes::Bytes;
use reqwest::Method;
use serde_json::{Value, json};
use terms::RunId;
use testbed::{Line, ScriptedModel, eventually};
use wire::room::{Farewell, ToRoom};

use crate::{
    game,
    site::{Events, Listener, PATIENCE, Plan, Site, at, header},
    socket::Socket,
};

const RESIDENTS: usize = 8;

/// Fields that only staff's views have.
const STAFF_FIELDS: [&str; 8] = [
    "\"findings\"",
    "\"decision\"",
    "\"memories\"",
    "\"pending\"",
    "\"private_notes\"",
    "\"proposals\"",
    "\"declined\"",
    "\"failed\"",
];

/// Puts `marker` in every private field that takes text, and returns an admin's token.
async fn plant(site: &Site, marker: &str) -> String {
    let password = format!("{marker}-password");
    let account = site.give(json!({"type": "create_account", "name": format!("{marker}-name"), "role": "admin", "password": password})).await;
    let token = site.give(json!({"type": "create_token", "account": account["id"], "label": format!("{marker}-label")})).await;
    let token = token["token"].as_str().unwrap();
    let give = async |command: Value| {
        site.main
            .request(Method::POST, "/api/v1/commands")
            .bearer_auth(token)
            .json(&command)
            .send()
            .await
            .unwrap()
            .status()
    };

    for round in 0..2 {
        site.served.advance(1_800).await.unwrap();
        for resident in 1..=RESIDENTS {
            let key = format!("{marker}-key-{round}-{resident}");
            let memory = json!({"type": "add_memory", "resident": resident, "text": format!("{marker}-memory"), "importance": 10, "idempotency_key": key});
            let other = resident % RESIDENTS + 1;
            let note = json!({"type": "adjust_relationship", "resident": resident, "other": other, "trust": 30, "note": format!("{marker}-note")});
            assert_eq!([give(memory).await, give(note).await], [200, 200]);
        }
    }
    assert_eq!(give(json!({"type": "create_resident", "name": format!("{marker}-4")})).await, 422);
    assert_eq!(give(json!({"type": "pause_resident", "resident": 2})).await, 200);
    let talk = json!({"type": "say", "text": format!("{marker}-talk")});
    for command in [
        json!({"type": "create_table", "name": format!("{marker}-table")}),
        json!({"type": "act_at_table", "table": 1, "order": talk}),
        json!({"type": "save_sheet", "sheet": {"name": format!("{marker}-sheet")}}),
    ] {
        assert_eq!(give(command).await, 200);
    }
    site.share_a_part().await;
    let kept_back = json!({"type": "write_part", "name": format!("{marker}-part"), "content": format!("# {marker}-content")});
    site.give(kept_back).await;
    let agent = site.give(json!({"type": "create_agent", "name": format!("{marker}-agent"), "resident": 3, "scope": ["chat", "tasks"]})).await;
    let call = async |command| site.main.command(agent["token"].as_str().unwrap(), command).await;
    call(json!({"type": "take_seat"})).await;
    for command in [
        json!({"type": "whisper", "resident": 3, "text": format!("{marker}-asked")}),
        json!({"type": "create_task", "agent": 1, "text": format!("{marker}-task")}),
    ] {
        assert_eq!(give(command).await, 200);
    }
    call(json!({"type": "send", "parent": 1, "text": format!("{marker}-answered")})).await;
    call(json!({"type": "finish_task", "task": 1, "result": format!("{marker}-result")})).await;
    call(json!({"type": "leave_seat"})).await;
    let host = site.give(json!({"type": "add_host", "name": format!("{marker}-host")})).await;
    // An alert takes three reports in a row.
    for second in 0..3 {
        let report = json!({
            "at": realm::Clock::default().now() + std::time::Duration::from_secs(second),
            "cpu_permille": 1,
            "memory_available_bytes": 1,
            "memory_total_bytes": 2,
            "services": [{"name": format!("{marker}-service"), "state": "stopped"}],
            "note": format!("{marker}-remark"),
        });
        let request = site
            .main
            .request(Method::POST, "/api/v1/reports")
            .bearer_auth(host["token"].as_str().unwrap());
        assert_eq!(request.json(&report).send().await.unwrap().status(), 204);
        site.served.watch().refresh().await.unwrap();
        site.served.watch().check(realm::Traffic::default());
    }
    let url = format!("{}/{marker}-password", site.visitor.url.replace("http:", "https:"))
        .replace(' ', "");
    assert_eq!(
        give(json!({"type": "add_webhook", "url": url, "label": format!("{marker}-hook")})).await,
        200
    );
    token.to_owned()
}

/// It stays open through a whole crawl, and a request's limit covers all of its body.
async fn follow(listener: &Listener, href: &str) -> Events {
    let request = listener.request(Method::GET, &format!("/api/v1/stream?{}", at(href)));
    Events::of(request.timeout(10 * PATIENCE).send().await.unwrap())
}

/// Every route, and every page that can be reached by links with its data and its stream, by path.
async fn crawl(listener: &Listener, prefix: &str, token: &str) -> BTreeMap<String, String> {
    let fetch = async |path: &str| {
        let response = listener.request(Method::GET, path).bearer_auth(token).send().await.unwrap();
        let kind = header(&response, "content-type").to_owned();
        let body = match kind.as_str() {
            "text/event-stream" => Events::of(response).next().await.unwrap().data.to_string(),
            _ => String::from_utf8_lossy(&response.bytes().await.unwrap()).into_owned(),
        };
        (kind, body)
    };
    let mut waiting = BTreeSet::from([format!("{prefix}/api/v1/feed?limit=500")]);
    let is_ours = |path: &str| {
        if prefix.is_empty() { !path.starts_with("/visitor") } else { path.starts_with(prefix) }
    };
    for route in
        listener.routes.iter().filter(|route| route.method == Method::GET && is_ours(&route.path))
    {
        waiting.insert(listener.example_of(route).await);
    }
    waiting.extend((1..=RESIDENTS).map(|id| format!("{prefix}/api/v1/residents/{id}")));

    let mut found = BTreeMap::new();
    while let Some(path) = waiting.pop_first() {
        let (kind, body) = fetch(&path).await;
        // A filtered page is read, but its own links are not followed, or the crawl would never end.
        if kind.starts_with("text/html") && !path.contains('?') {
            let links = body.split("<a ").skip(1).filter_map(|tag| {
                tag.split('>').next()?.split("href=\"").nth(1)?.split('"').next()
            });
            let links = links
                .filter(|link| link.starts_with('/') && is_ours(link))
                .map(|link| link.replace("&amp;", "&"));
            let data = ["page", "stream"]
                .map(|route| format!("{prefix}/api/v1/{route}?{}", at(&path[prefix.len()..])));
            waiting.extend(
                links.chain(data).filter(|next| *next != path && !found.contains_key(next)),
            );
        }
        found.insert(path, body);
    }
    found
}

#[tokio::test(flavor = "multi_thread")]
async fn no_marker_in_a_private_field_shows_to_a_visitor() {
    let site = Site::with(RESIDENTS).await;
    let mut open_stream = follow(&site.visitor, "/residents/1").await;
    let token = plant(&site, "SECRET").await;
    let operations = site.main.request(Method::GET, "/api/v1/operations").bearer_auth(&token);
    let operations: Value = operations.send().await.unwrap().json().await.unwrap();
    assert!(operations["admin"]["alerts"].to_string().contains("SECRET-service"), "{operations}");

    let dashboard = crawl(&site.main, "", &token).await.into_values().collect::<String>();
    let shown_to_admins = [
        "SECRET-name",
        "SECRET-label",
        "SECRET-memory",
        "SECRET-note",
        "SECRET-host",
        "SECRET-service",
        "SECRET-remark",
        "SECRET-hook",
        "SECRET-folder",
        "Waiting to be paused",
    ];
    assert!(
        shown_to_admins.iter().chain(&STAFF_FIELDS[..6]).all(|marker| dashboard.contains(marker)),
        "the crawl is blind"
    );
    assert!(!dashboard.contains("SECRET-password") && !dashboard.contains(&token));

    let mut seen = crawl(&site.visitor, "", &token).await;
    seen.extend(crawl(&site.main, "/visitor", &token).await);
    site.give(json!({"type": "set_visitor_edition", "enabled": false})).await;
    while let Some(event) = open_stream.next().await {
        seen.insert(format!("event {}", event.id), event.data.to_string());
    }
    assert!(seen.len() > 100);
    let is_about_the_realm = |path: &str| !path.contains("/assets/");
    for (path, body) in seen.iter().filter(|(path, _)| is_about_the_realm(path)) {
        for marker in ["SECRET", "Waiting to be", "operator", &token].iter().chain(&STAFF_FIELDS) {
            assert!(!body.contains(marker), "{path} shows {marker}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_provider_that_repeats_its_prompt_gives_no_whisper_brief_or_key_to_a_visitor() {
    let (site, model) = (Site::with(3 * RESIDENTS).await, ScriptedModel::start());
    let admin = site.token(&site.account("Owner", "admin").await).await;
    let player = site.player("SECRET-account", "SECRET-hero").await;
    let mut open_stream = follow(&site.visitor, "/").await;
    let url = format!("{}/v1", model.url);
    for command in [
        json!({"type": "set_model_provider", "url": url, "model": "SECRET-model", "api_key": "SECRET-api-key"}),
        json!({"type": "set_model_budget", "calls_per_hour": 10_000}),
        json!({"type": "create_home", "name": "SECRET-home", "zone": 1}),
        json!({"type": "assign_home", "home": 1, "resident": 1, "occupant": true}),
        json!({"type": "preview_direction", "experience": "festival", "zone": 1, "player": "SECRET-hero", "brief": "SECRET-brief"}),
        json!({"type": "start_direction", "direction": 1}),
        json!({"type": "set_hardcore", "permanent_death": true, "verified_death": false, "lethality": 100}),
    ] {
        site.give(command).await;
    }
    model.always(Line::Echoes);
    for resident in 1..=3 * RESIDENTS {
        site.give(json!({"type": "add_memory", "resident": resident, "text": "SECRET-memory", "importance": 10})).await;
        let whisper = json!({"type": "whisper", "resident": resident, "text": "SECRET-whisper"});
        site.main.command(if resident <= RESIDENTS { &player } else { &admin }, whisper).await;
    }
    let echoed = async |path| site.visitor.text(path).await.contains(" is a level ");
    let mut turn = 0;
    eventually("a model's words in public, and a death", async || {
        turn += 1;
        model.always(if turn % 4 == 0 { Line::EchoesItsKey } else { Line::Echoes });
        site.served.advance(30).await.unwrap();
        let is_all_there = echoed("/api/v1/residents").await
            && echoed("/api/v1/feed?kind=talk&limit=500").await
            && site.visitor.text("/memorials").await.contains("Slain by")
            && model.calls().iter().any(|call| {
                call.body.contains("SECRET-brief") && call.body.contains("response_format")
            });
        is_all_there.then_some(())
    })
    .await;

    let mut dashboard = String::new();
    for path in [
        "/models",
        "/prompts",
        "/director",
        "/homes",
        "/residents/1",
        "/usage",
        "/population",
        "/settings",
    ] {
        dashboard += &site
            .main
            .request(Method::GET, path)
            .bearer_auth(&admin)
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap();
    }
    for marker in ["model", "home", "hero", "brief", "memory", "whisper"] {
        assert!(dashboard.contains(&format!("SECRET-{marker}")), "there is no {marker} to leak");
    }
    assert!(!dashboard.contains("SECRET-api-key"));
    let mut seen = crawl(&site.visitor, "", &admin).await;
    site.give(json!({"type": "set_visitor_edition", "enabled": false})).await;
    while let Some(event) = open_stream.next().await {
        seen.insert(format!("event {}", event.id), event.data.to_string());
    }
    assert!(seen.contains_key("/memorials"));
    for (path, body) in seen.iter().filter(|(path, _)| !path.contains("/assets/")) {
        assert!(
            !body.contains("SECRET") && !body.contains("\"whispers\""),
            "{path} shows a marker"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_human_of_a_game_server_shows_to_a_visitor() {
    let game = game::with_script();
    game.lua(&format!(
        "game.crowd({RESIDENTS}, 1); game.bot{{name='Ila'}}; game.bot{{name='Bren'}}; game.human{{name='SECRETHERO'}};
         game.guild('SECRET-guild', 'SECRETHERO', 'Bren'); game.group('SECRETHERO', 'Ila'); game.run(6)"
    ));
    let site = Site::start(Plan { game_url: Some(game.url()), ..Plan::default() }).await;
    site.served.poll_game().await.unwrap();
    let admin = site.token(&site.account("Owner", "admin").await).await;
    let mut open_stream = follow(&site.visitor, "/").await;
    site.give(json!({"type": "set_game_controls", "allow": ["whisper"]})).await;
    site.give(json!({"type": "set_hardcore", "permanent_death": true})).await;
    for deed in [
        "game.whisper('SECRETHERO', 'Ila', 'SECRET-whisper')",
        "game.quest('SECRETHERO', 9, 'SECRET-quest'); game.quest('Ila', 9)",
        "game.kill_bot('Bren', {player='SECRETHERO'})",
    ] {
        game.lua(&format!("{deed}; game.run(5)"));
        site.served.poll_game().await.unwrap();
        site.served.advance(5).await.unwrap();
    }

    let dashboard = crawl(&site.main, "", &admin).await.into_values().collect::<String>();
    let markers = ["SECRETHERO", "SECRET-guild", "SECRET-whisper", "SECRET-quest", &game.prefix];
    for marker in markers {
        assert!(dashboard.contains(marker), "there is no {marker} to leak");
    }
    let mut seen = crawl(&site.visitor, "", &admin).await;
    site.give(json!({"type": "set_visitor_edition", "enabled": false})).await;
    while let Some(event) = open_stream.next().await {
        seen.insert(format!("event {}", event.id), event.data.to_string());
    }
    assert!(seen["/memorials"].contains("Bren"));
    for (path, body) in seen.iter().filter(|(path, _)| !path.contains("/assets/")) {
        assert_eq!(markers.iter().find(|marker| body.contains(*marker)), None, "{path}");
    }
}

/// A player who only says that they are there. No real socket keeps up with a hurried fight.
struct Idler(u32);

impl Link for Idler {
    fn receive(&mut self) -> Heard {
        self.0 += 1;
        if self.0.is_multiple_of(16) { Heard::Frame(Bytes::new()) } else { Heard::Nothing }
    }

    fn send(&mut self, _: Bytes) {}

    fn flush(&mut self) {}

    fn close(&mut self, _: Farewell) {}
}

async fn sit_through(site: &Site, token: &str, run: u32) {
    let caller = Caller {
        token: Some(Secret::new(token)),
        listener: api::Listener::Play,
        via: Via::Api,
        address: Ipv4Addr::LOCALHOST.into(),
    };
    let backend = site.served.backend();
    backend.enter_room(&caller, RunId(run), None).await.unwrap().enter(Box::new(Idler(0)));
    site.served.set_fight_pace(NonZeroU32::new(200).unwrap());
    eventually("the run to end", async || backend.replay(&caller, RunId(run), None).await.ok())
        .await;
    site.served.set_fight_pace(NonZeroU32::MIN);
    // Time for the residents to come back and talk of it.
    site.served.advance(1).await.unwrap();
    site.served.advance(1_800).await.unwrap();
}

/// The first run is public and won, the second private and won, and the third public and under way.
#[tokio::test(flavor = "multi_thread")]
async fn no_players_name_or_chat_shows_to_a_visitor() {
    let site = Site::with(RESIDENTS).await;
    let admin = site.token(&site.account("Owner", "admin").await).await;
    let token = site.player("SECRET-account", "SECRET-hero").await;
    let give = async |command| site.play.command(&token, command).await;
    give(json!({"type": "plan_run", "boss": 1, "policy": "beginner"})).await;
    let mut open_stream = follow(&site.visitor, "/runs").await;
    let mut seen = BTreeMap::new();

    for (run, is_public) in [(1, true), (2, false), (3, true)] {
        give(json!({"type": "set_watchable", "watchable": is_public})).await;
        give(json!({"type": "launch_run"})).await;
        let path = format!("/runs/{run}/socket");
        let visitor = Socket::open(&site.visitor.at(&path), &[]).await.unwrap();
        let player = Socket::holding(&token, &site.play.at(&path)).await;
        player.say(ToRoom::AskReady);
        player.say(ToRoom::Chat("SECRET-chat"));
        eventually("the chat", async || player.text().contains("SECRET-chat").then_some(())).await;
        assert!(player.text().contains("SECRET-hero"));
        let chatted_at = player.read(|it| it.steps.last().copied());
        visitor
            .until("more of the fight", |it| it.is_closed || it.steps.last().copied() > chatted_at)
            .await;
        assert_eq!(visitor.text().contains("A player"), is_public);
        seen.insert(path, visitor.text());
        if run < 3 {
            drop((player, visitor));
            sit_through(&site, &token, run).await;
        }
        let replay = site.visitor.get(&format!("/runs/{run}/replay")).await;
        assert_eq!(replay.status(), [200, 404, 409][run as usize - 1]);
        seen.insert(format!("replay {run}"), replay.text().await.unwrap());
    }
    let mut remembered = String::new();
    for id in 1..=RESIDENTS {
        let resident = site.main.request(Method::GET, &format!("/api/v1/residents/{id}"));
        remembered += &resident.bearer_auth(&admin).send().await.unwrap().text().await.unwrap();
    }
    assert!(remembered.contains("SECRET-hero"), "there is nothing to leak");

    seen.extend(crawl(&site.visitor, "", &token).await);
    site.give(json!({"type": "set_visitor_edition", "enabled": false})).await;
    while let Some(event) = open_stream.next().await {
        seen.insert(format!("event {}", event.id), event.data.to_string());
    }
    for (path, body) in seen.iter().filter(|(path, _)| !path.contains("/assets/")) {
        assert!(!body.contains("SECRET"), "{path} shows a marker");
    }
    let pages = seen.iter().filter(|(path, _)| path.contains("runs"));
    assert!(pages.filter(|(_, body)| body.contains("A player")).count() > 3, "the crawl is blind");
}

/// Blanks the two things that differ between any two realms: cursors and the wall clock.
fn without_clocks(body: &str) -> String {
    [
        ("\"cursor\":\"", '"'),
        ("\"observed_at\":", ','),
        ("\"checked_at\":", ','),
        ("\"reported_at\":", ','),
    ]
    .iter()
    .fold(body.to_owned(), |body, (start, end)| {
        let mut parts = body.split(start);
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |kept, part| kept + &part[part.find(*end).unwrap()..])
    })
}

#[tokio::test(flavor = "multi_thread")]
async fn two_realms_that_differ_only_in_private_text_look_the_same() {
    let mut crawls = Vec::new();
    for marker in ["Apples", "A much longer story"] {
        let site = Site::with(RESIDENTS).await;
        plant(&site, marker).await;
        site.served.advance(3_600).await.unwrap();
        let seen = crawl(&site.visitor, "", "").await;
        let tidy = |(path, body): (String, String)| {
            // Its charts move with the wall clock. The JSON before them holds all else that it shows.
            let body = match path.contains("operations") {
                true if path == "/api/v1/operations" => body.split("\"history\"").next().unwrap(),
                true => "",
                false => &body,
            };
            (path, without_clocks(body).replace(site.visitor.url.trim_start_matches("http://"), ""))
        };
        crawls.push((
            seen.into_iter()
                .filter(|(path, _)| !path.contains("back="))
                .map(tidy)
                .collect::<Vec<_>>(),
            site.served.public_reader().revision().commit,
        ));
    }

    let [(one, one_commits), (other, other_commits)] = &crawls[..] else { panic!() };
    assert_eq!((one.len(), one_commits), (other.len(), other_commits));
    for (one, other) in one.iter().zip(other) {
        assert!(one == other, "{} differs", one.0);
    }
}
