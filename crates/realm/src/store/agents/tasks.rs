//! Tasks for agents.

use api::{TaskId, TaskState};
use serde::{Deserialize, Serialize};
use terms::{ResidentId, WallTime};

use super::Room;
use crate::store::{Reader, Result, Writer, blob, sql::json};

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub id: TaskId,
    pub state: TaskState,
    pub text: String,
    pub room: Option<Room>,
    /// Whose it is: `None` until someone in its room takes it.
    pub resident: Option<ResidentId>,
    pub is_taken: bool,
    pub result: Option<String>,
    pub changed_at: WallTime,
}

impl Reader {
    pub async fn task(&mut self, id: TaskId) -> Result<Option<Task>> {
        self.first("SELECT data FROM agent_tasks WHERE id = $1", values![id], json).await
    }

    /// The oldest first.
    pub async fn open_tasks(&mut self) -> Result<Vec<Task>> {
        self.all(
            "SELECT data FROM agent_tasks WHERE ended_at IS NULL ORDER BY id",
            Vec::new(),
            json,
        )
        .await
    }

    /// The last to end first.
    pub async fn ended_tasks(&mut self, most: u32) -> Result<Vec<Task>> {
        let sql = "SELECT data FROM agent_tasks WHERE ended_at > 0 ORDER BY ended_at DESC LIMIT $1";
        self.all(sql, values![most], json).await
    }
}

impl Writer {
    pub async fn next_task_id(&mut self) -> Result<TaskId> {
        Ok(TaskId(self.next_id("agent_tasks").await? as u32))
    }

    pub async fn save_task(&mut self, task: &Task) -> Result<()> {
        let sql = "INSERT INTO agent_tasks (id, ended_at, data) VALUES ($1, $2, $3) \
                   ON CONFLICT (id) DO UPDATE SET ended_at = $2, data = $3";
        let ended_at = Some(task.changed_at).filter(|_| !task.state.is_open());
        self.execute(sql, values![task.id, ended_at, blob::to_json(task)]).await?;
        self.note_agents_changed().await.map(drop)
    }
}
