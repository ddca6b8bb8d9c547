//! Real, throwaway databases and servers for tests.

pub mod files;
mod game;
mod loopback;
mod model;
mod postgres;
mod receiver;
mod relay;
mod soap;
mod studio;

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

pub use game::{Game, STAND_IN, mariadb_port};
pub use model::{Line, ScriptedModel};
pub use postgres::OwnPostgres;
pub use receiver::{Received, Receiver};
pub use relay::Relay;
pub use soap::SoapConsole;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row, any::AnyRow};
pub use studio::{Serving, Studio};
use tempfile::TempDir;

/// Makes two tests of each `async fn name(database: Database)`: one on SQLite, one on PostgreSQL.
#[macro_export]
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                super::$test(&$crate::Database::sqlite()).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn postgres() {
                super::$test(&$crate::Database::postgres().await).await;
            }
        }
    )+};
}

/// What every write to PostgreSQL begins with.
pub const WRITERS_LOCK: &str = "SELECT pg_advisory_xact_lock(1162691154)";

static POSTGRES: LazyLock<(String, Child)> = LazyLock::new(|| throwaway_server("postgres"));

/// With its URL. There is one for each test program, which stops when that ends and so closes its input.
fn throwaway_server(script: &str) -> (String, Child) {
    let mut server = Command::new(format!("{}/../../scripts/{script}", env!("CARGO_MANIFEST_DIR")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the script runs");
    (next_line(&mut server).expect("the script starts a server; its own message is above"), server)
}

/// Of a script that prints a line only when it is asked to.
fn next_line(script: &mut Child) -> Option<String> {
    BufReader::new(script.stdout.as_mut()?).lines().next()?.ok()
}

/// Asks until there is an answer. The limit is only so that a test that would hang fails instead.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    for _ in 0..900 {
        if let Some(answer) = ask().await {
            return answer;
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    panic!("gave up waiting for {what}");
}

pub struct Database {
    pub url: String,
    folder: TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = scratch();
        Self { url: format!("sqlite:{}", folder.path().join("realm.sqlite3").display()), folder }
    }

    pub async fn postgres() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name = format!("realm_{}", MADE.fetch_add(1, Ordering::Relaxed));
        let server = Self { url: POSTGRES.0.clone(), folder: scratch() };
        server.execute(&format!("CREATE DATABASE {name}")).await;
        Self {
            url: format!("{}{name}", server.url.trim_end_matches("postgres")),
            folder: scratch(),
        }
    }

    /// The URL of a new role that may sign in and no more, and its name.
    pub async fn new_role(&self) -> (String, String) {
        let role = format!("guest_of_{}", self.url.rsplit('/').next().unwrap_or_default());
        self.execute(&format!("CREATE ROLE {role} LOGIN")).await;
        (self.url.replacen("emberwake@", &format!("{role}@"), 1), role)
    }

    pub fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite:")
    }

    /// For files that go with it.
    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    /// Runs SQL behind the realm's back, and returns any rows as text.
    pub async fn execute(&self, sql: &str) -> Vec<String> {
        sqlx::any::install_default_drivers();
        let mut connection =
            AnyConnection::connect(&self.url).await.expect("the database can be reached");
        let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut connection).await.expect(sql);
        connection.close().await.expect("the connection closes");
        rows.iter().map(as_text).collect()
    }

    /// Runs SQL in a transaction that stays open, with its locks, until the result is dropped.
    pub async fn hold(&self, sql: &str) -> AnyConnection {
        let mut connection =
            AnyConnection::connect(&self.url).await.expect("the database can be reached");
        sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {sql}")))
            .execute(&mut connection)
            .await
            .expect(sql);
        connection
    }

    /// Until this many connections are waiting for one of PostgreSQL's advisory locks.
    pub async fn await_lock_waiters(&self, count: usize) {
        let waiting = "SELECT pid::text FROM pg_locks WHERE locktype = 'advisory' AND NOT granted \
                       AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";
        let are_waiting = async || (self.execute(waiting).await.len() == count).then_some(());
        eventually("them to wait for the lock", are_waiting).await;
    }

    /// By the database's own catalogue, without the list of migrations.
    pub async fn tables(&self) -> Vec<String> {
        let tables = if self.is_sqlite() {
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        } else {
            "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'"
        };
        self.execute(tables).await.into_iter().filter(|table| !table.starts_with('_')).collect()
    }

    /// Every row of the tables whose names `wanted` accepts, each as "table: its | columns".
    pub async fn dump(&self, wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let mut dump = BTreeSet::new();
        for table in self.tables().await.iter().filter(|table| wanted(table)) {
            dump.extend(
                self.execute(&format!("SELECT * FROM {table}"))
                    .await
                    .iter()
                    .map(|row| format!("{table}: {row}")),
            );
        }
        dump
    }
}

fn scratch() -> TempDir {
    tempfile::tempdir().expect("a temporary folder can be made")
}

fn as_text(row: &AnyRow) -> String {
    let column = |index| {
        (row.try_get::<String, _>(index))
            .or_else(|_| row.try_get::<i64, _>(index).map(|number| number.to_string()))
            .or_else(|_| {
                row.try_get::<Vec<u8>, _>(index).map(|bytes| bytes.escape_ascii().to_string())
            })
            .unwrap_or_default()
    };
    (0..row.len()).map(column).collect::<Vec<_>>().join(" | ")
}
