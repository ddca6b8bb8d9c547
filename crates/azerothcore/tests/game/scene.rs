//! A realm on a stand-in game. Neither moves, and nothing is polled, until a test says so.

use std::{net::Ipv4Addr, ops::ControlFlow, sync::Arc, time::Duration};

use api::{
    AuditQuery, Caller, DeskTopic, FeedQuery, Listener, Paging, Refusal, ResidentQuery, Topic, Via,
    commands::Outcome,
    views::{
        CommunityPage, FeedEntry, GamePage, Page, PublicResident, ResidentDetail, Restricted,
        StaffCommunity,
    },
};
use emberwake_azerothcore::{AzerothCore, Options, SCHEMA, SCRIPT};
use realm::{Clock, Hosting, Location, Realm, Served, StartError};
use serde_json::{Value, json};
use sim::Founding;
use tempfile::TempDir;
use testbed::{Database, Game};

const EVERYTHING: Paging = Paging { cursor: None, limit: 500 };
/// In Elwynn Forest, as the fields of a character.
pub const GOLDSHIRE: &str = "map=0, zone=12, x=-9460, y=60";

pub struct Scene {
    pub game: Game,
    pub served: Served,
    pub clock: Clock,
    pub admin: Caller,
    pub database: Database,
}

pub fn export() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("emberwake.lua"), SCRIPT).unwrap();
    std::fs::write(folder.path().join("emberwake.sql"), SCHEMA).unwrap();
    folder
}

pub fn options(url: &str) -> Options {
    Options::new(url.parse().unwrap())
}

pub fn location(database: &Database) -> Location {
    Location::from_url(&database.url).unwrap().with_backups(&database.folder().join("backups"))
}

pub async fn serve(
    database: &Database,
    clock: &Clock,
    options: Options,
) -> Result<Served, StartError> {
    let hosting = Hosting {
        founding: Founding { seed: 7, residents: 50 },
        full_memories: false,
        speed: 0,
        on_founding: Box::new(|_, _| ControlFlow::Continue(())),
    };
    let realm = Realm::open(location(database), clock.clone()).await?;
    let served = realm.linked_by(Arc::new(AzerothCore::new(options))).serve(hosting).await?;
    served.poll_game().await.unwrap();
    Ok(served)
}

/// With level 10 human warriors of these names, side by side in Goldshire.
pub fn game_with(export: &TempDir, (lua, generation): (&str, &str), bots: &[&str]) -> Game {
    let game = Game::with_script(export.path(), lua, generation);
    for name in bots {
        game.lua(&format!(
            "game.bot{{name=[==[{name}]==], race=1, class=1, level=10, {GOLDSHIRE}}}"
        ));
    }
    game.lua("game.run(6)");
    game
}

impl Scene {
    pub async fn on(game: Game) -> Self {
        let options = options(&game.url());
        Self::with(game, options, Database::sqlite()).await
    }

    pub async fn with(game: Game, options: Options, database: Database) -> Self {
        let clock = Clock::default();
        let served = serve(&database, &clock, options).await.unwrap();
        let admin = account(&served, "Owner", "admin").await;
        Self { game, served, clock, admin, database }
    }

    /// The script runs, and the bots are as sociable as can be. Nothing is allowed yet.
    pub async fn steering(bots: &[&str]) -> Self {
        Self::on(game_with(&export(), ("lua5.2", "random"), bots)).await.sociable().await
    }

    pub async fn sociable(self) -> Self {
        let recipe = self
            .must(json!({"type": "create_recipe", "name": "Keen", "sociability": 100}))
            .await
            .id;
        for resident in self.residents() {
            self.must(
                json!({"type": "update_resident", "resident": resident.id, "recipe": recipe}),
            )
            .await;
        }
        self
    }

    pub async fn restart(self) -> Self {
        self.served.stop().await.unwrap();
        let served = serve(&self.database, &self.clock, options(&self.game.url())).await.unwrap();
        Self { served, ..self }
    }

    pub async fn give(&self, command: Value) -> Result<Outcome, Refusal> {
        self.served.backend().execute(&self.admin, command.to_string().as_bytes()).await
    }

    pub async fn must(&self, command: Value) -> Outcome {
        self.give(command).await.unwrap()
    }

    pub async fn allow(&self, verbs: &[&str]) {
        self.must(json!({"type": "set_game_controls", "allow": verbs})).await;
    }

    pub async fn poll(&self) {
        self.served.poll_game().await.unwrap();
    }

    /// Does something in the game, lets its writes land, and polls.
    pub async fn act(&self, lua: &str) {
        self.game.lua(&format!("{lua}; game.run(2)"));
        self.poll().await;
    }

