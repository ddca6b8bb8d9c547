//! Rooms, over real sockets.

use reqwest::Method;
use serde_json::json;
use tungstenite::Message;
use wire::{
    fight::Input,
    room::{FRAME_BYTES, Farewell, ToRoom},
};

use crate::{
    program::Server,
    site::{Events, Plan, Site, at, outcome},
    socket::Socket,
};

const SOCKET: &str = "/runs/1/socket";

/// Ada's run is the first, and this returns her token.
async fn launch(site: &Site) -> String {
    let token = site.player("ada-account", "Ada").await;
    site.play.command(&token, json!({"type": "launch_run"})).await;
    token
}

fn cookie_of(set_cookie: &str) -> &str {
    set_cookie.split(';').next().unwrap()
}

/// Waits until the room has applied it.
async fn vote(socket: &Socket, number: u32) {
    socket.say(ToRoom::Input { number, at: 0, body: &wire::encode(&Input::Vote(3)) });
    socket.until("an acknowledgement", |it| it.applied == number).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_socket_takes_a_cookie_only_from_this_site() {
    let friend = "https://friend.example";
    let allowed_origins = vec![friend.parse().unwrap()];
    let site = Site::start(Plan { allowed_origins, ..Plan::default() }).await;
    launch(&site).await;

    for listener in [&site.main, &site.play] {
        let (url, cookie) = (listener.at(SOCKET), listener.sign_in("ada-account").await);
        let from = async |origin: &str| {
            Socket::open(&url, &[("cookie", cookie_of(&cookie)), ("origin", origin)]).await
        };
        for origin in ["https://stranger.example", friend, "null", &site.visitor.url] {
            assert_eq!(from(origin).await.err(), Some(403), "{origin}");
        }
        assert!(from(&listener.url).await.unwrap().welcome().seat.is_some());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_refusal_comes_as_a_close_code() {
    let site = Site::with(0).await;
    let (ada, bo) = (launch(&site).await, site.player("bo-account", "Bo").await);
    let farewell = async |token: &str, path| {
        Socket::holding(token, &site.play.at(path)).await.farewell().await
    };

    assert_eq!(farewell("a guess", SOCKET).await, Some(Farewell::SignedOut));
    for path in [SOCKET, "/runs/2/socket", "/runs/x/socket", "/visitor/runs/1/socket"] {
        assert_eq!(farewell(&bo, path).await, Some(Farewell::NotFound), "{path}");
    }
    site.play.command(&ada, json!({"type": "reset_run"})).await;
    assert_eq!(farewell(&ada, SOCKET).await, Some(Farewell::Ended));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_of_an_older_build_is_told_to_reload_and_keeps_its_seat() {
    let site = Site::with(0).await;
    let ada = launch(&site).await;
    let of_build = async |build: &str| {
        Socket::holding(&ada, &site.play.at(&format!("{SOCKET}?build={build}"))).await
    };
    let build = site.play.build().await;
    let first = of_build(&build).await;

    let outdated = of_build("older").await;

    assert_eq!(outdated.farewell().await, Some(Farewell::Reload));
    assert_eq!(outdated.text(), "", "it is sent nothing that it might misread");
    vote(&first, 1).await;
    let reloaded = of_build(&build).await;
    assert_eq!(first.farewell().await, Some(Farewell::Replaced));
    let welcome = reloaded.welcome();
    assert_eq!((welcome.seat, welcome.is_return, welcome.applied), (first.welcome().seat, true, 1));
    assert_eq!(reloaded.read(|it| it.roster.players()), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn garbage_changes_nothing_and_a_frame_is_at_most_four_kilobytes() {
    let site = Site::with(0).await;
    let ada = launch(&site).await;
    let sit = async || Socket::holding(&ada, &site.play.at(SOCKET)).await;
    let socket = sit().await;

    socket.send("text");
    socket.send(Message::Ping(vec![1].into()));
    for garbage in [vec![], vec![0], vec![0xff; FRAME_BYTES]] {
        socket.send(garbage);
    }
    vote(&socket, 1).await;

    socket.send(vec![0xff; FRAME_BYTES + 1]);
    assert_eq!(socket.farewell().await, Some(Farewell::TooLarge));
    vote(&sit().await, 2).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn visitors_watch_a_public_run_until_runs_are_hidden() {
    let site = Site::with(0).await;
    let ada = launch(&site).await;
    site.play.command(&ada, json!({"type": "set_watchable", "watchable": true})).await;
    let player = Socket::holding(&ada, &site.play.at(SOCKET)).await;
    let nested = format!("/visitor{SOCKET}");
    let urls = [site.visitor.at(SOCKET), site.main.at(&nested), site.play.at(&nested)];
    let mut visitors = Vec::new();
    for url in &urls {
        // Even with a player's token, a visitor gets no seat.
        let visitor = Socket::holding(&ada, url).await;
        assert_eq!(visitor.welcome().seat, None);
        visitor.until("the fight to go on", |it| it.steps.last() > it.steps.first()).await;
        visitors.push(visitor);
    }

    site.give(json!({"type": "set_visitor_edition", "hidden_sections": ["runs"]})).await;

    for (visitor, url) in visitors.iter().zip(&urls) {
        assert_eq!(visitor.farewell().await, Some(Farewell::NotFound));
        let late = Socket::open(url, &[]).await.unwrap();
        assert_eq!(late.farewell().await, Some(Farewell::NotFound));
    }
    vote(&player, 1).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replay_that_was_cached_for_visitors_goes_when_it_is_withdrawn() {
    let site = Site::with(0).await;
    let ada = launch(&site).await;
    let set_watchable = async |watchable: bool| {
        site.play.command(&ada, json!({"type": "set_watchable", "watchable": watchable})).await
    };
    let answers = async || {
        let mut answers = Vec::new();
        for path in ["/runs/1", "/runs/1/replay"] {
            answers.push(site.visitor.get(path).await.status().as_u16());
        }
        answers
    };
    set_watchable(true).await;
    assert_eq!(answers().await, [200, 409]);
    site.play.command(&ada, json!({"type": "reset_run"})).await;
    testbed::eventually("the replay", async || (answers().await == [200, 200]).then_some(())).await;

    set_watchable(false).await;

    assert_eq!(answers().await, [404, 404]);
    let own = site.play.request(Method::GET, "/runs/1/replay").bearer_auth(&ada);
    assert_eq!(outcome(own.send().await.unwrap()).await, "200");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_invitation_is_pushed_to_an_open_page() {
    let site = Site::with(0).await;
    let (ada, bo) =
        (site.player("ada-account", "Ada").await, site.player("bo-account", "Bo").await);
    let stream = site.play.request(Method::GET, &format!("/api/v1/stream?{}", at("/play")));
    let mut events = Events::of(stream.bearer_auth(&bo).send().await.unwrap());
    assert!(!events.next().await.unwrap().data.to_string().contains("\"Ada\""));

    site.play.command(&ada, json!({"type": "invite_to_group", "name": "Bo"})).await;

    while !events.next().await.unwrap().data.to_string().contains("\"Ada\"") {}
}

#[tokio::test(flavor = "multi_thread")]
async fn a_kill_takes_a_fight_back_by_two_seconds_at_most() {
    const TWO_SECONDS: u32 = 40;
    let folder = tempfile::tempdir().unwrap();
    let start = || Server::start(folder.path(), &["--residents", "0", "--fight-pace", "4"]);
    let server = start();
    let admin = server.first_admin().await;
    admin.give(json!({"type": "create_character", "name": "Ada", "class": "wayhunter"})).await;
    assert_eq!(admin.give(json!({"type": "launch_run"})).await["id"], 1);
    let before = Socket::holding(&admin.token, &server.url(SOCKET)).await;
    before
        .until("the fight to be well along", |it| it.steps.last() > Some(&(3 * TWO_SECONDS)))
        .await;

    drop(server);

    assert_eq!(before.farewell().await, None);
    let server = start();
    let after = Socket::holding(&admin.token, &server.url(SOCKET)).await;
    assert_eq!((after.welcome().epoch, after.welcome().is_return), (2, true));
    let (seen, resumed) =
        (before.read(|it| *it.steps.last().unwrap()), after.read(|it| it.steps[0]));
    assert!(resumed + TWO_SECONDS >= seen, "from step {seen} back to {resumed}");
}
