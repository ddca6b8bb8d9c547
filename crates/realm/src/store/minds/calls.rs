//! What calls to a model have cost, and what the latest of them said.

use std::time::Duration;

use api::{HistorySpan, PromptId, Purpose, WhisperId, views::PromptMessage};
use serde::{Deserialize, Serialize};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, ProposalState, ResidentId, WallTime};

use crate::store::{
    Reader, Result, Writer, blob, rows,
    sql::{data, time},
};

const PROMPTS_KEPT: i64 = 1_000;
const SUMS: &str = "CAST(COALESCE(SUM(calls), 0) AS BIGINT) AS calls, \
     CAST(COALESCE(SUM(failures), 0) AS BIGINT) AS failures, CAST(COALESCE(SUM(tokens), 0) AS BIGINT) AS tokens, \
     CAST(COALESCE(SUM(milliseconds), 0) AS BIGINT) AS milliseconds";

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub calls: i64,
    pub failures: i64,
    pub tokens: i64,
    pub milliseconds: i64,
}

#[derive(Serialize, Deserialize)]
pub struct PromptRecord {
    pub purpose: Purpose,
    pub resident: Option<ResidentId>,
    pub model: String,
    pub messages: Vec<PromptMessage>,
    pub reply: Option<String>,
    pub state: ProposalState,
    pub outcome: String,
    pub tokens: u64,
    pub milliseconds: u64,
}

fn usage(row: &AnyRow) -> Result<Usage> {
    Ok(Usage {
        calls: row.try_get("calls")?,
        failures: row.try_get("failures")?,
        tokens: row.try_get("tokens")?,
        milliseconds: row.try_get("milliseconds")?,
    })
}

fn minute_of(at: WallTime) -> WallTime {
    HistorySpan::Hour.start_of_step(at)
}

impl Reader {
    /// With all of the minute in which the span began, so that it is never too little.
    pub async fn usage_within(&mut self, span: Duration, now: WallTime) -> Result<Usage> {
        let sql = format!("SELECT {SUMS} FROM model_usage WHERE at >= $1");
        Ok(self.first(&sql, values![minute_of(now.before(span))], usage).await?.unwrap_or_default())
    }

    /// Each with the number of whole steps by which it follows `from`.
    pub async fn usage_by_step(
        &mut self,
        from: WallTime,
        step: Duration,
    ) -> Result<Vec<(usize, Purpose, Usage)>> {
        let sql = format!(
            "SELECT (at - $1) / $2 AS place, purpose, {SUMS} FROM model_usage WHERE at >= $1 GROUP BY 1, 2"
        );
        self.all(&sql, values![from, step.as_millis() as i64], |row| {
            Ok((rows::number(row, "place")?, rows::keyword(row, "purpose")?, usage(row)?))
        })
        .await
    }

    /// The latest first.
    pub async fn prompts(
        &mut self,
        before: Option<PromptId>,
        limit: u32,
    ) -> Result<Vec<(PromptId, WallTime, PromptRecord)>> {
        let sql = "SELECT id, at, data FROM model_prompts WHERE id < $1 ORDER BY id DESC LIMIT $2";
        self.all(sql, values![rows::below(before.map(|id| id.0)), limit], |row| {
            Ok((
                PromptId(rows::number(row, "id")?),
                time(row, "at")?,
                blob::from_json(&data(row)?)?,
            ))
        })
        .await
    }
}

impl Writer {
    /// `tokens` is negative to give back what was reserved and not used.
    pub async fn add_usage(&mut self, at: WallTime, purpose: Purpose, more: Usage) -> Result<()> {
        let sql = "INSERT INTO model_usage (at, purpose, calls, failures, tokens, milliseconds) \
                   VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (at, purpose) DO UPDATE SET \
                   calls = model_usage.calls + $3, failures = model_usage.failures + $4, \
                   tokens = model_usage.tokens + $5, milliseconds = model_usage.milliseconds + $6";
        let Usage { calls, failures, tokens, milliseconds } = more;
        let values = values![minute_of(at), purpose.key(), calls, failures, tokens, milliseconds];
        self.execute(sql, values).await.map(drop)
    }

    pub async fn insert_prompt(
        &mut self,
        whisper: Option<WhisperId>,
        record: &PromptRecord,
        now: WallTime,
    ) -> Result<PromptId> {
        let id = self.next_id("model_prompts").await?;
        let sql = "INSERT INTO model_prompts (id, whisper, at, data) VALUES ($1, $2, $3, $4)";
        self.execute(sql, values![id, whisper, now, blob::to_json(record)]).await?;
        self.execute("DELETE FROM model_prompts WHERE id <= $1", values![id - PROMPTS_KEPT])
            .await?;
        Ok(PromptId(id.cast_unsigned()))
    }

    /// It does nothing to one that has been erased.
    pub async fn edit_prompt(
        &mut self,
        id: PromptId,
        edit: impl FnOnce(&mut PromptRecord),
    ) -> Result<()> {
        let stored =
            self.first("SELECT data FROM model_prompts WHERE id = $1", values![id], data).await?;
        let Some(mut record) = stored.map(|data| blob::from_json(&data)).transpose()? else {
            return Ok(());
        };
        edit(&mut record);
        let sql = "UPDATE model_prompts SET data = $2 WHERE id = $1";
        self.execute(sql, values![id, blob::to_json(&record)]).await.map(drop)
    }
}
