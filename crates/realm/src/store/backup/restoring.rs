//! Replaces a store with a backup, in one transaction. What was there is kept as a backup of its own,
//! or set aside if it cannot be read.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use api::BackupKind;
use sqlx::AssertSqlSafe;
use terms::WallTime;

use super::{
    super::{
        Location, Store, StoreError, Writer,
        inspection::sqlite_files,
        location::open_private,
        migrations::{self, LEDGER, MIGRATIONS},
    },
    Backup, BackupError, TABLES,
    file::{Frame, FrameReader, Value},
    folder::stamp,
    tables_at, unwritable,
};
use crate::Clock;

/// SQLite's for a damaged file and for no database at all; PostgreSQL's for a missing table.
const DAMAGE_CODES: [&str; 4] = ["11", "779", "26", "42P01"];

pub struct Restored {
    pub backup: Backup,
    /// Where the realm that was replaced is now.
    pub replaced: Option<PathBuf>,
}

#[derive(PartialEq)]
enum Occupant {
    Nobody,
    Realm,
    /// Damaged, or saved by a newer version.
    Unreadable,
}

impl Store {
    /// `adopt` sees the restored store inside the transaction, and can still call it off.
    pub(crate) async fn restore(
        path: &Path,
        location: Location,
        (force, clock): (bool, &Clock),
        adopt: impl AsyncFnOnce(&mut Writer) -> Result<(), BackupError>,
    ) -> Result<Restored, BackupError> {
        let mut frames = FrameReader::open(path)?;
        let _setting_up = location.prepare().await?;
        let occupant = occupant(&location, clock.now()).await?;
        if occupant != Occupant::Nobody && !force {
            return Err(BackupError::Occupied(location.to_string()));
        }
        let store = Self::at(location)?;
        let restored = async {
            let _lock = store.shut_out_servers(clock).await?;
            let replaced = store.keep_what_is_there(occupant, clock).await?;
            let mut writer = store.write().await?;
            writer.replace_everything(&mut frames, store.location.is_sqlite()).await?;
            adopt(&mut writer).await?;
            writer.commit().await?;
            Ok(Restored { backup: frames.backup, replaced })
        };
        let restored = restored.await;
        store.close().await;
        restored
    }

    /// On SQLite this needs only the lock beside the file, so it works on a damaged store.
    async fn shut_out_servers(&self, clock: &Clock) -> Result<Option<File>, BackupError> {
        if let Some(lock) = self.location.world_lock()? {
            return lock.try_lock().map(|()| Some(lock)).map_err(|_| BackupError::Live);
        }
        let has_lease = !migrations::columns(self.read().await?.connection(), false, "world_lease")
            .await?
            .is_empty();
        if has_lease {
            self.await_lease(clock).await?.ok_or(BackupError::Live)?;
        }
        Ok(None)
    }

    async fn keep_what_is_there(
        &self,
        occupant: Occupant,
        clock: &Clock,
    ) -> Result<Option<PathBuf>, BackupError> {
        if occupant == Occupant::Nobody {
            return Ok(None);
        } else if occupant == Occupant::Realm {
            match self.back_up_to_folder(BackupKind::BeforeRestore, None, clock).await {
                Err(BackupError::Store(error)) if is_damage(&error) => {}
                taken => return Ok(Some(taken?.file)),
            }
        }
        let Some(file) = self.location.file() else { return Ok(None) };
        let file = fs::canonicalize(file).map_err(unwritable(file))?;
        let aside = file.with_added_extension(format!("replaced-{}", stamp(clock.now())));
        for (from, to) in
            sqlite_files(&file).iter().zip(sqlite_files(&aside)).filter(|(from, _)| from.exists())
        {
            fs::rename(from, &to).map_err(unwritable(&to))?;
        }
        open_private(&file).map_err(unwritable(&file))?;
        Ok(Some(aside))
    }
}

async fn occupant(location: &Location, now: WallTime) -> Result<Occupant, BackupError> {
    match location.inspect(now).await {
        Ok(found) => Ok(if found.holds_realm { Occupant::Realm } else { Occupant::Nobody }),
        // Its tables are not known here, and the database may hold other programs' too.
        Err(StoreError::Newer) if !location.is_sqlite() => Err(BackupError::NewerDatabase),
        Err(error) if is_damage(&error) || matches!(error, StoreError::Newer) => {
            Ok(Occupant::Unreadable)
        }
        Err(error) => Err(error.into()),
    }
}

fn is_damage(error: &StoreError) -> bool {
    matches!(error, StoreError::Unreadable(_))
        || error.database_code().is_some_and(|code| DAMAGE_CODES.contains(&code.as_str()))
}

impl Writer {
    /// Builds the schema that the backup had, fills it, and then upgrades it as any store would be.
    async fn replace_everything(
        &mut self,
        frames: &mut FrameReader,
        is_sqlite: bool,
    ) -> Result<(), BackupError> {
        // In a store that was never ours, a table of the same name is someone else's.
        if migrations::version(self.connection(), is_sqlite).await? > 0 {
            for table in TABLES.iter().rev().map(|(table, _)| *table).chain([LEDGER]) {
                self.run(format!("DROP TABLE IF EXISTS {table}")).await?;
            }
        }
        migrations::apply(self.connection(), is_sqlite, &MIGRATIONS[..frames.schema]).await?;
        let mut frame = frames.read()?;
        for table in tables_at(frames.schema) {
            let known = migrations::columns(self.connection(), is_sqlite, table).await?;
            let names: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
            if !matches!(&frame, Frame::Table { name, columns } if name == table && *columns == names)
            {
                return Err(BackupError::Malformed(format!("it lacks the table {table}")));
            }
            self.run(format!("DELETE FROM {table}")).await?;
            let insert = format!("INSERT INTO {table} ({})", names.join(", "));
            frame = loop {
                match frames.read()? {
                    Frame::Rows(rows) => self.insert_values(&insert, &known, &rows).await?,
                    next => break next,
                }
            };
        }
        if !matches!(frame, Frame::End) {
            return Err(BackupError::Malformed("it has more tables than its schema".to_owned()));
        }
        migrations::apply(self.connection(), is_sqlite, MIGRATIONS).await?;
        // No server that ever held a lease, here or where the backup was taken, has this number.
        self.run(format!(
            "UPDATE world_lease SET expires_at = 0, fence = {}",
            Clock::default().now().0
        ))
        .await
    }

    async fn insert_values(
        &mut self,
        insert: &str,
        columns: &[(String, String)],
        rows: &[Vec<Value>],
    ) -> Result<(), StoreError> {
        self.insert_many((insert, ""), columns.len(), rows, |statement, row| {
            // PostgreSQL wants a null to be of its column's type.
            row.iter().zip(columns).fold(statement, |statement, (value, (_, kind))| {
                match (value, kind.as_str()) {
                    (Value::Integer(number), _) => statement.bind(*number),
                    (Value::Text(text), _) => statement.bind(text.clone()),
                    (Value::Bytes(bytes), _) => statement.bind(bytes.clone()),
                    (Value::Null, "text") => statement.bind(None::<String>),
                    (Value::Null, "bytea") => statement.bind(None::<Vec<u8>>),
                    (Value::Null, _) => statement.bind(None::<i64>),
                }
            })
        })
        .await
    }

    async fn run(&mut self, sql: String) -> Result<(), BackupError> {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(self.connection()).await?;
        Ok(())
    }
}
