//! Every listener in this process, on a realm that stands still until a test moves it.

use std::{
    net::Ipv4Addr,
    sync::{Arc, LazyLock},
    time::Duration,
};

use azerothcore::{AzerothCore, Options};
use emberwake::web::{self, Address, Route, Setup};
use realm::{Clock, Hosting, Location, Realm, Served};
use reqwest::{Client, Method, RequestBuilder, Response, redirect::Policy};
use serde_json::{Value, json};
use sim::Founding;
use testbed::Database;
use tokio_util::sync::{CancellationToken, DropGuard};

pub const PASSWORD: &str = "a lantern in the fog";
/// Only so that a test that would hang fails instead.
pub const PATIENCE: Duration = Duration::from_secs(60);

static PACK: LazyLock<String> =
    LazyLock::new(|| combat::content::ContentPack::built_in().unwrap().hash().to_owned());

pub struct Listener {
    pub url: String,
    pub routes: Vec<Route>,
    client: Client,
}

pub struct Site {
    pub served: Served,
    pub main: Listener,
    pub visitor: Listener,
    pub play: Listener,
    _closing: DropGuard,
    _database: Database,
}

#[derive(Default)]
pub struct Plan {
    pub residents: usize,
    pub address: Address,
    pub allowed_origins: Vec<web::Origin>,
    pub most_streams: Option<usize>,
    pub most_connections: Option<usize>,
    /// The realm lives on this game server.
    pub game_url: Option<String>,
}

pub fn client() -> Client {
    probe::outbound::install_tls();
    Client::builder().no_proxy().redirect(Policy::none()).timeout(PATIENCE).build().unwrap()
}

impl Site {
    pub async fn with(residents: usize) -> Self {
        Self::start(Plan { residents, ..Plan::default() }).await
    }

    pub async fn start(plan: Plan) -> Self {
        let database = Database::sqlite();
        let backups = database.folder().join("SECRET-folder");
        let location = Location::from_url(&database.url).unwrap().with_backups(&backups);
        let mut realm = Realm::open(location, Clock::default()).await.unwrap();
        if let Some(url) = plan.game_url {
            realm = realm.linked_by(Arc::new(AzerothCore::new(Options::new(url.parse().unwrap()))));
        }
        let founding = Founding { seed: 7, residents: plan.residents };
        let hosting = Hosting {
            founding,
            full_memories: false,
            speed: 0,
            on_founding: Box::new(|_, _| std::ops::ControlFlow::Continue(())),
        };
        let served = realm.serve(hosting).await.unwrap();
        let closing = CancellationToken::new();
        let setup = Setup {
            content: served.content(),
            allowed_origins: plan.allowed_origins,
            mcp_hosts: Vec::new(),
            most_visitor_streams: plan.most_streams.unwrap_or(100),
            closing: closing.clone(),
        };
        let listen = |service: web::Service| {
            let listening = web::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
            let listener = Listener {
                url: format!("http://{}", listening.address),
                routes: service.routes().to_vec(),
                client: client(),
            };
            tokio::spawn(listening.serve(
                service,
                plan.most_connections.unwrap_or(200),
                closing.clone(),
            ));
            listener
        };
        let visitor = listen(web::visitor(served.public_reader(), plan.address.clone(), &setup));
        let play =
            web::play(served.backend(), served.public_reader(), plan.address.clone(), &setup);
        let play = listen(play);
        let main = listen(web::main(
            served.backend(),
            served.public_reader(),
            plan.address,
            visitor.url.clone(),
            &setup,
        ));
        Self { served, main, visitor, play, _closing: closing.drop_guard(), _database: database }
    }

    pub async fn give(&self, command: Value) -> Value {
        json!(self.served.realm().give_from_console(command.to_string().as_bytes()).await.unwrap())
    }

    /// Adds an account, and returns its id.
    pub async fn account(&self, name: &str, role: &str) -> Value {
        self.give(
            json!({"type": "create_account", "name": name, "role": role, "password": PASSWORD}),
        )
        .await["id"]
            .take()
    }

