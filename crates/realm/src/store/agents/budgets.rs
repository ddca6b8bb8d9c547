//! Grants, the allowance, and the runs that they pay for.

use std::time::Duration;

use api::{AgentId, AgentRunId, AgentRunState, GrantId, TaskId};
use serde::{Deserialize, Serialize};
use terms::{ResidentId, WallTime};

use crate::store::{Reader, Result, Writer, blob, sql::json};

const ALLOWANCE: &str = "agent_allowance";

/// For each agent that has no grant.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(default)]
pub struct Allowance {
    pub runs: u32,
    pub hours: u32,
    pub seconds: u32,
}

impl Allowance {
    pub const MOST_HOURS: u32 = 7 * 24;
}

impl Default for Allowance {
    fn default() -> Self {
        Self { runs: 10, hours: 24, seconds: 300 }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Grant {
    pub id: GrantId,
    pub agent: AgentId,
    pub task: Option<TaskId>,
    pub runs: u32,
    pub seconds: u32,
    pub at_once: u32,
    pub used: u32,
    pub is_revoked: bool,
    /// Its tasks have been told that it is over.
    pub is_announced: bool,
    pub created_at: WallTime,
}

impl Grant {
    pub fn is_live(&self) -> bool {
        !self.is_revoked && self.used < self.runs
    }

    pub fn covers(&self, task: Option<TaskId>) -> bool {
        self.task.is_none() || self.task == task
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AgentRun {
    pub id: AgentRunId,
    pub agent: AgentId,
    pub resident: ResidentId,
    pub grant: Option<GrantId>,
    pub state: AgentRunState,
    pub seconds: u32,
    pub messages: u32,
    pub reserved_at: WallTime,
    pub started_at: Option<WallTime>,
    /// While it is open: when it counts as crashed, unless it is confirmed again.
    pub ends_at: WallTime,
}

impl Reader {
    pub async fn allowance(&mut self) -> Result<Allowance> {
        self.named(ALLOWANCE).await
    }

    pub async fn grant(&mut self, id: GrantId) -> Result<Option<Grant>> {
        self.first("SELECT data FROM agent_grants WHERE id = $1", values![id], json).await
    }

    /// The oldest first.
    pub async fn grants(&mut self, agent: AgentId) -> Result<Vec<Grant>> {
        self.all("SELECT data FROM agent_grants WHERE agent = $1 ORDER BY id", values![agent], json)
            .await
    }

    pub async fn agent_run(&mut self, id: AgentRunId) -> Result<Option<AgentRun>> {
        self.first("SELECT data FROM agent_runs WHERE id = $1", values![id], json).await
    }

    /// Of one agent, or of all.
    pub async fn open_agent_runs(&mut self, agent: Option<AgentId>) -> Result<Vec<AgentRun>> {
        let sql = "SELECT data FROM agent_runs WHERE is_open = 1 AND agent = COALESCE($1, agent) ORDER BY id";
        self.all(sql, values![agent], json).await
    }

    pub async fn latest_agent_runs(&mut self, most: u32) -> Result<Vec<AgentRun>> {
        self.all("SELECT data FROM agent_runs ORDER BY id DESC LIMIT $1", values![most], json).await
    }

    pub async fn allowance_used(
        &mut self,
        agent: AgentId,
        allowance: Allowance,
        now: WallTime,
    ) -> Result<u32> {
        let sql =
            "SELECT COUNT(*) FROM agent_runs WHERE agent = $1 AND is_free = 1 AND reserved_at > $2";
        let since = now.before(Duration::from_secs(3_600) * allowance.hours);
        Ok(self.count(sql, values![agent, since]).await? as u32)
    }
}

impl Writer {
    pub async fn set_allowance(&mut self, allowance: Allowance) -> Result<()> {
        self.set_named(ALLOWANCE, &allowance).await
    }

    pub async fn next_grant_id(&mut self) -> Result<GrantId> {
        Ok(GrantId(self.next_id("agent_grants").await? as u32))
    }

    pub async fn save_grant(&mut self, grant: &Grant) -> Result<()> {
        let sql = "INSERT INTO agent_grants (id, agent, data) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET data = $3";
        self.execute(sql, values![grant.id, grant.agent, blob::to_json(grant)]).await.map(drop)
    }

    pub async fn delete_grant(&mut self, id: GrantId) -> Result<()> {
        self.execute("DELETE FROM agent_grants WHERE id = $1", values![id]).await.map(drop)
    }

    pub async fn next_agent_run_id(&mut self) -> Result<AgentRunId> {
        Ok(AgentRunId(self.next_id("agent_runs").await? as u32))
    }

    pub async fn save_agent_run(&mut self, run: &AgentRun) -> Result<()> {
        let sql = "INSERT INTO agent_runs (id, agent, is_free, is_open, reserved_at, data) VALUES ($1, $2, $3, $4, $5, $6) \
                   ON CONFLICT (id) DO UPDATE SET is_open = $4, data = $6";
        let (is_free, is_open) = (run.grant.is_none(), run.state.is_open());
        self.execute(
            sql,
            values![run.id, run.agent, is_free, is_open, run.reserved_at, blob::to_json(run)],
        )
        .await
        .map(drop)
    }
}
