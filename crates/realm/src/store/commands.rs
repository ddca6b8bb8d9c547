//! Results kept under idempotency keys, and the queue through which other processes reach the world.

use api::{Refusal, commands::Outcome};
use terms::WallTime;

use super::{Reader, Result, Signal, Writer, blob};

type Answer = std::result::Result<Outcome, Refusal>;

impl Reader {
    /// The fingerprint and outcome of the command that first used this key.
    pub async fn earlier_result(
        &mut self,
        scope: i64,
        key: &str,
    ) -> Result<Option<(String, Outcome)>> {
        let sql = "SELECT fingerprint, data FROM command_results WHERE account = $1 AND idempotency_key = $2";
        let row: Option<(String, Vec<u8>)> =
            sqlx::query_as(sql).bind(scope).bind(key).fetch_optional(self.connection()).await?;
        row.map(|(fingerprint, data)| Ok((fingerprint, blob::from_json(&data)?))).transpose()
    }

    /// Unanswered commands queued after `since`, oldest first.
    pub async fn queued_commands(
        &mut self,
        since: WallTime,
        limit: usize,
    ) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT id, data FROM command_queue WHERE result IS NULL AND queued_at > $1 ORDER BY id LIMIT $2";
        Ok(sqlx::query_as(sql)
            .bind(since.0)
            .bind(limit as i64)
            .fetch_all(self.connection())
            .await?)
    }

    pub async fn queued_answer(&mut self, id: i64) -> Result<Option<Answer>> {
        let sql = "SELECT result FROM command_queue WHERE id = $1 AND result IS NOT NULL";
        let data: Option<Vec<u8>> =
            sqlx::query_scalar(sql).bind(id).fetch_optional(self.connection()).await?;
        data.map(|data| blob::from_json(&data)).transpose()
    }
}

impl Writer {
    pub async fn keep_result(
        &mut self,
        scope: i64,
        key: &str,
        fingerprint: &str,
        outcome: &Outcome,
        now: WallTime,
    ) -> Result<()> {
        let sql = "INSERT INTO command_results (account, idempotency_key, fingerprint, data, stored_at) \
                   VALUES ($1, $2, $3, $4, $5)";
        let without_secret = Outcome { token: None, ..outcome.clone() };
        let query = sqlx::query(sql).bind(scope).bind(key).bind(fingerprint);
        query.bind(blob::to_json(&without_secret)).bind(now.0).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn queue_command(&mut self, data: Vec<u8>, now: WallTime) -> Result<i64> {
        let id = self.next_id("command_queue").await?;
        let query =
            sqlx::query("INSERT INTO command_queue (id, queued_at, data) VALUES ($1, $2, $3)");
        query.bind(id).bind(now.0).bind(data).execute(self.connection()).await?;
        self.signal(Signal::World);
        Ok(id)
    }

    pub async fn answer_queued(&mut self, id: i64, answer: &Answer) -> Result<()> {
        let query = sqlx::query("UPDATE command_queue SET result = $1 WHERE id = $2");
        query.bind(blob::to_json(answer)).bind(id).execute(self.connection()).await?;
        self.signal(Signal::Answer);
        Ok(())
    }

    pub async fn remove_queued(&mut self, id: i64) -> Result<()> {
        sqlx::query("DELETE FROM command_queue WHERE id = $1")
            .bind(id)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
