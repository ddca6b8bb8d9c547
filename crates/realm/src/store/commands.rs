//! Results kept under idempotency keys, and the queue through which other processes reach the world.

use api::{Refusal, commands::Outcome};
use sqlx::Row;
use terms::WallTime;

use super::{
    Reader, Result, Signal, Writer, blob,
    sql::{data, json},
};

type Answer = std::result::Result<Outcome, Refusal>;

impl Reader {
    /// The fingerprint and outcome of the command that first used this key.
    pub async fn earlier_result(
        &mut self,
        scope: i64,
        key: &str,
    ) -> Result<Option<(String, Outcome)>> {
        let sql = "SELECT fingerprint, data FROM command_results WHERE account = $1 AND idempotency_key = $2";
        self.first(sql, values![scope, key], |row| Ok((row.try_get("fingerprint")?, json(row)?)))
            .await
    }

    /// Unanswered commands queued after `since`, oldest first.
    pub async fn queued_commands(
        &mut self,
        since: WallTime,
        limit: usize,
    ) -> Result<Vec<(i64, Vec<u8>)>> {
        let sql = "SELECT id, data FROM command_queue WHERE result IS NULL AND queued_at > $1 ORDER BY id LIMIT $2";
        self.all(sql, values![since, limit as i64], |row| Ok((row.try_get("id")?, data(row)?)))
            .await
    }

    pub async fn queued_answer(&mut self, id: i64) -> Result<Option<Answer>> {
        let sql = "SELECT result AS data FROM command_queue WHERE id = $1 AND result IS NOT NULL";
        self.first(sql, values![id], json).await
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
        self.execute(sql, values![scope, key, fingerprint, blob::to_json(&without_secret), now])
            .await
            .map(drop)
    }

    pub async fn queue_command(&mut self, data: Vec<u8>, now: WallTime) -> Result<i64> {
        let id = self.next_id("command_queue").await?;
        let sql = "INSERT INTO command_queue (id, queued_at, data) VALUES ($1, $2, $3)";
        self.execute(sql, values![id, now, data]).await?;
        self.signal(Signal::World);
        Ok(id)
    }

    pub async fn answer_queued(&mut self, id: i64, answer: &Answer) -> Result<()> {
        let sql = "UPDATE command_queue SET result = $1 WHERE id = $2";
        self.execute(sql, values![blob::to_json(answer), id]).await?;
        self.signal(Signal::Answer);
        Ok(())
    }

    pub async fn remove_queued(&mut self, id: i64) -> Result<()> {
        self.execute("DELETE FROM command_queue WHERE id = $1", values![id]).await.map(drop)
    }
}
