//! Copies a store in one read transaction, which holds up no writer.

use std::{fs::File, path::Path};

use futures_util::TryStreamExt;
use sqlx::{
    AssertSqlSafe, Connection, Row, ValueRef,
    any::{AnyRow, AnyTypeInfoKind},
};
use terms::WallTime;
use tokio::runtime::Handle;

use super::{
    super::{Location, Store, StoreError, migrations},
    Backup, BackupError,
    file::{self, Frame, FrameWriter, Value},
    tables_at, unwritable,
};

const FRAME_BYTES: usize = 256 << 10;
/// How a backup's name begins until it is whole.
pub(super) const UNFINISHED: &str = ".emberwake-unfinished-";

impl Store {
    /// The file appears whole or not at all, readable by its owner alone. It may replace a backup,
    /// and nothing else.
    pub(crate) async fn back_up(&self, path: &Path, now: WallTime) -> Result<Backup, BackupError> {
        let (location, path) = (self.location.clone(), path.to_owned());
        // On a thread of its own, since compressing is computation.
        tokio::task::spawn_blocking(move || Handle::current().block_on(take(&location, &path, now)))
            .await
            .unwrap_or_else(|error| Err(sqlx::Error::Io(error.into()).into()))
    }
}

async fn take(location: &Location, path: &Path, taken_at: WallTime) -> Result<Backup, BackupError> {
    let is_replacing = match path.metadata() {
        Ok(there) if there.is_file() && there.len() == 0 => false,
        Ok(there) if there.is_file() && file::is_marked(path) => true,
        Ok(_) => return Err(BackupError::InTheWay(path.to_owned())),
        Err(_) => false,
    };
    let failed = unwritable(path);
    let whole_path = std::path::absolute(path).map_err(&failed)?;
    let folder = whole_path.parent().unwrap_or(&whole_path);
    std::fs::create_dir_all(folder).map_err(&failed)?;
    let unfinished =
        tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder).map_err(&failed)?;
    let mut frames = FrameWriter::new(unfinished.as_file()).map_err(&failed)?;

    let holds_realm =
        copy(location, taken_at, |frame| frames.write(frame).map_err(&failed)).await?;
    if is_replacing && !holds_realm {
        return Err(BackupError::NoRealm(path.to_owned()));
    } else if !holds_realm {
        tracing::warn!("there is no realm in {location}, so the backup is empty");
    }
    let checksum = frames.finish().map_err(&failed)?;
    let file = unfinished.persist(path).map_err(|error| failed(error.error))?;
    // Makes the new name last through a power cut, where the system can do that.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(Backup {
        file: path.to_owned(),
        taken_at,
        bytes: file.metadata().map_err(&failed)?.len(),
        checksum,
    })
}

/// Returns whether there was a world or an account.
async fn copy(
    location: &Location,
    taken_at: WallTime,
    mut write: impl FnMut(&Frame) -> Result<(), BackupError>,
) -> Result<bool, BackupError> {
    let (mut connection, is_sqlite) = (location.connect().await?, location.is_sqlite());
    let begin = if is_sqlite { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" };
    let mut snapshot = connection.begin_with(begin).await?;
    let schema = migrations::version(&mut snapshot, is_sqlite).await?;
    write(&Frame::Begin { schema: schema as u32, taken_at })?;
    let mut holds_realm = false;
    for table in tables_at(schema) {
        let columns = migrations::columns(&mut snapshot, is_sqlite, table).await?;
        let columns: Vec<_> = columns.into_iter().map(|(name, _)| name).collect();
        if columns.is_empty() {
            return Err(StoreError::Unreadable(format!("the table {table} is missing")).into());
        }
        let sql = format!("SELECT {} FROM {table}", columns.join(", "));
        write(&Frame::Table { name: table.to_owned(), columns })?;
        let mut stream = sqlx::query(AssertSqlSafe(sql)).fetch(&mut *snapshot);
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while let Some(row) = stream.try_next().await? {
            holds_realm |= matches!(table, "records" | "accounts");
            let values =
                (0..row.len()).map(|column| value(&row, column)).collect::<Result<Vec<_>, _>>()?;
            bytes += values.iter().map(size).sum::<usize>();
            rows.push(values);
            if bytes >= FRAME_BYTES {
                write(&Frame::Rows(std::mem::take(&mut rows)))?;
                bytes = 0;
            }
        }
        write(&Frame::Rows(rows))?;
    }
    snapshot.rollback().await?;
    connection.close().await?;
    Ok(holds_realm)
}

fn value(row: &AnyRow, column: usize) -> Result<Value, sqlx::Error> {
    let raw = row.try_get_raw(column)?;
    Ok(match raw.type_info().kind() {
        _ if raw.is_null() => Value::Null,
        AnyTypeInfoKind::Text => Value::Text(row.try_get(column)?),
        AnyTypeInfoKind::Blob => Value::Bytes(row.try_get(column)?),
        _ => Value::Integer(row.try_get(column)?),
    })
}

fn size(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::Null | Value::Integer(_) => 0,
            Value::Text(text) => text.len(),
            Value::Bytes(bytes) => bytes.len(),
        }
}
