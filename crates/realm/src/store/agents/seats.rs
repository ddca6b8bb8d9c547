//! Agents, and which of them hold seats.

use std::{collections::HashMap, time::Duration};

use api::{AgentId, Scope, SeatState};
use serde::{Deserialize, Serialize};
use sqlx::{Row, any::AnyRow};
use terms::{ProposalId, ResidentId, WallTime};

use super::Room;
use crate::store::{Reader, Result, Signal, Writer, blob, rows, sql::json};

const LEASE: Duration = Duration::from_secs(60 * 60);
/// Counts changes to anything of the agents'.
const REVISION: &str = "agent_changes";
const HOLDERS: &str = "SELECT agents.data, agent_seats.data AS tenure \
     FROM agent_seats JOIN agents ON agents.id = agent";

#[derive(Clone, Serialize, Deserialize)]
pub struct Agent {
    pub id: AgentId,
    pub name: String,
    pub resident: ResidentId,
    pub scope: Vec<Scope>,
    pub senders: Vec<String>,
    /// It belongs to the agent and not to the seat, so that leaving does not lift it.
    pub is_stopped: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tenure {
    pub renewed_at: WallTime,
    pub is_paused: bool,
    /// The seat is held only while the resident is in it.
    pub room: Option<Room>,
    /// When another agent last wrote to it, and at which hop, unless a person has written since.
    pub heard: Option<(WallTime, u8)>,
    pub pings: u32,
    pub pings_answered: u32,
    /// The last, to join or to leave others.
    pub request: Option<ProposalId>,
}

#[derive(Clone)]
pub struct Holder {
    pub agent: Agent,
    pub tenure: Tenure,
}

impl Holder {
    pub fn lease_ends_at(&self) -> WallTime {
        self.tenure.renewed_at + LEASE
    }

    pub fn state(&self, now: WallTime) -> SeatState {
        match self {
            _ if self.agent.is_stopped => SeatState::Stopped,
            _ if self.tenure.is_paused => SeatState::Paused,
            _ if now >= self.lease_ends_at() => SeatState::Gone,
            _ => SeatState::Active,
        }
    }

    pub fn plays(&self, scope: Scope, now: WallTime) -> bool {
        self.state(now) == SeatState::Active && self.agent.scope.contains(&scope)
    }
}

fn holder(row: &AnyRow) -> Result<Holder> {
    let tenure = blob::from_json(&row.try_get::<Vec<u8>, _>("tenure")?)?;
    Ok(Holder { agent: json(row)?, tenure })
}

impl Reader {
    pub async fn agent(&mut self, id: AgentId) -> Result<Option<Agent>> {
        self.first("SELECT data FROM agents WHERE id = $1", values![id], json).await
    }

    pub async fn agent_holding(&mut self, token_hash: &str) -> Result<Option<Agent>> {
        self.first("SELECT data FROM agents WHERE token_hash = $1", values![token_hash], json).await
    }

    pub async fn count_agents(&mut self) -> Result<u64> {
        self.count("SELECT COUNT(*) FROM agents", Vec::new()).await
    }

    /// The newest first.
    pub async fn agents(&mut self, skip: u32, most: u32) -> Result<Vec<Agent>> {
        let sql = "SELECT data FROM agents ORDER BY id DESC LIMIT $1 OFFSET $2";
        self.all(sql, values![most, skip], json).await
    }

    pub async fn holder(&mut self, seat: ResidentId) -> Result<Option<Holder>> {
        self.first(&format!("{HOLDERS} WHERE resident = $1"), values![seat], holder).await
    }

    pub async fn holders(&mut self) -> Result<Vec<Holder>> {
        self.all(HOLDERS, Vec::new(), holder).await
    }

    /// Each rises whenever that seat's bell is rung.
    pub async fn seat_revisions(&mut self) -> Result<HashMap<ResidentId, i64>> {
        let read = |row: &AnyRow| {
            Ok((ResidentId(rows::number(row, "resident")?), row.try_get("revision")?))
        };
        let all = self.all("SELECT resident, revision FROM agent_seats", Vec::new(), read).await?;
        Ok(all.into_iter().collect())
    }

    pub async fn agents_revision(&mut self) -> Result<u64> {
        self.count("SELECT value FROM counters WHERE name = $1", values![REVISION]).await
    }
}

impl Writer {
    pub async fn next_agent_id(&mut self) -> Result<AgentId> {
        Ok(AgentId(self.next_id("agents").await? as u32))
    }

    pub async fn insert_agent(&mut self, agent: &Agent, token_hash: &str) -> Result<()> {
        let sql = "INSERT INTO agents (id, token_hash, data) VALUES ($1, $2, $3)";
        self.execute(sql, values![agent.id, token_hash, blob::to_json(agent)]).await.map(drop)
    }

    pub async fn save_agent(&mut self, agent: &Agent) -> Result<()> {
        let sql = "UPDATE agents SET data = $2 WHERE id = $1";
        self.execute(sql, values![agent.id, blob::to_json(agent)]).await?;
        self.ring(agent.resident).await
    }

    pub async fn delete_agent(&mut self, agent: &Agent) -> Result<()> {
        self.execute("DELETE FROM agents WHERE id = $1", values![agent.id]).await?;
        self.ring(agent.resident).await
    }

    pub async fn save_holder(&mut self, Holder { agent, tenure, .. }: &Holder) -> Result<()> {
        let sql = "INSERT INTO agent_seats (resident, agent, revision, data) VALUES ($1, $2, 0, $3) \
                   ON CONFLICT (resident) DO UPDATE SET agent = $2, data = $3";
        self.execute(sql, values![agent.resident, agent.id, blob::to_json(tenure)]).await.map(drop)
    }

    pub async fn vacate(&mut self, seat: ResidentId) -> Result<()> {
        self.execute("DELETE FROM agent_seats WHERE resident = $1", values![seat]).await?;
        self.ring(seat).await
    }

    /// Has the world look at the agents' affairs again.
    pub async fn note_agents_changed(&mut self) -> Result<i64> {
        self.next_id(REVISION).await
    }

    /// Has whoever waits on this seat look again, in whichever process they are.
    pub async fn ring(&mut self, seat: ResidentId) -> Result<()> {
        let revision = self.note_agents_changed().await?;
        let sql = "UPDATE agent_seats SET revision = $2 WHERE resident = $1";
        self.execute(sql, values![seat, revision]).await?;
        self.ringer.seats.push(seat);
        self.signal(Signal::Agents);
        Ok(())
    }
}