    pub async fn token(&self, account: &Value) -> String {
        self.give(json!({"type": "create_token", "account": account})).await["token"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Adds an account with a character, and returns its token.
    pub async fn player(&self, account: &str, character: &str) -> String {
        let token = self.token(&self.account(account, "player").await).await;
        let create = json!({"type": "create_character", "name": character, "class": "wayhunter"});
        self.play.command(&token, create).await;
        token
    }

    /// The one that [`Listener::example_of`] names.
    pub async fn share_a_part(&self) {
        self.give(json!({"type": "copy_to_part", "piece": "affix/squall"})).await;
        self.give(json!({"type": "share_part", "part": "squall"})).await;
    }

    pub async fn sign_in(&self, name: &str) -> String {
        self.main.sign_in(name).await
    }
}

impl Listener {
    pub fn at(&self, path: &str) -> String {
        format!("{}{path}", self.url)
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, self.at(path))
    }

    /// The whole `Set-Cookie` header of a new sign-in.
    pub async fn sign_in(&self, name: &str) -> String {
        let request = self
            .request(Method::POST, "/fn/sign-in")
            .json(&json!({"name": name, "password": PASSWORD}));
        header(&request.send().await.unwrap(), "set-cookie").to_owned()
    }

    /// It must be carried out.
    pub async fn command(&self, token: &str, command: Value) -> Value {
        let request = self.request(Method::POST, "/api/v1/commands").bearer_auth(token);
        let answer: Value = request.json(&command).send().await.unwrap().json().await.unwrap();
        assert!(answer["error"].is_null(), "{command}: {answer}");
        answer
    }

    pub async fn get(&self, path: &str) -> Response {
        self.request(Method::GET, path).send().await.unwrap()
    }

    pub async fn text(&self, path: &str) -> String {
        self.get(path).await.error_for_status().unwrap().text().await.unwrap()
    }

    pub async fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.text(path).await).unwrap()
    }

    /// The hash that its pages' assets are under.
    pub async fn build(&self) -> String {
        let page = self
            .request(Method::GET, "/nowhere")
            .header("accept", "text/html")
            .send()
            .await
            .unwrap()
            .text()
            .await
            .unwrap();
        page.split("/assets/").nth(1).unwrap().split('/').next().unwrap().to_owned()
    }

    /// A path that a route matches, with something real in each of its blanks.
    pub async fn example_of(&self, route: &Route) -> String {
        let build = self.build().await;
        let blanks = [
            ("{build}", build.as_str()),
            ("{*name}", "app.css"),
            ("{id}", "1"),
            ("{dungeon}", "drowned-bell"),
            ("{emblem}", "bulwark.svg"),
            ("{hash}", PACK.as_str()),
            ("{part}", "squall"),
            ("{version}", "1.0.0"),
            ("{*file}", "part.json"),
            ("{map}", "1.svg"),
            ("{resident}", "1"),
            ("{guild}", "1"),
            ("{class}", "bulwark"),
            ("{faction}", "tidebound.svg"),
        ];
        let path = blanks
            .iter()
            .fold(route.path.clone(), |path, (blank, value)| path.replace(blank, value));
        assert!(!path.contains('{'), "{path} needs an example");
        path
    }
}

pub fn header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers().get(name).map_or("", |value| value.to_str().unwrap())
}

pub fn at(href: &str) -> String {
    format!("at={}", form_urlencoded::byte_serialize(href.as_bytes()).collect::<String>())
}

/// The status, and a refusal's code if the answer is one in JSON.
pub async fn outcome(response: Response) -> String {
    let status = response.status().as_u16();
    if status < 400 || header(&response, "content-type") != "application/json" {
        return status.to_string();
    }
    let body: Value = response.json().await.unwrap();
    assert!(
        body["error"]["message"].as_str().is_some_and(|message| message.ends_with('.')),
        "{body}"
    );
    format!("{status} {}", body["error"]["code"].as_str().unwrap())
}

#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub id: String,
    pub data: Value,
}

pub struct Events {
    response: Response,
    unread: Vec<u8>,
}

impl Events {
    pub fn of(response: Response) -> Self {
        assert_eq!(header(&response, "content-type"), "text/event-stream");
        Self { response, unread: Vec::new() }
    }

    /// `None` once the stream has ended.
    pub async fn next(&mut self) -> Option<Event> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let block = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            let field = |name: &str| {
                block.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned)
            };
            if let Some(name) = field("event: ") {
                return Some(Event {
                    name,
                    id: field("id: ")?,
                    data: serde_json::from_str(&field("data: ")?).unwrap(),
                });
            }
        }
    }
}
