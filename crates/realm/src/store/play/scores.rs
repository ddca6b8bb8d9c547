//! The Storm's leaderboards.

use api::{storm::StormMode, views::Score};
use terms::{Keyword, RunId};

use super::sql::data;
use crate::store::{Reader, Result, Writer, blob, rows};

/// On each board, private ones included.
const KEPT: u32 = 50;

pub struct ScoreRow {
    pub run: RunId,
    pub mode: StormMode,
    pub size: u8,
    pub party: String,
    pub level: u32,
    pub seconds: u32,
}

impl Reader {
    /// `None` if the run is on no board.
    pub async fn scored_seconds(&mut self, run: RunId) -> Result<Option<u32>> {
        self.first("SELECT seconds FROM storm_scores WHERE run = $1", values![run], |row| {
            rows::number(row, "seconds")
        })
        .await
    }

    pub async fn public_scores(&mut self) -> Result<Vec<Score>> {
        self.all("SELECT data FROM public_scores", Vec::new(), |row| blob::from_json(&data(row)?))
            .await
    }
}

impl Writer {
    /// It is kept only if it is that party's best, and among the board's.
    pub async fn offer_score(&mut self, score: &ScoreRow) -> Result<()> {
        let ScoreRow { run, mode, size, ref party, level, seconds } = *score;
        let sql = "DELETE FROM storm_scores WHERE mode = $1 AND size = $2 AND party = $3 AND (level < $4 OR level = $4 AND seconds > $5)";
        self.execute(sql, values![mode.key(), size, &**party, level, seconds]).await?;
        let sql = "INSERT INTO storm_scores (run, mode, size, party, level, seconds) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
        self.execute(sql, values![run, mode.key(), size, &**party, level, seconds]).await?;
        let sql = "DELETE FROM storm_scores WHERE mode = $1 AND size = $2 AND run NOT IN \
                   (SELECT run FROM storm_scores WHERE mode = $1 AND size = $2 ORDER BY level DESC, seconds, run LIMIT $3)";
        self.execute(sql, values![mode.key(), size, KEPT]).await.map(drop)
    }

    pub async fn delete_score(&mut self, run: RunId) -> Result<()> {
        self.execute("DELETE FROM storm_scores WHERE run = $1", values![run]).await.map(drop)
    }

    /// One that is not public is taken out of the public table.
    pub async fn publish_score(&mut self, score: &Score) -> Result<()> {
        self.execute("DELETE FROM public_scores WHERE run = $1", values![score.id]).await?;
        if score.is_public {
            self.execute(
                "INSERT INTO public_scores (run, data) VALUES ($1, $2)",
                values![score.id, blob::to_json(score)],
            )
            .await?;
        }
        Ok(())
    }
}
