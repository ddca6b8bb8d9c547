//! The feed. An entry is stored once, in the tables of the widest audience that may read it.

use std::fmt::Write;

use api::{FeedQuery, views::FeedEntry};
use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;
use terms::{Keyword, WallTime};

use super::{Reader, Result, Writer, blob, rows};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Public,
    Staff,
}

impl Audience {
    pub(super) fn table(self) -> &'static str {
        match self {
            Self::Public => "public_feed",
            Self::Staff => "staff_feed",
        }
    }
}

/// An entry as it was worded on the day, and what ranking it as a story needs.
#[derive(Clone, Serialize, Deserialize)]
pub struct FeedRow {
    pub entry: FeedEntry,
    pub weight: u8,
    pub pattern: u32,
}

impl Reader {
    /// Up to `limit` entries with ids under `before`, latest first.
    pub async fn feed(
        &mut self,
        audience: Audience,
        query: &FeedQuery,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<FeedRow>> {
        let table = audience.table();
        // One resident's history is walked along their own index.
        let (mut sql, id) = match query.resident {
            Some(_) => {
                let from = format!("{table}_cast JOIN {table} ON id = entry");
                (format!("SELECT data FROM {from} WHERE resident = $3 AND entry < $1"), "entry")
            }
            None => (format!("SELECT data FROM {table} WHERE id < $1"), "id"),
        };
        let texts = [("kind", query.kind.map(Keyword::key)), ("story", query.story.as_deref())];
        let texts: Vec<_> =
            texts.into_iter().filter_map(|(column, value)| Some((column, value?))).collect();
        for (place, (column, _)) in (3 + usize::from(query.resident.is_some())..).zip(&texts) {
            let _ = write!(sql, " AND {column} = ${place}");
        }
        if query.notable {
            sql += " AND notable = 1";
        }
        let _ = write!(sql, " ORDER BY {id} DESC LIMIT $2");

        let mut statement =
            sqlx::query_scalar(AssertSqlSafe(sql)).bind(rows::below(before)).bind(limit as i64);
        if let Some(resident) = query.resident {
            statement = statement.bind(i64::from(resident.0));
        }
        for (_, text) in texts {
            statement = statement.bind(text);
        }
        let blobs: Vec<Vec<u8>> = statement.fetch_all(self.connection()).await?;
        blobs.iter().map(|data| blob::from_json(data)).collect()
    }
}

impl Writer {
    pub async fn append_feed(
        &mut self,
        audience: Audience,
        rows: &[FeedRow],
        now: WallTime,
    ) -> Result<()> {
        let table = audience.table();
        let insert = format!("INSERT INTO {table} (id, stored_at, kind, notable, story, data)");
        self.insert_many((&insert, ""), 6, rows, |statement, row| {
            let entry = &row.entry;
            let statement =
                statement.bind(entry.id.0.cast_signed()).bind(now.0).bind(entry.kind.key());
            statement
                .bind(i64::from(entry.notable))
                .bind(entry.story.clone())
                .bind(blob::to_json(row))
        })
        .await?;

        let parts: Vec<_> = rows
            .iter()
            .flat_map(|row| row.entry.cast.iter().map(|member| (member.id, row.entry.id)))
            .collect();
        let insert = format!("INSERT INTO {table}_cast (resident, entry)");
        self.insert_many(
            (&insert, "ON CONFLICT DO NOTHING"),
            2,
            &parts,
            |statement, (resident, entry)| {
                statement.bind(i64::from(resident.0)).bind(entry.0.cast_signed())
            },
        )
        .await
    }
}
