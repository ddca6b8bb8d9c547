//! The schema's history. A released migration is never edited: its checksum is in every store.

use api::BackupKind;
use sqlx::{
    AnyConnection, Connection, SqlSafeStr,
    migrate::{Migrate, MigrateError, Migration, MigrationType, Migrator},
};

use super::{Result, Store, StoreError, backup::BackupError};
use crate::Clock;

macro_rules! migration {
    ($name:literal) => {
        (
            $name,
            include_str!(concat!("../../../../migrations/sqlite/", $name, ".sql")),
            include_str!(concat!("../../../../migrations/postgres/", $name, ".sql")),
        )
    };
}

/// In order. Each has a name, and its text for SQLite and for PostgreSQL.
type History = [(&'static str, &'static str, &'static str)];

pub(super) const MIGRATIONS: &History = &[
    migration!("0001_realm"),
    migration!("0002_operations"),
    migration!("0003_feed_filters"),
    migration!("0004_play"),
    migration!("0005_minds"),
    migration!("0006_storm"),
    migration!("0007_table"),
    migration!("0008_agents"),
    migration!("0009_parts"),
    migration!("0010_nodes"),
    migration!("0011_shared_versions"),
];
pub(super) const LATEST: usize = MIGRATIONS.len();
pub(super) const LEDGER: &str = "_sqlx_migrations";

/// When a migration that only adds may run. Any other runs alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Upgrade {
    BesideAServer,
    Alone,
}

impl Store {
    /// A store that is behind is backed up first.
    pub(super) async fn upgrade(
        &self,
        history: &History,
        upgrade: Upgrade,
        clock: &Clock,
    ) -> Result<()> {
        let is_sqlite = self.location.is_sqlite();
        let mut connection = self.location.connect().await?;
        let version = settled_version(&mut connection, is_sqlite).await?;
        let pending = history.get(version..).ok_or(StoreError::Newer)?;
        let is_behind = version > 0 && !pending.is_empty();
        let suits_older_servers =
            pending.iter().all(|(_, sqlite, postgres)| only_adds(sqlite) && only_adds(postgres));
        let mut lease = None;
        if is_behind && (upgrade == Upgrade::Alone || !suits_older_servers) {
            lease = Some(self.await_lease(clock).await?.ok_or(StoreError::LiveUpgrade)?);
        }
        let upgraded = async {
            let _kept = lease.as_ref().map(|lease| self.keep_lease(lease, clock));
            if is_behind {
                let taken = self.back_up_to_folder(BackupKind::BeforeUpgrade, clock).await;
                let taken =
                    taken.map_err(|error: BackupError| StoreError::NoBackup(error.to_string()))?;
                tracing::info!(backup = %taken.file.display(), "upgrading the store");
            }
            apply(&mut connection, is_sqlite, history).await
        }
        .await;
        // Also after a failure, so that the older version can start again at once.
        let released = match lease {
            Some(lease) => self.release_lease(lease).await,
            None => Ok(()),
        };
        upgraded.and(released)?;
        Ok(connection.close().await?)
    }
}

/// Runs whichever of `history` have not been run.
pub(super) async fn apply(
    connection: &mut AnyConnection,
    is_sqlite: bool,
    history: &History,
) -> Result<()> {
    let migrations = (1..).zip(history).map(|(version, &(name, sqlite, postgres))| {
        let sql = if is_sqlite { sqlite } else { postgres };
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    migrator.run_direct(None, connection, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::Newer,
        other => StoreError::Migration(other),
    })
}

/// Waits for any node that is migrating, since a store that is half made would look like an old one.
/// The others then wait until `connection` closes. On SQLite, a file's lock does this.
pub(super) async fn settled_version(
    connection: &mut AnyConnection,
    is_sqlite: bool,
) -> Result<usize> {
    connection.lock().await.map_err(StoreError::Migration)?;
    version(connection, is_sqlite).await
}

/// The number of the last migration that was run: 0 in a new store.
pub(super) async fn version(connection: &mut AnyConnection, is_sqlite: bool) -> Result<usize> {
    if columns(connection, is_sqlite, LEDGER).await?.is_empty() {
        return Ok(0);
    }
    let sql = "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations";
    Ok(sqlx::query_scalar::<_, i64>(sql).fetch_one(connection).await? as usize)
}

/// Each column's name and its type in lower case. Empty if there is no such table.
pub(super) async fn columns(
    connection: &mut AnyConnection,
    is_sqlite: bool,
    table: &str,
) -> Result<Vec<(String, String)>> {
    let sql = if is_sqlite {
        "SELECT name, lower(type) FROM pragma_table_info($1) ORDER BY cid"
    } else {
        "SELECT column_name::text, data_type::text FROM information_schema.columns \
         WHERE table_schema = current_schema() AND table_name = $1 ORDER BY ordinal_position"
    };
    Ok(sqlx::query_as(sql).bind(table).fetch_all(connection).await?)
}

/// Whether a server of the release before can go on running. Anything unfamiliar counts as no.
fn only_adds(sql: &str) -> bool {
    let code: Vec<_> = sql.lines().filter_map(|line| line.split("--").next()).collect();
    code.join(" ").split(';').all(|statement| {
        let words: Vec<_> = statement.split_whitespace().collect();
        match words[..] {
            [] | ["CREATE", "TABLE" | "INDEX", ..] => true,
            ["INSERT", "INTO", ..] => !words.contains(&"UPDATE"),
            ["ALTER", "TABLE", _, "ADD", "COLUMN", ..] => {
                !statement.contains(',') && (words.contains(&"DEFAULT") || !words.contains(&"NOT"))
            }
            _ => false,
        }
    })
}

#[cfg(test)]
mod tests {
    use testbed::{Database, on_both_databases};

    use super::*;
    use crate::Location;

    on_both_databases!(only_an_additive_migration_runs_beside_a_live_server);

    async fn only_an_additive_migration_runs_beside_a_live_server(database: &Database) {
        let (backups, clock) = (tempfile::tempdir().unwrap(), Clock::default());
        let location = Location::from_url(&database.url).unwrap().with_backups(backups.path());
        let store = Store::open(location, Upgrade::Alone).await.unwrap();
        let adding = "ALTER TABLE hosts ADD COLUMN colour TEXT";
        let dropping = "ALTER TABLE hosts DROP COLUMN colour";
        let history =
            [MIGRATIONS, &[("add", adding, adding), ("drop", dropping, dropping)]].concat();
        let ahead = Clock::default();
        ahead.skip(std::time::Duration::from_secs(3_600));
        let servers = store.take_lease(&ahead).await;

        assert!(store.upgrade(&history[..=LATEST], Upgrade::Alone, &clock).await.is_err());
        store.upgrade(&history[..=LATEST], Upgrade::BesideAServer, &clock).await.unwrap();
        assert!(matches!(
            store.upgrade(&history, Upgrade::BesideAServer, &clock).await,
            Err(StoreError::LiveUpgrade)
        ));
        database.execute("SELECT colour FROM hosts").await;

        store.release_lease(servers.unwrap().unwrap()).await.unwrap();
        store.upgrade(&history, Upgrade::BesideAServer, &clock).await.unwrap();
        assert_eq!(
            database.execute("SELECT MAX(version) FROM _sqlx_migrations").await,
            [history.len().to_string()]
        );
    }

    #[tokio::test(flavor = "multi_thread")]
    async fn a_store_that_another_node_is_still_making_is_not_taken_for_an_old_one() {
        let (database, backups) = (Database::postgres().await, tempfile::tempdir().unwrap());
        let location = Location::from_url(&database.url).unwrap().with_backups(backups.path());
        let mut maker = location.connect().await.unwrap();
        maker.lock().await.unwrap();
        apply(&mut maker, false, &MIGRATIONS[..3]).await.unwrap();
        let finish = async {
            database.await_lock_waiters(2).await;
            apply(&mut maker, false, MIGRATIONS).await.unwrap();
            maker.close().await.unwrap();
        };

        let (to_serve, to_back_up, ()) = tokio::join!(
            Store::open(location.clone(), Upgrade::Alone),
            Store::open_as_it_is(location.clone()),
            finish
        );

        to_serve.unwrap();
        let (_, is_up_to_date) = to_back_up.unwrap();
        assert!(is_up_to_date);
        assert!(location.list_backups().is_empty());
        assert_eq!(database.execute("SELECT fence FROM world_lease").await, ["0"]);
    }

    #[test]
    fn whatever_could_break_an_older_server_is_not_additive() {
        assert!(only_adds(MIGRATIONS[1].1) && only_adds(MIGRATIONS[1].2));
        for sql in [
            "CREATE TABLE a (b TEXT); DROP TABLE c",
            "UPDATE a SET b = 1",
            "ALTER TABLE a RENAME TO b",
            "ALTER TABLE a ADD COLUMN b TEXT NOT NULL",
            "ALTER TABLE a ADD COLUMN b TEXT, DROP COLUMN c",
            "CREATE UNIQUE INDEX a ON b (c)",
        ] {
            assert!(!only_adds(sql), "{sql}");
        }
    }
}
