//! What a server that does not hold the world needs besides the public tables, to follow them.
//! Nobody follows SQLite, so there none of it is written.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::Row;
use terms::Keyword;

use super::{
    FeedRow, Reader, RecordChange, Result, Signal, Writer, blob, rows,
    sql::{data, json},
};

/// Whoever falls further behind loads everything.
const COMMITS_KEPT: i64 = 128;

terms::keywords! {
    pub enum Notice {
        Status = "status", "The realm's health";
        Showcase = "showcase", "The content in use";
        Runs = "runs", "Only its revision counts, which follows the public runs";
    }
}

/// What one commit did to the public tables.
#[derive(Serialize, Deserialize)]
pub struct PublicChanges {
    /// Each one's kind and id, and its data unless it was removed.
    pub records: Vec<(String, u64, Option<Vec<u8>>)>,
    /// Each as it is stored.
    notable: Vec<Vec<u8>>,
}

impl PublicChanges {
    pub fn notable(&self) -> Result<Vec<FeedRow>> {
        self.notable.iter().map(|row| blob::from_json(row)).collect()
    }
}

impl Reader {
    /// In order, each with its commit's number.
    pub async fn public_changes_after(&mut self, commit: u64) -> Result<Vec<(u64, PublicChanges)>> {
        let sql = "SELECT id, data FROM public_changes WHERE id > $1 ORDER BY id";
        self.all(sql, values![commit.cast_signed()], |row| {
            Ok((rows::number(row, "id")?, blob::from_postcard(&data(row)?)?))
        })
        .await
    }

    pub async fn notice_revisions(&mut self) -> Result<Vec<(Notice, i64)>> {
        let all = self.all("SELECT name, revision FROM public_notices", Vec::new(), |row| {
            Ok(Notice::from_key(&row.try_get::<String, _>("name")?).zip(row.try_get("revision")?))
        });
        Ok(all.await?.into_iter().flatten().collect())
    }

    pub async fn notice<T: DeserializeOwned>(&mut self, notice: Notice) -> Result<Option<T>> {
        self.first("SELECT data FROM public_notices WHERE name = $1", values![notice.key()], json)
            .await
    }
}

impl Writer {
    pub async fn log_public_changes(
        &mut self,
        commit: u64,
        records: &[RecordChange],
        feed: &[FeedRow],
    ) -> Result<()> {
        if !self.is_shared() {
            return Ok(());
        }
        let changes = PublicChanges {
            records: records
                .iter()
                .map(|it| (it.kind.to_owned(), it.id, it.data.clone()))
                .collect(),
            notable: feed.iter().filter(|row| row.entry.notable).map(blob::to_json).collect(),
        };
        let commit = commit.cast_signed();
        let sql = "INSERT INTO public_changes (id, data) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET data = $2";
        self.execute(sql, values![commit, blob::to_postcard(&changes)]).await?;
        self.execute("DELETE FROM public_changes WHERE id <= $1", values![commit - COMMITS_KEPT])
            .await?;
        self.signal(Signal::Public);
        Ok(())
    }

    pub async fn post_notice(
        &mut self,
        notice: Notice,
        value: &(impl Serialize + Sync),
    ) -> Result<()> {
        if self.is_shared() {
            let sql = "INSERT INTO public_notices (name, revision, data) VALUES ($1, 1, $2) \
                       ON CONFLICT (name) DO UPDATE SET revision = public_notices.revision + 1, data = $2";
            self.execute(sql, values![notice.key(), blob::to_json(value)]).await?;
            self.signal(Signal::Public);
        }
        Ok(())
    }
}
