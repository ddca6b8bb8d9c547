//! Looks a store over without creating, upgrading or changing it.

use sqlx::{AnyConnection, Connection};
use terms::WallTime;

use super::{Location, Result, Store, StoreError, backup, migrations};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    /// It has a world, or at least an account.
    pub holds_realm: bool,
    pub needs_upgrade: bool,
    /// A server has renewed its lease in the last few seconds.
    pub is_live: bool,
}

impl Location {
    /// On SQLite this reads the whole file, and fails if any of it is damaged.
    pub async fn inspect(&self, now: WallTime) -> Result<Inspection> {
        sqlx::any::install_default_drivers();
        if self.file().is_some_and(|file| !file.exists()) {
            return Ok(Inspection::default());
        }
        let mut connection = self.connect().await?;
        let inspection = inspect(&mut connection, self.is_sqlite(), now).await;
        connection.close().await?;
        inspection
    }
}

async fn inspect(
    connection: &mut AnyConnection,
    is_sqlite: bool,
    now: WallTime,
) -> Result<Inspection> {
    if is_sqlite {
        let query = sqlx::query_scalar("PRAGMA integrity_check(1)");
        let verdict: String = query.fetch_one(&mut *connection).await?;
        if verdict != "ok" {
            return Err(StoreError::Unreadable(verdict.replace('\n', " ")));
        }
    }
    let version = migrations::version(connection, is_sqlite).await?;
    match version {
        0 => return Ok(Inspection::default()),
        1..=migrations::LATEST => {}
        _ => return Err(StoreError::Newer),
    }
    for table in backup::tables_at(version) {
        if migrations::columns(connection, is_sqlite, table).await?.is_empty() {
            return Err(StoreError::Unreadable(format!("the table {table} is missing")));
        }
    }
    read_state(connection, version, now).await
}

pub(super) async fn read_state(
    connection: &mut AnyConnection,
    version: usize,
    now: WallTime,
) -> Result<Inspection> {
    let sql = "SELECT (SELECT COUNT(*) FROM records) + (SELECT COUNT(*) FROM accounts), expires_at FROM world_lease";
    let (rows, lease_ends): (i64, i64) = sqlx::query_as(sql).fetch_one(connection).await?;
    Ok(Inspection {
        holds_realm: rows > 0,
        needs_upgrade: version < migrations::LATEST,
        is_live: lease_ends > now.0,
    })
}

impl Store {
    /// What it takes on its disk.
    pub(crate) async fn bytes(&self) -> Result<u64> {
        if let Some(file) = self.location.file() {
            let sizes = sqlite_files(file).map(|file| file.metadata().map_or(0, |file| file.len()));
            return Ok(sizes.iter().sum());
        }
        let query = sqlx::query_scalar::<_, i64>("SELECT pg_database_size(current_database())");
        Ok(query.fetch_one(self.read().await?.connection()).await?.cast_unsigned())
    }
}

/// A database's own file and the two that SQLite keeps beside it.
pub(super) fn sqlite_files(file: &std::path::Path) -> [std::path::PathBuf; 3] {
    ["", "-wal", "-shm"].map(|ending| {
        let mut name = file.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}
