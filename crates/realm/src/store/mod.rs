//! The one store, on SQLite or PostgreSQL. All SQL is in this folder.
//!
//! Both databases have one writer at a time, so a write may read and then act on what it read.

/// A statement's parameters, in order.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$(crate::store::sql::Value::from($value)),*] };
}

mod accounts;
mod agents;
mod audit;
mod backup;
pub(crate) mod blob;
mod commands;
mod error;
mod feed;
mod inspection;
mod lease;
mod location;
mod migrations;
mod minds;
mod nodes;
mod notices;
mod operations;
mod parts;
mod play;
mod pruning;
mod records;
mod roles;
mod rows;
mod samples;
mod signals;
mod sql;
mod tables;
mod tokens;

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
    time::{Duration, Instant},
};

pub(crate) use self::parts::{Credit, Listing, Origin, Part, PublicPart, RecipeLink};
pub(crate) use accounts::Account;
pub(crate) use agents::*;
pub(crate) use audit::AuditRow;
pub use backup::{Backup, BackupError, Restored, verify_backup};
pub(crate) use error::Fault;
pub use error::StoreError;
pub(crate) use feed::{Audience, FeedRow};
pub use inspection::Inspection;
pub(crate) use lease::{Fence, Lease};
pub use location::Location;
pub(crate) use migrations::Upgrade;
pub(crate) use minds::*;
pub(crate) use nodes::{NodeId, NodeRow};
pub(crate) use notices::{Notice, PublicChanges};
pub(crate) use operations::{HostRow, WebhookRow};
pub(crate) use play::*;
pub(crate) use pruning::Expired;
pub(crate) use records::{RecordChange, Shelf, StoredRecord};
pub(crate) use samples::{Source, Summary};
pub(crate) use signals::{Signal, Signals};
use sqlx::{
    Any, AnyConnection, AnyPool, Connection, Transaction, any::AnyPoolOptions, pool::PoolConnection,
};
pub use tables::{ListedSheet, TableResident, TableRow, TableSetting};
pub(crate) use tokens::NewToken;

type Result<T> = std::result::Result<T, StoreError>;

const READERS: u32 = 4;
const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(10);
/// Each connection keeps SQLite's small default cache: the system has the file's pages anyway.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 10000; PRAGMA journal_mode = WAL; \
     PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 33554432";
/// By this name, a restore can see a server that is frozen or has lost its tables.
const POSTGRES_SETTINGS: &str = "SET application_name = 'emberwake'";
/// A node that freezes or is cut off in the middle of a write would hold up every other for good.
const POSTGRES_WRITER_SETTINGS: &str = "SET application_name = 'emberwake'; SET lock_timeout = '10s'; \
     SET idle_in_transaction_session_timeout = '5s'; SET tcp_user_timeout = '5s'";
/// The lock's number spells "EMBR".
const POSTGRES_LOCK: &str = "SELECT FROM pg_advisory_xact_lock(1162691154)";

#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    writer: AnyPool,
    location: Arc<Location>,
    pub(crate) bells: Arc<Bells>,
    pub(crate) signals: Arc<Signals>,
}

impl Store {
    /// Creates the store if it is missing, and brings it up to date.
    pub(crate) async fn open(location: Location, upgrade: Upgrade) -> Result<Self> {
        let _setting_up = location.prepare().await?;
        let store = Self::at(location)?;
        store.upgrade(migrations::MIGRATIONS, upgrade, &crate::Clock::default()).await?;
        Ok(store)
    }

    /// Creates the store if it is missing, but upgrades nothing. Also says whether it is up to date.
    pub(crate) async fn open_as_it_is(location: Location) -> Result<(Self, bool)> {
        let _setting_up = location.prepare().await?;
        let (store, is_sqlite) = (Self::at(location.clone())?, location.is_sqlite());
        let mut connection = location.connect().await?;
        let version = migrations::settled_version(&mut connection, is_sqlite).await?;
        match version {
            0 => migrations::apply(&mut connection, is_sqlite, migrations::MIGRATIONS).await?,
            1..=migrations::LATEST => {}
            _ => return Err(StoreError::Newer),
        }
        connection.close().await?;
        Ok((store, matches!(version, 0 | migrations::LATEST)))
    }

