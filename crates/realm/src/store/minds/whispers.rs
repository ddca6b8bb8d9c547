//! Each person's whispers with each resident.

use api::{AccountId, Author, WhisperId};
use serde::{Deserialize, Serialize};
use society::Whisperer;
use sqlx::any::AnyRow;
use terms::{HumanId, ProposalState, ResidentId, WallTime};

use crate::store::{
    Reader, Result, Writer, blob, rows,
    sql::{Value, data, flag, reference},
};

/// Of one conversation.
const KEPT: u32 = 50;
/// What was said to someone as staff may draw on what only staff know.
const CONVERSATION: &str = "resident = $1 AND COALESCE(account, 0) = $2 \
     AND COALESCE(character_id, 0) = $3 AND is_staff <= $4";

#[derive(Clone, Serialize, Deserialize)]
pub struct WhisperRecord {
    pub text: String,
    pub state: ProposalState,
    pub answer: Option<(Author, String)>,
    /// Why there is no answer, or why it is not a model's.
    pub note: Option<String>,
}

fn conversation(resident: ResidentId, from: Whisperer) -> Vec<Value> {
    values![resident, from.account, from.character.map_or(0, |id| id.0), from.is_staff]
}

fn record(row: &AnyRow) -> Result<(WhisperId, WhisperRecord)> {
    Ok((WhisperId(rows::number(row, "id")?), blob::from_json(&data(row)?)?))
}

impl Reader {
    /// The oldest first.
    pub async fn whispers(
        &mut self,
        resident: ResidentId,
        from: Whisperer,
    ) -> Result<Vec<(WhisperId, WhisperRecord)>> {
        let sql = format!("SELECT id, data FROM whispers WHERE {CONVERSATION} ORDER BY id");
        self.all(&sql, conversation(resident, from), record).await
    }

    /// The oldest first.
    pub async fn whispers_of(
        &mut self,
        account: AccountId,
    ) -> Result<Vec<(ResidentId, WhisperRecord)>> {
        let sql = "SELECT resident, data FROM whispers WHERE account = $1 ORDER BY id";
        self.all(sql, values![account], |row| {
            Ok((ResidentId(rows::number(row, "resident")?), blob::from_json(&data(row)?)?))
        })
        .await
    }

    pub async fn whisper(&mut self, id: WhisperId) -> Result<Option<(Whisperer, WhisperRecord)>> {
        self.first("SELECT * FROM whispers WHERE id = $1", values![id], |row| {
            let from = Whisperer {
                account: reference(row, "account", |id| id)?.unwrap_or(0),
                character: reference(row, "character_id", HumanId)?,
                is_staff: flag(row, "is_staff")?,
            };
            Ok((from, record(row)?.1))
        })
        .await
    }
}

impl Writer {
    pub async fn insert_whisper(
        &mut self,
        resident: ResidentId,
        from: Whisperer,
        record: &WhisperRecord,
        now: WallTime,
    ) -> Result<WhisperId> {
        let id = WhisperId(self.next_id("whispers").await?.cast_unsigned());
        let sql = "INSERT INTO whispers (id, account, character_id, resident, is_staff, asked_at, data) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let (account, data) = (Some(from.account).filter(|id| *id != 0), blob::to_json(record));
        self.execute(sql, values![id, account, from.character, resident, from.is_staff, now, data])
            .await?;
        let sql = format!(
            "DELETE FROM whispers WHERE {CONVERSATION} AND id <= \
             (SELECT id FROM whispers WHERE {CONVERSATION} ORDER BY id DESC LIMIT 1 OFFSET {KEPT})"
        );
        self.execute(&sql, conversation(resident, from)).await?;
        Ok(id)
    }

    pub async fn save_whisper(&mut self, id: WhisperId, record: &WhisperRecord) -> Result<()> {
        let sql = "UPDATE whispers SET data = $2 WHERE id = $1";
        self.execute(sql, values![id, blob::to_json(record)]).await.map(drop)
    }

    /// With their requests and their prompts.
    pub async fn delete_whispers(&mut self, account: u32, only: Option<ResidentId>) -> Result<()> {
        let (lowest, highest) = only.map_or((0, u32::MAX), |id| (id.0, id.0));
        let sql =
            "DELETE FROM whispers WHERE COALESCE(account, 0) = $1 AND resident BETWEEN $2 AND $3";
        self.execute(sql, values![account, lowest, highest]).await.map(drop)
    }

    /// Leaves word for the world that a character, or else the whole account, has been deleted.
    pub async fn queue_erasure(
        &mut self,
        account: AccountId,
        character: Option<HumanId>,
    ) -> Result<()> {
        let id = self.next_id("erasures").await?;
        let sql = "INSERT INTO erasures (id, account, character_id) VALUES ($1, $2, $3)";
        self.execute(sql, values![id, account, character]).await.map(drop)
    }

    pub async fn take_erasures(&mut self) -> Result<Vec<(u32, Option<HumanId>)>> {
        self.all("DELETE FROM erasures RETURNING account, character_id", Vec::new(), |row| {
            Ok((rows::number(row, "account")?, reference(row, "character_id", HumanId)?))
        })
        .await
    }
}