    /// Five seconds, in the game and in the realm.
    pub async fn step(&self) {
        self.game.lua("game.run(5)");
        self.poll().await;
        self.served.advance(5).await.unwrap();
        self.poll().await;
    }

    pub async fn steps(&self, count: usize) {
        for _ in 0..count {
            self.step().await;
        }
    }

    /// Some of the waiting is for the database's clock, which no test can hurry.
    pub async fn until<T>(&self, what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
        for _ in 0..600 {
            if let Some(answer) = ask().await {
                return answer;
            }
            self.step().await;
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let orders = self.game_page().await.orders.into_iter();
        let orders = orders.map(|it| format!("{} {:?} {:?}", it.sentence, it.state, it.reason));
        panic!("gave up waiting for {what}: {:#?}", Vec::from_iter(orders));
    }

    pub async fn until_told(&self, kind: terms::EventKind) -> FeedEntry {
        self.until("a story", async || {
            self.public_feed().await.into_iter().find(|it| it.kind == kind)
        })
        .await
    }

    pub fn residents(&self) -> Vec<PublicResident> {
        let everyone = Paging { cursor: None, limit: 500 };
        self.served.public_reader().residents(&ResidentQuery::default(), &everyone).unwrap().items
    }

    /// The latest of that name.
    pub fn resident(&self, name: &str) -> PublicResident {
        self.residents().into_iter().filter(|it| it.name == name).max_by_key(|it| it.id).unwrap()
    }

    pub async fn as_visitor(&self, name: &str) -> ResidentDetail {
        self.served.public_reader().resident(self.resident(name).id).await.unwrap()
    }

    pub async fn as_staff(&self, name: &str) -> ResidentDetail {
        self.served.backend().resident(&self.admin, self.resident(name).id).await.unwrap()
    }

    pub async fn trust(&self, from: &str, to: &str) -> i8 {
        let known = self.as_visitor(from).await.relationships.unwrap();
        known.iter().find(|it| it.other.name == to).map_or(0, |it| it.trust)
    }

    /// The latest first.
    pub async fn public_feed(&self) -> Vec<FeedEntry> {
        self.served.public_reader().feed(&FeedQuery::default(), EVERYTHING).await.unwrap().items
    }

    /// The oldest first.
    pub async fn stories(&self) -> Vec<String> {
        self.public_feed().await.iter().rev().map(|it| it.sentence.to_string()).collect()
    }

    pub async fn audit(&self) -> Vec<String> {
        let log =
            self.served.backend().audit(&self.admin, &AuditQuery::default(), EVERYTHING).await;
        log.unwrap().items.into_iter().map(|it| it.summary).collect()
    }

    pub async fn restricted(&self, topic: Topic) -> Result<Restricted, Refusal> {
        Ok(self.served.backend().page(&self.admin, &topic).await?.restricted.unwrap())
    }

    pub async fn game_page(&self) -> GamePage {
        let Ok(Restricted::Game(page)) = self.restricted(Topic::Desk(DeskTopic::Game)).await else {
            panic!()
        };
        *page
    }

    pub async fn community(&self) -> (CommunityPage, StaffCommunity) {
        let topic = Topic::Community { guild: None, feed: FeedQuery::default(), before: None };
        let Page::Community(page) = self.served.public_reader().page(&topic).await.unwrap().page
        else {
            panic!()
        };
        let Ok(Restricted::Community(staff)) = self.restricted(topic).await else { panic!() };
        (page, staff)
    }

    /// The names in each public party, the leader first.
    pub async fn parties(&self) -> Vec<Vec<String>> {
        let parties = self.community().await.0.summary.parties;
        parties
            .into_iter()
            .map(|party| party.members.into_iter().map(|it| it.name).collect())
            .collect()
    }

    pub fn state_of(&self, name: &str) -> Value {
        self.game.lua(&format!("return game.state([==[{name}]==])"))
    }

    /// What has been said in the game since this was last asked.
    pub fn said(&self) -> Vec<Value> {
        self.game.lua("return game.said()").as_array().cloned().unwrap_or_default()
    }
}

pub async fn account(served: &Served, name: &str, role: &str) -> Caller {
    let give = async |command: Value| {
        served.realm().give_from_console(command.to_string().as_bytes()).await.unwrap()
    };
    let id = give(json!({"type": "create_account", "name": name, "role": role, "password": "a lantern in the fog"})).await.id;
    let token = give(json!({"type": "create_token", "account": id})).await.token;
    Caller { token, listener: Listener::Main, via: Via::Api, address: Ipv4Addr::LOCALHOST.into() }
}
