//! Short ways to run small statements.

use api::{
    AccountId, AgentId, AgentRunId, GrantId, HostId, InvitationId, MessageId, PromptId, ReportId,
    TaskId, TokenId, WebhookId, WhisperId,
};
use sqlx::{AssertSqlSafe, Row, any::AnyRow};
use terms::{HumanId, ResidentId, RunId, WallTime};

use super::GroupId;
use crate::store::{Reader, Result, StoreError, Writer, rows::Statement};

/// A null has a type, since PostgreSQL wants one.
#[derive(Clone)]
pub enum Value {
    Number(Option<i64>),
    Text(Option<String>),
    Bytes(Vec<u8>),
}

macro_rules! numbers {
    ($($kind:ty => |$value:ident| $number:expr;)+) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Some(value).into()
            }
        }

        impl From<Option<$kind>> for Value {
            fn from(value: Option<$kind>) -> Self {
                Self::Number(value.map(|$value| i64::from($number)))
            }
        }
    )+};
}

numbers! {
    i64 => |number| number;
    u32 => |number| number;
    u8 => |number| number;
    bool => |flag| flag;
    WallTime => |time| time.0;
    AccountId => |id| id.0;
    HumanId => |id| id.0;
    ResidentId => |id| id.0;
    GroupId => |id| id.0;
    RunId => |id| id.0;
    InvitationId => |id| id.0;
    ReportId => |id| id.0;
    AgentId => |id| id.0;
    AgentRunId => |id| id.0;
    GrantId => |id| id.0;
    MessageId => |id| id.0;
    TaskId => |id| id.0;
    TokenId => |id| id.0;
    HostId => |id| id.0;
    WebhookId => |id| id.0;
    WhisperId => |id| id.0.cast_signed();
    PromptId => |id| id.0.cast_signed();
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Some(text).into()
    }
}

impl From<Option<&str>> for Value {
    fn from(text: Option<&str>) -> Self {
        Self::Text(text.map(str::to_owned))
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

/// All of `sql` is this program's own text.
fn statement(sql: &str, values: Vec<Value>) -> Statement<'static> {
    let bind = |statement: Statement<'static>, value| match value {
        Value::Number(number) => statement.bind(number),
        Value::Text(text) => statement.bind(text),
        Value::Bytes(bytes) => statement.bind(bytes),
    };
    values.into_iter().fold(sqlx::query(AssertSqlSafe(sql.to_owned())), bind)
}

impl Reader {
    pub(super) async fn all<T>(
        &mut self,
        sql: &str,
        values: Vec<Value>,
        read: fn(&AnyRow) -> Result<T>,
    ) -> Result<Vec<T>> {
        statement(sql, values).fetch_all(self.connection()).await?.iter().map(read).collect()
    }

    pub(super) async fn first<T>(
        &mut self,
        sql: &str,
        values: Vec<Value>,
        read: fn(&AnyRow) -> Result<T>,
    ) -> Result<Option<T>> {
        statement(sql, values)
            .fetch_optional(self.connection())
            .await?
            .as_ref()
            .map(read)
            .transpose()
    }

    /// The one number that a statement selects, or 0.
    pub(super) async fn count(&mut self, sql: &str, values: Vec<Value>) -> Result<u64> {
        let number = self.first(sql, values, |row| Ok(row.try_get::<i64, _>(0)?)).await?;
        Ok(number.unwrap_or(0).unsigned_abs())
    }
}

impl Writer {
    /// Returns whether it touched any row.
    pub(super) async fn execute(&mut self, sql: &str, values: Vec<Value>) -> Result<bool> {
        Ok(statement(sql, values).execute(self.connection()).await?.rows_affected() > 0)
    }
}

pub fn flag(row: &AnyRow, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

pub fn time(row: &AnyRow, column: &str) -> Result<WallTime> {
    Ok(WallTime(row.try_get(column)?))
}

pub fn data(row: &AnyRow) -> Result<Vec<u8>> {
    Ok(row.try_get("data")?)
}

/// An id that may be null.
pub fn reference<Id>(row: &AnyRow, column: &str, id: fn(u32) -> Id) -> Result<Option<Id>> {
    let number = row.try_get::<Option<i64>, _>(column)?.map(u32::try_from).transpose();
    Ok(number.map_err(|_| StoreError::Unreadable(format!("{column} is out of range")))?.map(id))
}

/// For a row that is all in its `data`.
pub fn json<T: serde::de::DeserializeOwned>(row: &AnyRow) -> Result<T> {
    super::blob::from_json(&data(row)?)
}
