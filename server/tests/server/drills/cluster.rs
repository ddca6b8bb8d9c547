//! Servers on one store, and a fight among them.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde_json::{Value, json};
use testbed::{Database, eventually};

use crate::{
    program::{Admin, Server, admin_token},
    socket::Socket,
};

pub const RESIDENTS: usize = 20;

pub struct Cluster<'a> {
    pub database: &'a Database,
    pub token: String,
    nodes: Vec<Option<Server>>,
    /// The dashboard of each node as it last started, whether or not it still runs.
    pub urls: Arc<Mutex<Vec<String>>>,
    replica_url: Option<String>,
    flags: Vec<String>,
}

impl<'a> Cluster<'a> {
    /// The first node holds the world, and hosts the first room.
    pub async fn start(database: &'a Database, nodes: usize) -> Self {
        let token = admin_token(database.folder(), &["--database-url", &database.url]);
        let flags = format!(
            "--database-url {} --residents {RESIDENTS} --resident-runs 0 --speed 60 --play-listen 127.0.0.1:0 --check-every 1",
            database.url
        );
        let mut cluster = Self {
            database,
            token,
            nodes: Vec::from_iter((0..nodes).map(|_| None)),
            urls: Arc::new(Mutex::new(vec![String::new(); nodes])),
            replica_url: None,
            flags: flags.split(' ').map(str::to_owned).collect(),
        };
        if !database.is_sqlite() {
            let (url, role) = database.new_role().await;
            cluster.flags.extend(["--visitor-role".to_owned(), role]);
            cluster.replica_url = Some(url);
        }
        (0..nodes).for_each(|index| cluster.start_node(index));
        cluster
    }

    pub fn start_node(&mut self, index: usize) {
        let name = format!("--node-name={index}");
        let flags = Vec::from_iter(self.flags.iter().chain([&name]).map(String::as_str));
        let node = tokio::task::block_in_place(|| Server::start(self.database.folder(), &flags));
        self.urls.lock()[index] = node.url("");
        self.nodes[index] = Some(node);
    }

    pub fn start_replica(&self) -> Server {
        let flags = ["--visitor-only", "--database-url", self.replica_url.as_ref().unwrap()];
        Server::start(self.database.folder(), &flags)
    }

    pub fn node(&self, index: usize) -> &Server {
        self.nodes[index].as_ref().unwrap()
    }

    /// Dropping it kills it.
    pub fn remove(&mut self, index: usize) -> Server {
        self.nodes[index].take().unwrap()
    }

    pub fn admin(&self, index: usize) -> Admin {
        Admin { url: self.node(index).url(""), token: self.token.clone() }
    }

    /// The node that holds the world, once every node that runs names the same one and no other.
    pub async fn holder(&self) -> usize {
        eventually("one holder of the world", async || {
            let mut named = Vec::new();
            for index in (0..self.nodes.len()).filter(|&index| self.nodes[index].is_some()) {
                let nodes =
                    self.admin(index).json("/api/v1/operations").await["admin"]["nodes"].take();
                let holders =
                    nodes.as_array().unwrap().iter().filter(|it| it["holds_world"] == true);
                named.push(Vec::from_iter(
                    holders.map(|it| it["name"].as_str().unwrap().parse().unwrap()),
                ));
            }
            named.dedup();
            let [one] = &named[..] else { return None };
            <[usize; 1]>::try_from(&one[..])
                .ok()
                .map(|[index]| index)
                .filter(|&it| self.nodes[it].is_some())
        })
        .await
    }

    /// A public run of the admin's. They are alone and stay by the door, so it lasts as long as it is needed.
    pub async fn launch(&self) -> Fight {
        let admin = self.admin(0);
        let give = async |command: Value| {
            let answer = admin.give(command).await;
            assert!(answer["error"].is_null(), "{answer}");
            answer
        };
        give(json!({"type": "create_character", "name": "Ada", "class": "bulwark"})).await;
        give(json!({"type": "set_watchable", "watchable": true})).await;
        give(json!({"type": "plan_run", "size": 1})).await;
        let run = give(json!({"type": "launch_run"})).await["id"].as_u64().unwrap();
        Fight { run, token: self.token.clone() }
    }

    /// The index of the node that has its room.
    pub async fn host_of(&self, fight: &Fight) -> usize {
        let sql =
            format!("SELECT name FROM nodes JOIN run_hosts ON node = id WHERE run = {}", fight.run);
        self.database.execute(&sql).await[0].parse().unwrap()
    }
}

pub struct Fight {
    pub run: u64,
    token: String,
}

impl Fight {
    /// Tries again as a browser would, until it is let in. At a visitor's address, it watches.
    pub async fn enter(&self, site: &str) -> Socket {
        let url = format!("{site}/runs/{}/socket", self.run);
        eventually("the fight", async || {
            let socket = Socket::holding(&self.token, &url).await;
            socket.read(|it| !it.is_closed).then_some(socket)
        })
        .await
    }

    /// Enters, and sees the room apply an input.
    pub async fn play(&self, site: &str) -> Socket {
        let socket = self.enter(site).await;
        step(&socket).await;
        socket
    }
}

/// The room's step, by an input that it has to answer. A fight that stands still sends nothing.
pub async fn step(socket: &Socket) -> u32 {
    let number = socket.read(|it| it.applied.max(it.welcome.unwrap().applied)) + 1;
    let body = wire::encode(&wire::fight::Input::Vote(3));
    socket.say(wire::room::ToRoom::Input { number, at: 0, body: &body });
    for _ in 0..18_000 {
        if let Some(step) =
            socket.read(|it| (it.applied == number).then(|| *it.steps.last().unwrap()))
        {
            return step;
        }
        assert!(!socket.read(|it| it.is_closed), "the room put its player out");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
    panic!("the room never answered");
}
