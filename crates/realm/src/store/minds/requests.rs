//! The queue. A request is leased for each attempt, answered by whoever holds the latest lease, and
//! deleted in the transaction that delivers it.

use api::{PromptId, WhisperId};
use minds::{Answer, Request};
use sqlx::{Row, any::AnyRow};
use terms::{ResidentId, WallTime};

use crate::store::{Reader, Result, Writer, blob, rows, sql::data};

const DUE: &str = "answer IS NOT NULL OR (expires_at <= $1 AND leased_until <= $1)";
const AT_ONCE: u32 = 64;

/// Stored by position, the most urgent first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Priority {
    Whisper,
    /// An admin is waiting for it.
    Asked,
    /// Nobody asked for this one or the next.
    NearPlayer,
    Idle,
}

impl Priority {
    pub fn is_unasked(self) -> bool {
        self >= Self::NearPlayer
    }
}

pub struct QueuedRequest {
    pub id: i64,
    pub whisper: Option<WhisperId>,
    pub resident: ResidentId,
    pub priority: Priority,
    pub attempts: u32,
    /// The call that answered it.
    pub prompt: Option<PromptId>,
    pub request: Request,
    /// Or a sentence on why there is none.
    pub answer: Option<std::result::Result<Answer, String>>,
}

fn request(row: &AnyRow) -> Result<QueuedRequest> {
    let id_in = |column| row.try_get::<Option<i64>, _>(column).map(|id| id.map(i64::cast_unsigned));
    let answer = row.try_get::<Option<Vec<u8>>, _>("answer")?.map(|data| blob::from_json(&data));
    let priorities = [Priority::Whisper, Priority::Asked, Priority::NearPlayer];
    Ok(QueuedRequest {
        id: row.try_get("id")?,
        whisper: id_in("whisper")?.map(WhisperId),
        resident: ResidentId(rows::number(row, "resident")?),
        priority: *priorities
            .get(rows::number::<usize>(row, "priority")?)
            .unwrap_or(&Priority::Idle),
        attempts: rows::number(row, "attempts")?,
        prompt: id_in("prompt")?.map(PromptId),
        request: blob::from_json(&data(row)?)?,
        answer: answer.transpose()?,
    })
}

impl Reader {
    /// Those that wait for a call, the most urgent first.
    pub async fn open_requests(&mut self, now: WallTime) -> Result<Vec<QueuedRequest>> {
        let sql = "SELECT * FROM mind_requests WHERE answer IS NULL AND leased_until <= $1 \
                   AND expires_at > $1 ORDER BY priority, id LIMIT $2";
        self.all(sql, values![now, AT_ONCE], request).await
    }

    /// Those that are answered or have waited too long, the oldest first.
    pub async fn due_requests(&mut self, now: WallTime) -> Result<Vec<QueuedRequest>> {
        let sql = format!("SELECT * FROM mind_requests WHERE {DUE} ORDER BY id LIMIT $2");
        self.all(&sql, values![now, AT_ONCE], request).await
    }

    pub async fn has_deliveries(&mut self, now: WallTime) -> Result<bool> {
        let sql = format!(
            "SELECT (SELECT COUNT(*) FROM mind_requests WHERE {DUE}) + (SELECT COUNT(*) FROM erasures)"
        );
        Ok(self.count(&sql, values![now]).await? > 0)
    }

    /// Of this priority, or a lesser one.
    pub async fn count_requests(&mut self, from: Priority) -> Result<u64> {
        self.count("SELECT COUNT(*) FROM mind_requests WHERE priority >= $1", values![from as u8])
            .await
    }
}

impl Writer {
    pub async fn insert_request(
        &mut self,
        (resident, whisper): (ResidentId, Option<WhisperId>),
        priority: Priority,
        request: &Request,
        expires_at: WallTime,
    ) -> Result<()> {
        let (id, data) = (self.next_id("mind_requests").await?, blob::to_json(request));
        let sql = "INSERT INTO mind_requests (id, whisper, resident, priority, attempts, leased_until, expires_at, data) \
                   VALUES ($1, $2, $3, $4, 0, 0, $5, $6)";
        self.execute(sql, values![id, whisper, resident, priority as u8, expires_at, data])
            .await
            .map(drop)
    }

    /// Returns whether it was still there to take.
    pub async fn lease_request(
        &mut self,
        queued: &mut QueuedRequest,
        until: WallTime,
    ) -> Result<bool> {
        let sql = "UPDATE mind_requests SET attempts = attempts + 1, leased_until = $3 \
                   WHERE id = $1 AND attempts = $2 AND answer IS NULL";
        let is_taken = self.execute(sql, values![queued.id, queued.attempts, until]).await?;
        queued.attempts += u32::from(is_taken);
        Ok(is_taken)
    }

    pub async fn release_request(&mut self, queued: &QueuedRequest) -> Result<()> {
        let sql = "UPDATE mind_requests SET leased_until = 0 WHERE id = $1 AND attempts = $2";
        self.execute(sql, values![queued.id, queued.attempts]).await.map(drop)
    }

    pub async fn release_all_requests(&mut self) -> Result<()> {
        self.execute("UPDATE mind_requests SET leased_until = 0", Vec::new()).await.map(drop)
    }

    pub async fn answer_request(
        &mut self,
        queued: &QueuedRequest,
        prompt: Option<PromptId>,
        answer: &std::result::Result<Answer, String>,
    ) -> Result<()> {
        let sql = "UPDATE mind_requests SET prompt = $3, answer = $4 \
                   WHERE id = $1 AND attempts = $2 AND answer IS NULL";
        let values = values![queued.id, queued.attempts, prompt, blob::to_json(answer)];
        self.execute(sql, values).await.map(drop)
    }

    pub async fn delete_request(&mut self, id: i64) -> Result<()> {
        self.execute("DELETE FROM mind_requests WHERE id = $1", values![id]).await.map(drop)
    }
}
