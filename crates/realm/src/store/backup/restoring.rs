//! Replaces a store with a backup, in one transaction. What was there is kept as a backup of its own,
//! or set aside if it cannot be read.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use api::BackupKind;
use sqlx::AssertSqlSafe;
use terms::WallTime;

use super::{
    super::{
        Location, Store, StoreError, Writer,
        inspection::{read_state, sqlite_files},
        location::open_private,
        migrations::{self, LEDGER, MIGRATIONS},
    },
    Backup, BackupError, all_tables,
    file::{Frame, FrameReader, Value},
    folder::stamp,
    tables_at, unwritable,
};
use crate::Clock;

pub struct Restored {
    pub backup: Backup,
    /// Where the realm that was replaced is now.
    pub replaced: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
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
        refuse_as_root(&location)?;
        let _setting_up = location.prepare().await?;
        let occupant = occupant(&location, clock.now()).await?;
        if occupant != Occupant::Nobody && !force {
            return Err(BackupError::Occupied(location.to_string()));
        }
        let store = Self::at(location)?;
        let fill = async |target: &Self| {
            let mut writer = target.write().await?;
            writer.replace_everything(&mut frames, target.location.is_sqlite()).await?;
            let restored = read_state(writer.connection(), migrations::LATEST, clock.now()).await?;
            if occupant != Occupant::Nobody && !restored.holds_realm {
                return Err(BackupError::Empty);
            }
            adopt(&mut writer).await?;
            Ok(writer.commit().await?)
        };
        let replaced = store.replace(occupant, clock, fill).await;
        store.close().await;
        Ok(Restored { replaced: replaced?, backup: frames.backup })
    }

    /// Returns where the realm that was there is now.
    async fn replace(
        &self,
        occupant: Occupant,
        clock: &Clock,
        fill: impl AsyncFnOnce(&Self) -> Result<(), BackupError>,
    ) -> Result<Option<PathBuf>, BackupError> {
        let _lock = self.shut_out_servers(clock).await?;
        let saved = match occupant {
            Occupant::Realm => match self.back_up_to_folder(BackupKind::BeforeRestore, clock).await
            {
                Err(BackupError::Store(error)) if error.is_damage() => None,
                taken => Some(taken?.file),
            },
            Occupant::Nobody | Occupant::Unreadable => None,
        };
        match self.location.file() {
            Some(file) if occupant != Occupant::Nobody && saved.is_none() => {
                Self::swap_file(file, clock, fill).await.map(Some)
            }
            _ => fill(self).await.map(|()| saved),
        }
    }

    /// Fills a new file, and only then sets the unreadable one aside.
    async fn swap_file(
        file: &Path,
        clock: &Clock,
        fill: impl AsyncFnOnce(&Self) -> Result<(), BackupError>,
    ) -> Result<PathBuf, BackupError> {
        let file = fs::canonicalize(file).map_err(unwritable(file))?;
        let folder =
            tempfile::tempdir_in(file.parent().unwrap_or(&file)).map_err(unwritable(&file))?;
        let fresh = folder.path().join("restored");
        open_private(&fresh).map_err(unwritable(&fresh))?;
        let store = Self::at(Location::sqlite(&fresh)?)?;
        let filled = fill(&store).await;
        store.close().await;
        filled?;
        let aside = file.with_added_extension(format!("replaced-{}", stamp(clock.now())));
        for (from, to) in [(&file, &aside), (&fresh, &file)] {
            for (from, to) in
                sqlite_files(from).iter().zip(sqlite_files(to)).filter(|(from, _)| from.exists())
            {
                fs::rename(from, &to).map_err(unwritable(&to))?;
            }
        }
        Ok(aside)
    }

    /// On SQLite this needs only the lock beside the file, so it works on a damaged store.
    async fn shut_out_servers(&self, clock: &Clock) -> Result<Option<File>, BackupError> {
        if let Some(lock) = self.location.world_lock()? {
            return lock.try_lock().map(|()| Some(lock)).map_err(|_| BackupError::Live);
        }
        let others = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'emberwake'";
        let mut connection = self.location.connect().await?;
        // PostgreSQL takes a moment to notice that a server has just stopped.
        let deadline = Instant::now() + Duration::from_secs(3);
        while sqlx::query(others).fetch_optional(&mut connection).await?.is_some() {
            if Instant::now() > deadline {
                return Err(BackupError::Live);
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        if !migrations::columns(&mut connection, false, "world_lease").await?.is_empty() {
            self.await_lease(clock).await?.ok_or(BackupError::Live)?;
        }
        Ok(None)
    }
}

async fn occupant(location: &Location, now: WallTime) -> Result<Occupant, BackupError> {
    match location.inspect(now).await {
        Ok(found) => Ok(if found.holds_realm { Occupant::Realm } else { Occupant::Nobody }),
        // Its tables are not known here, and the database may hold other programs' too.
        Err(StoreError::Newer) if !location.is_sqlite() => Err(BackupError::NewerDatabase),
        Err(error) if error.is_damage() || matches!(error, StoreError::Newer) => {
            Ok(Occupant::Unreadable)
        }
        Err(error) => Err(error.into()),
    }
}

/// A backup can be read only by its owner, so people reach for `sudo`.
fn refuse_as_root(location: &Location) -> Result<(), BackupError> {
    #[cfg(unix)]
    if let Some(folder) = location.file().and_then(Path::parent) {
        let owner = |found: std::io::Result<fs::Metadata>| {
            found.ok().map(|found| std::os::unix::fs::MetadataExt::uid(&found))
        };
        let own = owner(tempfile::tempfile_in(folder).and_then(|file| file.metadata()));
        if own == Some(0) && owner(folder.metadata()) != own {
            return Err(BackupError::NotOurs(folder.to_owned()));
        }
    }
    Ok(())
}

impl Writer {
    /// Builds the schema that the backup had, fills it, and then upgrades it as any store would be.
    async fn replace_everything(
        &mut self,
        frames: &mut FrameReader,
        is_sqlite: bool,
    ) -> Result<(), BackupError> {
        if !is_sqlite {
            // Nobody waits for it, and a large realm is slow to load.
            self.run("SET LOCAL idle_in_transaction_session_timeout = 0".to_owned()).await?;
        }
        // In a store that was never ours, a table of the same name is someone else's.
        if migrations::version(self.connection(), is_sqlite).await? > 0 {
            for table in all_tables().rev().chain([LEDGER]) {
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
