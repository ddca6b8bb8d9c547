//! The revisions of the Storm's configuration.

use api::{storm::StormConfig, views::StormRevision};
use sha2::{Digest, Sha256};
use sqlx::{Row, any::AnyRow};
use terms::WallTime;

use super::sql::{data, time};
use crate::store::{Reader, Result, Writer, blob, rows};

/// Besides any that a climb is still using.
const REVISIONS_KEPT: u64 = 100;

pub struct StoredStorm {
    pub latest: u64,
    /// The one that `config` is from: an earlier one, if the latest is damaged.
    pub sound: u64,
    pub config: StormConfig,
}

fn checksum(data: &[u8]) -> String {
    hex::encode(Sha256::digest(data))
}

fn config(row: &AnyRow) -> Option<StormConfig> {
    let (data, expected) = (data(row).ok()?, row.try_get::<String, _>("checksum").ok()?);
    blob::from_json(&data).ok().filter(|_| checksum(&data) == expected)
}

impl Reader {
    pub async fn storm(&mut self) -> Result<StoredStorm> {
        self.storm_as_of(i64::MAX.unsigned_abs()).await
    }

    pub async fn storm_as_of(&mut self, revision: u64) -> Result<StoredStorm> {
        let sql = "SELECT revision, checksum, data FROM storm_revisions WHERE revision <= $1 ORDER BY revision DESC LIMIT 1";
        let (mut highest, mut latest) = (i64::try_from(revision).unwrap_or(i64::MAX), None);
        let read = |row: &AnyRow| Ok((rows::number::<u64>(row, "revision")?, config(row)));
        while let Some((sound, config)) = self.first(sql, values![highest], read).await? {
            let latest = *latest.get_or_insert(sound);
            if let Some(config) = config {
                return Ok(StoredStorm { latest, sound, config });
            }
            highest = sound.cast_signed() - 1;
        }
        Ok(StoredStorm { latest: latest.unwrap_or(0), sound: 0, config: StormConfig::default() })
    }

    /// The latest first.
    pub async fn storm_history(&mut self) -> Result<Vec<StormRevision>> {
        let sql = "SELECT revision, at, author, changes FROM storm_revisions ORDER BY revision DESC LIMIT $1";
        self.all(sql, values![REVISIONS_KEPT.cast_signed()], |row| {
            Ok(StormRevision {
                id: rows::number(row, "revision")?,
                at: time(row, "at")?,
                author: row.try_get("author")?,
                changes: row.try_get::<String, _>("changes")?.lines().map(str::to_owned).collect(),
            })
        })
        .await
    }
}

impl Writer {
    /// No revision from `in_use` on is pruned.
    pub async fn insert_storm(
        &mut self,
        revision: u64,
        config: &StormConfig,
        (author, changes): (&str, &[String]),
        in_use: u64,
        now: WallTime,
    ) -> Result<()> {
        let sql = "INSERT INTO storm_revisions (revision, at, author, changes, checksum, data) VALUES ($1, $2, $3, $4, $5, $6)";
        let data = blob::to_json(config);
        self.execute(
            sql,
            values![
                revision.cast_signed(),
                now,
                author,
                &*changes.join("\n"),
                &*checksum(&data),
                data
            ],
        )
        .await?;
        let oldest = in_use.min((revision + 1).saturating_sub(REVISIONS_KEPT));
        self.execute(
            "DELETE FROM storm_revisions WHERE revision < $1",
            values![oldest.cast_signed()],
        )
        .await
        .map(drop)
    }
}
