//! Deletes what has outlived its time, a batch to a transaction, along an index.

use api::{HistorySpan, views::Verdict};
use sqlx::AssertSqlSafe;
use terms::{Keyword, WallTime};

use super::{Audience, Reader, Result, Writer, samples::step_of};

/// Few enough that the world's next commit hardly waits.
const BATCH: u64 = 200;

/// Rows that may go.
#[derive(Clone, Copy)]
pub enum Expired {
    /// Notable entries never expire.
    Feed(Audience, WallTime),
    Results(WallTime),
    Queued(WallTime),
    Whispers(WallTime),
    Prompts(WallTime),
    AgentMessages(WallTime),
    AgentRuns(WallTime),
    EndedTasks(WallTime),
    ModelUsage(WallTime),
    Samples(HistorySpan, WallTime),
    Audit {
        verdict: Verdict,
        by_admin: bool,
        below: i64,
    },
}

impl Reader {
    /// Each verdict is bounded apart, and so are admins, so that nobody can push out what they did.
    pub async fn audit_beyond(&mut self, keep: i64) -> Result<Vec<Expired>> {
        let sql = "SELECT id FROM audit WHERE verdict = $1 AND by_admin = $2 ORDER BY id DESC LIMIT 1 OFFSET $3";
        let mut expired = Vec::new();
        for &verdict in Verdict::ALL {
            for by_admin in [false, true] {
                let query = sqlx::query_scalar(sql).bind(verdict.key()).bind(i64::from(by_admin));
                let newest: Option<i64> =
                    query.bind(keep).fetch_optional(self.connection()).await?;
                expired.extend(newest.map(|id| Expired::Audit {
                    verdict,
                    by_admin,
                    below: id + 1,
                }));
            }
        }
        Ok(expired)
    }
}

impl Expired {
    /// The statements that delete one batch, the rows themselves last, and their one parameter.
    fn statements(self) -> (Vec<String>, i64) {
        let (table, key, oldest, limit) = match self {
            Self::Feed(audience, before) => (
                audience.table(),
                "id",
                "notable = 0 AND stored_at < $1 ORDER BY stored_at, id".to_owned(),
                before.0,
            ),
            Self::Results(before) => (
                "command_results",
                "account, idempotency_key",
                "stored_at < $1".to_owned(),
                before.0,
            ),
            Self::Queued(before) => ("command_queue", "id", "queued_at < $1".to_owned(), before.0),
            Self::Whispers(before) => ("whispers", "id", "asked_at < $1".to_owned(), before.0),
            Self::Prompts(before) => ("model_prompts", "id", "at < $1".to_owned(), before.0),
            Self::AgentMessages(before) => {
                let held = "SELECT message FROM agent_inboxes WHERE wakes = 1";
                ("agent_messages", "id", format!("sent_at < $1 AND id NOT IN ({held})"), before.0)
            }
            Self::AgentRuns(before) => {
                ("agent_runs", "id", "reserved_at < $1".to_owned(), before.0)
            }
            Self::EndedTasks(before) => ("agent_tasks", "id", "ended_at < $1".to_owned(), before.0),
            Self::ModelUsage(before) => {
                ("model_usage", "at, purpose", "at < $1".to_owned(), before.0)
            }
            Self::Samples(span, before) => (
                "public_samples",
                "step, source, at",
                format!("step = {} AND at < $1", step_of(span)),
                before.0,
            ),
            Self::Audit { verdict, by_admin, below } => {
                let class =
                    format!("verdict = '{}' AND by_admin = {}", verdict.key(), u8::from(by_admin));
                ("audit", "id", format!("{class} AND id < $1"), below)
            }
        };
        let batch = format!("(SELECT {key} FROM {table} WHERE {oldest} LIMIT {BATCH})");
        let cast = matches!(self, Self::Feed(..))
            .then(|| format!("DELETE FROM {table}_cast WHERE entry IN {batch}"));
        (
            cast.into_iter()
                .chain([format!("DELETE FROM {table} WHERE ({key}) IN {batch}")])
                .collect(),
            limit,
        )
    }
}

impl Writer {
    /// Returns whether there may be more.
    pub async fn prune(&mut self, expired: Expired) -> Result<bool> {
        let ((statements, limit), mut deleted) = (expired.statements(), 0);
        for sql in statements {
            deleted = sqlx::query(AssertSqlSafe(sql))
                .bind(limit)
                .execute(self.connection())
                .await?
                .rows_affected();
        }
        Ok(deleted == BATCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Location, Store, Upgrade};

    /// The queue is left out: it holds only the commands of the last half minute.
    #[tokio::test]
    async fn no_batch_reads_or_sorts_a_whole_table() {
        let (database, before) = (testbed::Database::sqlite(), WallTime(0));
        Store::open(Location::from_url(&database.url).unwrap(), Upgrade::Alone)
            .await
            .unwrap()
            .close()
            .await;
        for expired in [
            Expired::Feed(Audience::Public, before),
            Expired::Feed(Audience::Staff, before),
            Expired::Results(before),
            Expired::Prompts(before),
            Expired::ModelUsage(before),
            Expired::Samples(HistorySpan::Hour, before),
            Expired::Audit { verdict: Verdict::Done, by_admin: true, below: 0 },
        ] {
            for sql in expired.statements().0 {
                let plan = database
                    .execute(&format!("EXPLAIN QUERY PLAN {}", sql.replace("$1", "5")))
                    .await
                    .join("\n");
                assert!(
                    plan.contains("<?") && !plan.contains("SCAN") && !plan.contains("TEMP B-TREE"),
                    "{sql}\n{plan}"
                );
            }
        }
    }
}
