//! Moving rows in and out: many to a statement, and columns as the types that they stand for.

use std::fmt::Write;

use sqlx::{
    Any, AssertSqlSafe, Row,
    any::{AnyArguments, AnyRow},
    query::Query,
};
use terms::Keyword;

use super::{Result, StoreError, Writer};

pub(super) type Statement<'q> = Query<'q, Any, AnyArguments>;

/// Few sizes, so that few statements need preparing.
const BATCH_SIZES: [usize; 3] = [64, 8, 1];

impl Writer {
    /// Runs `{head} VALUES (..), (..) {tail}` over all of `rows`, each of which binds `columns` values.
    pub(super) async fn insert_many<T: Sync>(
        &mut self,
        (head, tail): (&str, &str),
        columns: usize,
        mut rows: &[T],
        bind: impl for<'q> Fn(Statement<'q>, &T) -> Statement<'q>,
    ) -> Result<()> {
        for size in BATCH_SIZES {
            let batches = rows.chunks_exact(size);
            rows = batches.remainder();
            for batch in batches {
                let sql = format!("{head} VALUES {} {tail}", placeholders(size, columns));
                batch
                    .iter()
                    .fold(sqlx::query(AssertSqlSafe(sql)), &bind)
                    .execute(self.connection())
                    .await?;
            }
        }
        Ok(())
    }
}

fn placeholders(rows: usize, columns: usize) -> String {
    let mut text = String::new();
    for index in 0..rows * columns {
        let before = match index {
            0 => "(",
            _ if index % columns == 0 => "), (",
            _ => ", ",
        };
        let _ = write!(text, "{before}${}", index + 1);
    }
    text + ")"
}

pub(super) fn number<T: TryFrom<i64>>(row: &AnyRow, column: &str) -> Result<T> {
    let value: i64 = row.try_get(column)?;
    value
        .try_into()
        .map_err(|_| StoreError::Unreadable(format!("{column} is out of range: {value}")))
}

pub(super) fn keyword<T: Keyword>(row: &AnyRow, column: &str) -> Result<T> {
    let key: String = row.try_get(column)?;
    T::from_key(&key).ok_or_else(|| StoreError::Unreadable(format!("{column} is unknown: {key}")))
}

/// An exclusive upper bound on ids, from a cursor that may be absent or absurd.
pub(super) fn below(cursor: Option<u64>) -> i64 {
    cursor.and_then(|cursor| cursor.try_into().ok()).unwrap_or(i64::MAX)
}
