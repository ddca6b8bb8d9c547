//! A realm whose world this process is running.

use std::sync::Arc;

use api::{Backend, PublicReader, Refusal};
use combat::content::ContentPack;
use sim::Content;
use tokio::{runtime::Handle, sync::oneshot, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Hosting, Realm, StartError, Watch, Watching,
    backend::RealmBackend,
    host::{Host, Vitals},
    public::{Pages, PublicTables, VisitorReader},
};

pub struct Served {
    realm: Arc<Realm>,
    pages: Arc<Pages>,
    vitals: Arc<Vitals>,
    watch: Arc<Watch>,
    host: JoinHandle<Result<(), StartError>>,
    halted: CancellationToken,
    stop: DropGuard,
}

impl Realm {
    /// Takes the world's lease, founds the realm if the store holds none, and starts the world.
    pub async fn serve(mut self, hosting: Hosting) -> Result<Served, StartError> {
        let host = Host::new(&self)?;
        let pages = Pages::new(
            host.mirror.clone(),
            PublicTables::new(self.store.clone()),
            host.content.clone(),
            ContentPack::built_in()?,
        );
        let (pages, vitals) = (Arc::new(pages), host.vitals.clone());
        let (stop, halted) = (CancellationToken::new(), CancellationToken::new());
        let (opened, door) = oneshot::channel();
        let (stopping, halting) = (stop.clone(), halted.clone().drop_guard());
        let stop = stop.drop_guard();
        // A thread of its own, since ticks are computation and must not hold up a request.
        let host = tokio::task::spawn_blocking(move || {
            let _halting = halting;
            Handle::current().block_on(async {
                let (door, running) = host.start(hosting).await?;
                drop(opened.send(door));
                running.run(stopping).await
            })
        });
        let Ok(door) = door.await else {
            return Err(host.await.ok().and_then(Result::err).unwrap_or(StartError::Crashed));
        };
        let watch =
            Watch::open(self.store.clone(), self.clock.clone(), pages.clone(), vitals.clone());
        let watch = Arc::new(watch.await?);
        (self.host, self.watch) = (Some(door), Some(watch.clone()));
        let realm = Arc::new(self);
        let tidying = realm.clone();
        tokio::spawn(
            halted.clone().run_until_cancelled_owned(async move { tidying.keep_tidy().await }),
        );
        Ok(Served { realm, pages, vitals, watch, host, halted, stop })
    }
}

impl Served {
    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    pub fn backend(&self) -> Arc<dyn Backend> {
        Arc::new(RealmBackend {
            realm: self.realm.clone(),
            pages: self.pages.clone(),
            watch: self.watch.clone(),
        })
    }

    pub fn public_reader(&self) -> Arc<dyn PublicReader> {
        Arc::new(VisitorReader { pages: self.pages.clone(), vitals: self.vitals.clone() })
    }

    /// Starts sampling, checking, alerting and backing up, for as long as the world runs.
    pub async fn keep_watch(&self, watching: Watching) {
        self.watch.keep(watching, &self.halted).await;
    }

    /// For taking those steps one at a time.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    pub fn content(&self) -> Arc<Content> {
        self.pages.content.clone()
    }

    /// Runs the world on at once and saves it. With a speed of 0, this is the only way it moves.
    pub async fn advance(&self, realm_seconds: u64) -> Result<(), Refusal> {
        self.realm.host.as_ref().ok_or_else(Refusal::internal)?.advance(realm_seconds).await
    }

    /// Resolves if the world stops by itself; [`Self::stop`] then says why.
    pub async fn halted(&self) {
        self.halted.cancelled().await;
    }

    /// Saves the world and gives up its lease.
    pub async fn stop(self) -> Result<(), StartError> {
        drop(self.stop);
        let stopped = self.host.await.unwrap_or(Err(StartError::Crashed));
        if stopped.is_ok() {
            self.watch.complain("save the alerts", self.watch.refresh().await);
        }
        self.realm.close().await;
        stopped
    }
}
