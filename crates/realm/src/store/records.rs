//! The world's state and its public projection, each as one small record per thing.

use sim::{RecordKind, RestoreError};
use sqlx::AssertSqlSafe;

use super::{Reader, Result, StoreError, Writer, sql::data};

#[derive(Clone, Copy)]
pub enum Shelf {
    Private,
    Public,
}

impl Shelf {
    fn table(self) -> &'static str {
        match self {
            Self::Private => "records",
            Self::Public => "public_records",
        }
    }
}

pub struct StoredRecord {
    pub kind: String,
    pub id: u64,
    pub data: Vec<u8>,
}

pub struct RecordChange {
    pub kind: &'static str,
    pub id: u64,
    /// `None` removes the record.
    pub data: Option<Vec<u8>>,
}

impl Reader {
    pub async fn record(&mut self, shelf: Shelf, kind: &str, id: u64) -> Result<Option<Vec<u8>>> {
        let sql = format!("SELECT data FROM {} WHERE kind = $1 AND id = $2", shelf.table());
        self.first(&sql, values![kind, id.cast_signed()], data).await
    }

    /// One of the world's own.
    pub async fn decoded<T>(
        &mut self,
        kind: RecordKind,
        id: impl Into<u64>,
        decode: fn(&[u8]) -> std::result::Result<T, RestoreError>,
    ) -> Result<Option<T>> {
        let data = self.record(Shelf::Private, kind.key(), id.into()).await?;
        data.map(|data| decode(&data).map_err(|error| StoreError::Unreadable(error.to_string())))
            .transpose()
    }

    /// Highest id first.
    pub async fn records_of(
        &mut self,
        shelf: Shelf,
        kind: &str,
        limit: usize,
    ) -> Result<Vec<Vec<u8>>> {
        let sql =
            format!("SELECT data FROM {} WHERE kind = $1 ORDER BY id DESC LIMIT $2", shelf.table());
        self.all(&sql, values![kind, limit as i64], data).await
    }

    /// One statement, so one consistent state.
    pub async fn records_except(&mut self, shelf: Shelf, kind: &str) -> Result<Vec<StoredRecord>> {
        let sql = format!("SELECT kind, id, data FROM {} WHERE kind <> $1", shelf.table());
        // Row by row, or the whole realm would be in memory twice.
        let rows: Vec<(String, i64, Vec<u8>)> =
            sqlx::query_as(AssertSqlSafe(sql)).bind(kind).fetch_all(self.connection()).await?;
        Ok(rows
            .into_iter()
            .map(|(kind, id, data)| StoredRecord { kind, id: id.cast_unsigned(), data })
            .collect())
    }
}

impl Writer {
    /// No record may be named twice.
    pub async fn change_records(&mut self, shelf: Shelf, changes: &[RecordChange]) -> Result<()> {
        let (kept, removed): (Vec<_>, Vec<_>) =
            changes.iter().partition(|change| change.data.is_some());
        let insert = format!("INSERT INTO {} (kind, id, data)", shelf.table());
        let upsert = (insert.as_str(), "ON CONFLICT (kind, id) DO UPDATE SET data = excluded.data");
        self.insert_many(upsert, 3, &kept, |statement, change| {
            statement.bind(change.kind).bind(change.id.cast_signed()).bind(change.data.clone())
        })
        .await?;
        for change in removed {
            let sql = format!("DELETE FROM {} WHERE kind = $1 AND id = $2", shelf.table());
            self.execute(&sql, values![change.kind, change.id.cast_signed()]).await?;
        }
        Ok(())
    }
}
