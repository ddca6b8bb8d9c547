//! A realm on a server: the store, accounts, the command path, the world host and the views.
//!
//! [`Realm::open`] gives what the command line needs; [`Realm::serve`] also runs the world, and
//! hands out the two doors that listeners use.

mod access;
mod accounts;
mod agents;
mod backend;
mod clock;
mod cluster;
mod commands;
mod feed;
mod game;
mod host;
mod library;
mod minds;
mod operations;
mod play;
mod public;
mod replica;
mod served;
mod staff;
mod store;
mod tables;
mod text;
mod upkeep;

use std::sync::Arc;

use api::{AccountId, Code, Refusal, commands::Outcome};
pub use clock::Clock;
pub use cluster::NodeName;
pub use host::{Hosting, StartError, stored_world, try_loading};
pub use library::PartSummary;
pub use operations::{DISK_ALL_BUT_FULL, DISK_LOW, Traffic, Watch, Watching, back_up, restore};
pub use replica::Replica;
pub use served::Served;
pub use store::{Backup, BackupError, Inspection, Location, Restored, StoreError, verify_backup};
use tokio::sync::{Mutex, Notify};
use tokio_util::sync::CancellationToken;

use crate::{
    access::Actor,
    accounts::{Passwords, Throttle},
    store::{Store, Upgrade},
};

pub struct Realm {
    store: Store,
    clock: Clock,
    passwords: Passwords,
    throttle: Throttle,
    minds: Arc<minds::Minds>,
    ledgers: Arc<tables::Ledgers>,
    library: Arc<library::Library>,
    waits: agents::Waits,
    /// These three are set while this process serves the realm.
    host: Option<host::Door>,
    watch: Option<Arc<Watch>>,
    steward: Option<Arc<play::Steward>>,
    /// And these two if it does so on PostgreSQL.
    node: Option<Arc<cluster::Node>>,
    follower: Option<Arc<public::Follower>>,
    known_as: NodeName,
    /// Set if the realm lives on a game server, too.
    game: Option<Arc<game::Game>>,
    tidy_soon: Notify,
    backing_up: Mutex<()>,
    trial: Mutex<()>,
}

impl Realm {
    /// Creates the store if it is missing. It works beside a server that is running the realm.
    pub async fn open(location: Location, clock: Clock) -> Result<Self, StoreError> {
        Ok(Self::of(Store::open(location, Upgrade::BesideAServer).await?, clock))
    }

    /// As [`Self::open`], but it will not upgrade a store that it could not then serve.
    pub async fn open_to_serve(location: Location, clock: Clock) -> Result<Self, StoreError> {
        Ok(Self::of(Store::open(location, Upgrade::Alone).await?, clock))
    }

    fn of(store: Store, clock: Clock) -> Self {
        Self {
            minds: Arc::new(minds::Minds::new(store.clone(), clock.clone())),
            library: Arc::new(library::Library::new(store.clone())),
            store,
            clock,
            ledgers: Arc::default(),
            waits: agents::Waits::default(),
            passwords: Passwords::default(),
            throttle: Throttle::default(),
            host: None,
            watch: None,
            steward: None,
            node: None,
            follower: None,
            known_as: NodeName::default(),
            game: None,
            tidy_soon: Notify::new(),
            backing_up: Mutex::new(()),
            trial: Mutex::new(()),
        }
    }

    /// Gives a command as the operator: whoever can open the store can already do anything to it.
    pub async fn give_from_console(&self, command: &[u8]) -> Result<Outcome, Refusal> {
        self.give(&Actor::console(), None, command).await
    }

    pub async fn account_named(&self, name: &str) -> Result<AccountId, Refusal> {
        let account = self.store.read().await?.account_named(name).await?;
        let missing = || {
            Refusal::new(
                Code::NotFound,
                format!("There is no account named {name}. Add it with `emberwake account add`."),
            )
        };
        account.map(|account| account.id).ok_or_else(missing)
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}

fn spawn_until(stop: &CancellationToken, job: impl Future<Output = ()> + Send + 'static) {
    tokio::spawn(stop.clone().run_until_cancelled_owned(job));
}
