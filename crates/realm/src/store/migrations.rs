//! The schema's history. A released migration is never edited: its checksum is in every store.

use sqlx::{
    AnyConnection, Connection, SqlSafeStr,
    migrate::{MigrateError, Migration, MigrationType, Migrator},
};

use super::{Location, Result, StoreError};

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
const MIGRATIONS: &[(&str, &str, &str)] = &[migration!("0001_realm")];

/// Uses a connection of its own, because a pool reports every failure to connect as a time-out.
pub(super) async fn run(location: &Location) -> Result<()> {
    let unreachable = |cause| StoreError::Unreachable { place: location.to_string(), cause };
    let mut connection = AnyConnection::connect(location.url()).await.map_err(unreachable)?;
    let setup = if location.is_sqlite() {
        super::SQLITE_SETTINGS
    } else {
        "SET client_min_messages = warning"
    };
    sqlx::raw_sql(setup).execute(&mut connection).await.map_err(unreachable)?;

    let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sqlite, postgres))| {
        let sql = if location.is_sqlite() { sqlite } else { postgres };
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    let migrator = Migrator::with_migrations(migrations.collect());
    migrator.run_direct(None, &mut connection, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::Newer,
        other => StoreError::Migration(other),
    })?;
    Ok(connection.close().await?)
}
