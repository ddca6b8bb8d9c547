//! The log of messages, what each seat has yet to read of it, and the rooms that wait for a quorum.

use api::{AgentRunId, MessageId, MessageKind, SenderKind, TaskId, WhisperId, views::AgentMessage};
use serde::{Deserialize, Serialize};
use sqlx::Row;
use terms::{ResidentId, TableId, WallTime};

use super::Room;
use crate::store::{
    Reader, Result, Writer, blob,
    rows::number,
    sql::{flag, json, reference},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Signature {
    pub kind: SenderKind,
    pub name: String,
    pub resident: Option<ResidentId>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Message {
    /// 0 until it is posted.
    pub id: MessageId,
    pub at: WallTime,
    pub kind: MessageKind,
    pub from: Signature,
    pub to: Vec<(ResidentId, String)>,
    pub text: String,
    pub hops: u8,
    pub parent: Option<MessageId>,
    pub room: Option<Room>,
    pub task: Option<TaskId>,
    pub table: Option<TableId>,
    pub whisper: Option<WhisperId>,
    pub memories: Vec<String>,
}

pub struct Delivery {
    pub message: Message,
    pub wakes: bool,
    pub run: Option<AgentRunId>,
    /// Its room waits for a quorum.
    pub is_early: bool,
}

impl Message {
    pub fn new(kind: MessageKind, from: Signature, text: String, at: WallTime) -> Self {
        Self {
            id: MessageId(0),
            at,
            kind,
            from,
            to: Vec::new(),
            text,
            hops: 0,
            parent: None,
            room: None,
            task: None,
            table: None,
            whisper: None,
            memories: Vec::new(),
        }
    }

    pub fn view(self) -> AgentMessage {
        let Self {
            id,
            at,
            kind,
            from,
            to,
            text,
            hops,
            parent,
            room,
            task,
            table,
            whisper: _,
            memories,
        } = self;
        AgentMessage {
            id,
            at,
            kind,
            from: from.name,
            from_kind: from.kind,
            to: to.into_iter().map(|(_, name)| name).collect(),
            text,
            hops,
            parent,
            room: room.map(|room| room.to_string()),
            task,
            table,
            memories,
        }
    }
}

impl Reader {
    pub async fn message(&mut self, id: MessageId) -> Result<Option<Message>> {
        self.first("SELECT data FROM agent_messages WHERE id = $1", values![id], json).await
    }

    /// The latest first.
    pub async fn room_log(&mut self, room: Room, before: u32, most: u32) -> Result<Vec<Message>> {
        let sql =
            "SELECT data FROM agent_messages WHERE room = $1 AND id < $2 ORDER BY id DESC LIMIT $3";
        self.all(sql, values![Some(room), before, most], json).await
    }

    pub async fn latest_messages(&mut self, most: u32) -> Result<Vec<Message>> {
        self.all("SELECT data FROM agent_messages ORDER BY id DESC LIMIT $1", values![most], json)
            .await
    }

    /// The oldest first.
    pub async fn unanswered_whispers(&mut self, seat: ResidentId) -> Result<Vec<Message>> {
        let sql = "SELECT data FROM agent_messages WHERE awaits = $1 ORDER BY id";
        self.all(sql, values![seat], json).await
    }

    pub async fn declined_whispers(&mut self, seat: ResidentId) -> Result<Vec<Message>> {
        let sql =
            "SELECT data FROM agent_messages WHERE awaits = $1 AND is_declined = 1 ORDER BY id";
        self.all(sql, values![seat], json).await
    }

    /// Whether a message about that task would still wake the seat.
    pub async fn is_called_to(&mut self, seat: ResidentId, task: TaskId) -> Result<bool> {
        let sql =
            "SELECT COUNT(*) FROM agent_inboxes WHERE resident = $1 AND task = $2 AND wakes = 1";
        Ok(self.count(sql, values![seat, task]).await? > 0)
    }

    pub async fn seats_owing_answers(&mut self) -> Result<Vec<ResidentId>> {
        let sql = "SELECT DISTINCT awaits FROM agent_messages WHERE awaits > 0";
        self.all(sql, Vec::new(), |row| Ok(ResidentId(number(row, "awaits")?))).await
    }

    /// The oldest first. Of what was sent in rooms, only that of `rooms`.
    pub async fn deliveries(
        &mut self,
        seat: ResidentId,
        [guild, party]: [Option<Room>; 2],
    ) -> Result<Vec<Delivery>> {
        let sql = "SELECT data, wakes, run, COALESCE(quorum, 0) AS quorum FROM agent_inboxes inbox \
                   JOIN agent_messages ON id = message LEFT JOIN agent_quorums ON agent_quorums.room = inbox.room \
                   WHERE resident = $1 AND (inbox.room IS NULL OR inbox.room IN ($2, $3)) ORDER BY message";
        self.all(sql, values![seat, guild, party], |row| {
            Ok(Delivery {
                message: json(row)?,
                wakes: flag(row, "wakes")?,
                run: reference(row, "run", AgentRunId)?,
                is_early: flag(row, "quorum")?,
            })
        })
        .await
    }

    /// Those that would wake it.
    pub async fn count_unread(&mut self, seat: ResidentId) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM agent_inboxes WHERE resident = $1 AND wakes = 1";
        self.count(sql, values![seat]).await
    }

    pub async fn quorums(&mut self) -> Result<Vec<(Room, u32)>> {
        let read = self.all("SELECT room, quorum FROM agent_quorums", Vec::new(), |row| {
            Ok(Room::parse(&row.try_get::<String, _>("room")?).zip(Some(number(row, "quorum")?)))
        });
        Ok(read.await?.into_iter().flatten().collect())
    }
}

impl Writer {
    /// Gives it its id.
    pub async fn insert_message(&mut self, message: &mut Message) -> Result<()> {
        message.id = MessageId(self.next_id("agent_messages").await? as u32);
        let awaits =
            message.to.first().filter(|_| message.kind == MessageKind::Whisper).map(|to| to.0);
        let sql = "INSERT INTO agent_messages (id, room, whisper, awaits, sent_at, data) VALUES ($1, $2, $3, $4, $5, $6)";
        let Message { id, room, whisper, at, .. } = *message;
        self.execute(sql, values![id, room, whisper, awaits, at, blob::to_json(message)])
            .await
            .map(drop)
    }

    /// Of those that wake nobody, only the latest `quiet_kept` stay unread.
    pub async fn deliver(
        &mut self,
        seat: ResidentId,
        message: &Message,
        wakes: bool,
        quiet_kept: u32,
    ) -> Result<()> {
        let sql = "INSERT INTO agent_inboxes (resident, message, room, task, wakes) VALUES ($1, $2, $3, $4, $5)";
        self.execute(sql, values![seat, message.id, message.room, message.task, wakes]).await?;
        if wakes {
            return self.ring(seat).await;
        }
        let sql = "DELETE FROM agent_inboxes WHERE resident = $1 AND wakes = 0 AND message <= \
                   (SELECT message FROM agent_inboxes WHERE resident = $1 AND wakes = 0 ORDER BY message DESC LIMIT 1 OFFSET $2)";
        self.execute(sql, values![seat, quiet_kept]).await.map(drop)
    }

    pub async fn mark_read(&mut self, seat: ResidentId, message: MessageId) -> Result<()> {
        let sql = "DELETE FROM agent_inboxes WHERE resident = $1 AND message = $2";
        self.execute(sql, values![seat, message]).await.map(drop)
    }

    pub async fn mark_answered(&mut self, seat: ResidentId, whisper: MessageId) -> Result<()> {
        self.execute("UPDATE agent_messages SET awaits = NULL WHERE id = $1", values![whisper])
            .await?;
        self.mark_read(seat, whisper).await
    }

    /// What is unread from any room but these.
    pub async fn drop_unread_of_other_rooms(
        &mut self,
        seat: ResidentId,
        [guild, party]: [Option<Room>; 2],
    ) -> Result<()> {
        let sql = "DELETE FROM agent_inboxes WHERE resident = $1 AND room NOT IN (COALESCE($2, ''), COALESCE($3, ''))";
        self.execute(sql, values![seat, guild, party]).await.map(drop)
    }

    /// From every inbox but that of `but`.
    pub async fn drop_unread_of_task(
        &mut self,
        task: TaskId,
        but: Option<ResidentId>,
    ) -> Result<()> {
        let sql = "DELETE FROM agent_inboxes WHERE task = $1 AND resident <> COALESCE($2, 0)";
        self.execute(sql, values![task, but]).await.map(drop)
    }

    pub async fn set_aside(
        &mut self,
        seat: ResidentId,
        message: MessageId,
        run: AgentRunId,
    ) -> Result<()> {
        let sql = "UPDATE agent_inboxes SET run = $3 WHERE resident = $1 AND message = $2";
        self.execute(sql, values![seat, message, run]).await.map(drop)
    }

    /// What a run had set aside is now read, or else unread again.
    pub async fn release(&mut self, run: AgentRunId, is_read: bool) -> Result<()> {
        if is_read {
            let sql = "UPDATE agent_messages SET is_declined = 1 \
                       WHERE awaits > 0 AND id IN (SELECT message FROM agent_inboxes WHERE run = $1)";
            self.execute(sql, values![run]).await?;
        }
        let sql = match is_read {
            true => "DELETE FROM agent_inboxes WHERE run = $1",
            false => "UPDATE agent_inboxes SET run = NULL WHERE run = $1",
        };
        self.execute(sql, values![run]).await.map(drop)
    }

    /// With 0 the room waits no longer.
    pub async fn set_quorum(&mut self, room: Room, quorum: u32) -> Result<()> {
        self.execute("DELETE FROM agent_quorums WHERE room = $1", values![Some(room)]).await?;
        if quorum > 0 {
            let sql = "INSERT INTO agent_quorums (room, quorum) VALUES ($1, $2)";
            self.execute(sql, values![Some(room), quorum]).await?;
        }
        self.note_agents_changed().await.map(drop)
    }
}
