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

/// The statement for a page, and the texts that follow its cursor, its limit and any resident.
fn select(audience: Audience, query: &FeedQuery) -> (String, Vec<&str>) {
    let table = audience.table();
    let cast = format!("{table}_cast AS part");
    // `walked` is the table whose index holds every filter, and `id` its column for an entry.
    let (from, walked, id) = match (query.resident, &query.story) {
        (None, _) => (format!("{table} AS feed WHERE"), "feed", "id"),
        (Some(_), None) => {
            (format!("{cast} JOIN {table} ON id = entry WHERE resident = $3 AND"), "part", "entry")
        }
        (Some(_), Some(_)) => {
            let has_part =
                format!("(SELECT COUNT(*) FROM {cast} WHERE resident = $3 AND entry = id) > 0");
            (format!("{table} AS feed WHERE {has_part} AND"), "feed", "id")
        }
    };
    // A story is short, so its index is always the best. These keep the others from being chosen.
    let (kind, notable) =
        if query.story.is_some() { ("kind || ''", "notable + 0") } else { ("kind", "notable") };
    let mut sql = format!("SELECT data FROM {from} {id} < $1");
    let mut texts = Vec::new();
    for (column, text) in [(kind, query.kind.map(Keyword::key)), ("story", query.story.as_deref())]
    {
        let Some(text) = text else { continue };
        let place = 3 + usize::from(query.resident.is_some()) + texts.len();
        let _ = write!(sql, " AND {walked}.{column} = ${place}");
        texts.push(text);
    }
    if query.notable {
        let _ = write!(sql, " AND {walked}.{notable} = 1");
    }
    (format!("{sql} ORDER BY {id} DESC LIMIT $2"), texts)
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
        let (sql, texts) = select(audience, query);
        let mut statement =
            sqlx::query_scalar(AssertSqlSafe(sql)).bind(rows::below(before)).bind(limit as i64);
        if let Some(resident) = query.resident {
            statement = statement.bind(i64::from(resident.0));
        }
        for text in texts {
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
            .flat_map(|row| row.entry.cast.iter().map(|member| (member.id, &row.entry)))
            .collect();
        let insert = format!("INSERT INTO {table}_cast (resident, entry, kind, notable)");
        self.insert_many(
            (&insert, "ON CONFLICT DO NOTHING"),
            4,
            &parts,
            |statement, (resident, entry)| {
                let statement =
                    statement.bind(i64::from(resident.0)).bind(entry.id.0.cast_signed());
                statement.bind(entry.kind.key()).bind(i64::from(entry.notable))
            },
        )
        .await
    }
}

#[cfg(test)]
mod tests {
    use terms::{EventKind, ResidentId};

    use super::*;
    use crate::store::{Location, Store, Upgrade};

    #[tokio::test]
    async fn every_mix_of_filters_reads_only_the_entries_that_it_shows() {
        let database = testbed::Database::sqlite();
        let location = Location::from_url(&database.url).unwrap();
        Store::open(location, Upgrade::Alone).await.unwrap().close().await;
        for mix in 0..32 {
            let has = |bit: u8| mix >> bit & 1 == 1;
            let query = FeedQuery {
                kind: has(0).then_some(EventKind::Rivalry),
                resident: has(1).then_some(ResidentId(7)),
                story: has(2).then(|| "feud".to_owned()),
                notable: has(3),
            };
            let sql = select(if has(4) { Audience::Staff } else { Audience::Public }, &query).0;
            let filled = (1..=5).fold(sql, |sql, place| sql.replace(&format!("${place}"), "5"));
            let plan = database.execute(&format!("EXPLAIN QUERY PLAN {filled}")).await;

            let searched = [(0, "kind=?"), (1, "resident=?"), (3, "notable=?")]
                .into_iter()
                .filter(|(bit, _)| has(*bit));
            let searched: Vec<_> =
                if has(2) { vec!["story=?"] } else { searched.map(|(_, term)| term).collect() };
            assert!(searched.iter().all(|term| plan[0].contains(term)), "{filled}\n{plan:?}");
            assert!(!plan.concat().contains("SCAN") && !plan.concat().contains("TEMP"), "{plan:?}");
        }
    }
}