    /// Takes the store as it finds it, and says why if it cannot be reached.
    pub(crate) async fn reach(location: Location) -> Result<Self> {
        let store = Self::at(location)?;
        store.location.connect().await?.close().await?;
        Ok(store)
    }

    /// Connects to nothing until it is used, and takes the store as it finds it.
    pub(crate) fn at(location: Location) -> Result<Self> {
        sqlx::any::install_default_drivers();
        let pool = |size, on_postgres: &'static str| {
            let is_sqlite = location.is_sqlite();
            AnyPoolOptions::new()
                .max_connections(size)
                .acquire_timeout(WAIT_FOR_CONNECTION)
                .test_before_acquire(!is_sqlite)
                .after_connect(move |connection, _| {
                    Box::pin(async move {
                        let settings = if is_sqlite { SQLITE_SETTINGS } else { on_postgres };
                        sqlx::raw_sql(settings).execute(connection).await?;
                        Ok(())
                    })
                })
                .connect_lazy(location.url())
        };
        let (readers, writer) =
            (pool(READERS, POSTGRES_SETTINGS)?, pool(1, POSTGRES_WRITER_SETTINGS)?);
        let (bells, signals) = Default::default();
        Ok(Self { readers, writer, location: Arc::new(location), bells, signals })
    }

    pub(crate) fn location(&self) -> &Location {
        &self.location
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// Whether several servers can run it.
    pub(crate) fn is_shared(&self) -> bool {
        self.location.is_shared()
    }

    pub(crate) async fn read(&self) -> Result<Reader> {
        Ok(Reader(Link::Plain(self.signals.unless_cut_off(self.readers.acquire()).await??)))
    }

    /// Nothing is kept unless the writer is committed.
    pub(crate) async fn write(&self) -> Result<Writer> {
        let began = Instant::now();
        let begun = self.signals.unless_cut_off(Box::pin(self.begin())).await;
        self.signals.note_wait(matches!(begun, Ok(Ok(_))).then(|| began.elapsed()));
        match begun? {
            Ok(transaction) => Ok(Writer {
                reader: Reader(Link::Transaction(transaction)),
                ringer: self.bells.ringer(),
                signals: self.is_shared().then(Vec::new),
            }),
            // That is all that a pool ever says, so a connection of its own finds the cause.
            Err(error @ sqlx::Error::PoolTimedOut) => {
                Err(self.location.connect().await.err().unwrap_or(error.into()))
            }
            Err(error) => Err(error.into()),
        }
    }

    async fn begin(&self) -> sqlx::Result<Transaction<'static, Any>> {
        if self.location.is_sqlite() {
            return self.writer.begin_with("BEGIN IMMEDIATE").await;
        }
        // Apart, since a transaction that fails while it begins is never rolled back.
        let mut transaction = self.writer.begin().await?;
        sqlx::raw_sql(POSTGRES_LOCK).execute(&mut *transaction).await?;
        Ok(transaction)
    }
}

enum Link {
    Plain(PoolConnection<Any>),
    Transaction(Transaction<'static, Any>),
}

pub(crate) struct Reader(Link);

impl Reader {
    fn connection(&mut self) -> &mut AnyConnection {
        match &mut self.0 {
            Link::Plain(connection) => connection,
            Link::Transaction(transaction) => transaction,
        }
    }
}

/// A transaction. It can also do all that a [`Reader`] can.
pub(crate) struct Writer {
    reader: Reader,
    ringer: Ringer,
    /// What other nodes will be told of. `None` where there can be none.
    signals: Option<Vec<Signal>>,
}

impl Writer {
    pub async fn commit(mut self) -> Result<()> {
        self.send_signals().await?;
        if let Link::Transaction(transaction) = self.reader.0 {
            transaction.commit().await?;
        }
        self.ringer.ring();
        Ok(())
    }

    fn is_shared(&self) -> bool {
        self.signals.is_some()
    }

    /// Ids come from counters, not from the databases' own sequences, so that they rise in commit
    /// order and mean the same in either database.
    async fn next_id(&mut self, counter: &str) -> Result<i64> {
        let sql = "INSERT INTO counters (name, value) VALUES ($1, 1) \
                   ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value";
        Ok(sqlx::query_scalar(sql).bind(counter).fetch_one(self.connection()).await?)
    }
}

impl Deref for Writer {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Writer {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}
