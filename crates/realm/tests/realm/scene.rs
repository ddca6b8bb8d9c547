//! A served realm that stands still until a test moves it, with an admin signed in.

use std::{net::Ipv4Addr, ops::ControlFlow, sync::Arc, time::Duration};

use api::{
    AuditQuery, Backend, Caller, Code, FeedQuery, HistoryQuery, Listener, Paging, PublicReader,
    Refusal, ResidentQuery, Secret, Via,
    commands::Outcome,
    views::{AuditEntry, FeedEntry, Operations, PublicResident, ResidentDetail},
};
use emberwake_realm::{Clock, Hosting, Location, Realm, Served, StartError, Traffic};
use serde_json::{Value, json};
use sim::Founding;
use terms::ResidentId;
use testbed::Database;

pub const PASSWORD: &str = "a lantern in the fog";
pub const EVERYTHING: Paging = Paging { cursor: None, limit: 500 };
pub const EVERYONE: &Paging<String> = &Paging { cursor: None, limit: 500 };

pub const DAY: u64 = 24 * 60 * 60;
pub const GIGABYTE: u64 = 1 << 30;

pub struct Scene {
    pub served: Served,
    pub backend: Arc<dyn Backend>,
    pub public: Arc<dyn PublicReader>,
    pub clock: Clock,
    pub admin: Caller,
}

pub fn location(database: &Database) -> Location {
    Location::from_url(&database.url).unwrap().with_backups(&database.folder().join("backups"))
}

pub async fn open(database: &Database, clock: &Clock) -> Realm {
    Realm::open(location(database), clock.clone()).await.unwrap()
}

pub async fn serve(
    database: &Database,
    clock: &Clock,
    residents: usize,
) -> Result<Served, StartError> {
    open(database, clock).await.serve(hosting(residents)).await
}

pub fn hosting(residents: usize) -> Hosting {
    let on_founding = Box::new(|_, _| ControlFlow::Continue(()));
    Hosting {
        founding: Founding { seed: 7, residents },
        full_memories: false,
        speed: 0,
        on_founding,
    }
}

pub fn stranger() -> Caller {
    Caller {
        token: None,
        listener: Listener::Main,
        via: Via::Api,
        address: Ipv4Addr::LOCALHOST.into(),
    }
}

pub fn holding(token: Secret) -> Caller {
    Caller { token: Some(token), ..stranger() }
}

pub fn code<T>(answer: Result<T, Refusal>) -> Option<Code> {
    answer.err().map(|refusal| refusal.code)
}

impl Scene {
    pub async fn with(database: &Database, residents: usize) -> Self {
        let mut scene = Self::resume(database, residents, stranger()).await;
        scene.admin = scene.account("Owner", "admin").await;
        scene
    }

    pub async fn resume(database: &Database, residents: usize, admin: Caller) -> Self {
        let clock = Clock::default();
        let served = serve(database, &clock, residents).await.unwrap();
        Self { backend: served.backend(), public: served.public_reader(), served, clock, admin }
    }

    pub async fn restart(self, database: &Database) -> Self {
        self.served.stop().await.unwrap();
        Self::resume(database, 0, self.admin).await
    }

    /// With SQL run while no server is.
    pub async fn restart_after(self, database: &Database, sql: &str) -> Self {
        self.served.stop().await.unwrap();
        database.execute(sql).await;
        Self::resume(database, 0, self.admin).await
    }

    pub async fn console(&self, command: Value) -> Result<Outcome, Refusal> {
        self.served.realm().give_from_console(command.to_string().as_bytes()).await
    }

    /// Adds an account, and returns a caller with an API token of its.
    pub async fn account(&self, name: &str, role: &str) -> Caller {
        let created = self
            .console(
                json!({"type": "create_account", "name": name, "role": role, "password": PASSWORD}),
            )
            .await;
        let token =
            self.console(json!({"type": "create_token", "account": created.unwrap().id})).await;
        holding(token.unwrap().token.unwrap())
    }

    pub async fn sign_in(&self, name: &str, password: &str) -> Result<Caller, Refusal> {
        self.backend.sign_in(&stranger(), name, Secret::new(password)).await.map(holding)
    }

    pub async fn give_as(&self, caller: &Caller, command: Value) -> Result<Outcome, Refusal> {
        self.backend.execute(caller, command.to_string().as_bytes()).await
    }

    pub async fn give(&self, command: Value) -> Result<Outcome, Refusal> {
        self.give_as(&self.admin, command).await
    }

    pub async fn resident(&self, id: u64) -> ResidentDetail {
        self.backend.resident(&self.admin, ResidentId(id as u32)).await.unwrap()
    }

    pub fn residents(&self) -> Vec<PublicResident> {
        self.public.residents(&ResidentQuery::default(), EVERYONE).unwrap().items
    }

    /// Every resident as staff see them, in order of id.
    pub async fn everyone(&self) -> Vec<ResidentDetail> {
        let mut everyone = Vec::new();
        for id in 1..=self.residents().len() {
            everyone.push(self.resident(id as u64).await);
        }
        everyone
    }

    pub async fn feed(&self) -> Vec<FeedEntry> {
        self.backend.feed(&self.admin, &FeedQuery::default(), EVERYTHING).await.unwrap().items
    }

    /// Moves the wall clock on, and the world by a second, so that it is heard from.
    pub async fn pass(&self, seconds: u64) {
        self.clock.skip(Duration::from_secs(seconds));
        self.served.advance(1).await.unwrap();
    }

    pub async fn check(&self, rounds: usize) {
        for _ in 0..rounds {
            self.served.watch().check(Traffic::default());
            self.served.watch().deliver().await;
        }
    }

    pub async fn operations(&self) -> Operations {
        self.backend.operations(&self.admin, &HistoryQuery::default()).await.unwrap()
    }

    /// Adds a host, and returns a caller with its token.
    pub async fn host(&self, name: &str) -> Caller {
        holding(self.give(json!({"type": "add_host", "name": name})).await.unwrap().token.unwrap())
    }

    /// A report from a machine that is well, but for `changes`.
    pub async fn report(&self, host: &Caller, changes: Value) -> Result<(), Refusal> {
        let mut report = json!({
            "at": self.clock.now(),
            "cpu_permille": 100,
            "memory_available_bytes": 2 * GIGABYTE,
            "memory_total_bytes": 4 * GIGABYTE,
        });
        report.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.backend.report(host, report.to_string().as_bytes()).await
    }

    /// Latest first.
    pub async fn audit(&self) -> Vec<AuditEntry> {
        self.backend.audit(&self.admin, &AuditQuery::default(), EVERYTHING).await.unwrap().items
    }
}
