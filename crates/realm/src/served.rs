//! A realm whose world this process is running.

use std::sync::Arc;

use api::{Backend, PublicReader, Refusal};
use sim::Content;
use tokio::{runtime::Handle, sync::oneshot, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Hosting, Realm, StartError,
    backend::RealmBackend,
    host::Host,
    public::{Pages, PublicTables, VisitorReader},
    upkeep,
};

pub struct Served {
    realm: Arc<Realm>,
    pages: Arc<Pages>,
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
        );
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
        self.host = Some(door);
        let realm = Arc::new(self);
        tokio::spawn(halted.clone().run_until_cancelled_owned(keep_tidy(realm.clone())));
        Ok(Served { realm, pages: Arc::new(pages), host, halted, stop })
    }
}

async fn keep_tidy(realm: Arc<Realm>) {
    loop {
        tokio::time::sleep(upkeep::EVERY).await;
        if let Err(error) = realm.tidy().await {
            tracing::warn!(%error, "could not tidy the store");
        }
    }
}

impl Served {
    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    pub fn backend(&self) -> Arc<dyn Backend> {
        Arc::new(RealmBackend { realm: self.realm.clone(), pages: self.pages.clone() })
    }

    pub fn public_reader(&self) -> Arc<dyn PublicReader> {
        Arc::new(VisitorReader(self.pages.clone()))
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
        self.realm.close().await;
        stopped
    }
}
