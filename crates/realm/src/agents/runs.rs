//! A run of a watcher's command: reserved and charged, confirmed, and settled. Nothing is refunded.

use std::time::Duration;

use api::{
    AgentRunId, AgentRunState, Refusal,
    commands::{Outcome, RunTerms, SettleRun},
    views::{Inbox, RunTicket},
};
use terms::{Keyword, WallTime};

use super::{
    Answer, Sitting,
    budget::{Plan, Prospect},
    granting, wrong_state,
};
use crate::{
    StoreError,
    commands::{Done, Halt},
    store::{AgentRun, Message, Reader, Writer},
};

/// A run that has not been confirmed for this long has lost its watcher. It is also the time that one has to report a time-out.
const SILENCE: Duration = Duration::from_secs(20);

pub async fn close(
    writer: &mut Writer,
    run: AgentRun,
    state: AgentRunState,
    now: WallTime,
) -> Result<(), StoreError> {
    let run = AgentRun { state, ends_at: now.min(run.ends_at), ..run };
    writer.save_agent_run(&run).await?;
    writer.release(run.id, state == AgentRunState::Succeeded).await?;
    if let Some(grant) = run.grant {
        granting::announce_if_over(writer, grant, now).await?;
    }
    writer.ring(run.resident).await
}

impl Sitting {
    pub(super) async fn reserve_run(&self, writer: &mut Writer, terms: RunTerms) -> Answer {
        let Plan { grant, seconds, task, messages } = match self.prospect(writer, &terms).await? {
            Prospect::Run(plan) => plan,
            Prospect::Held(held) => {
                let more = self.unread(writer).await?.len() as u32;
                let inbox = Some(Box::new(Inbox { held, more, ..Inbox::default() }));
                return Ok(Done::unaudited().with(Outcome { inbox, ..Outcome::default() }));
            }
        };
        if let Some(id) = grant
            && let Some(mut grant) = writer.grant(id).await?
        {
            grant.used += 1;
            writer.save_grant(&grant).await?;
        }
        let run = AgentRun {
            id: writer.next_agent_run_id().await?,
            agent: self.holder.agent.id,
            resident: self.resident.id,
            grant,
            state: AgentRunState::Reserved,
            seconds,
            messages: messages.len() as u32,
            reserved_at: self.now,
            started_at: None,
            ends_at: self.now + SILENCE,
        };
        writer.save_agent_run(&run).await?;
        for message in &messages {
            writer.set_aside(run.resident, message.id, run.id).await?;
        }
        writer.note_agents_changed().await?;
        let messages = messages.into_iter().map(Message::view).collect();
        let ticket = RunTicket { id: run.id, seconds, grant, task, messages };
        Ok(Done::unaudited().with(Outcome { run: Some(Box::new(ticket)), ..Outcome::default() }))
    }

    async fn open_run(&self, reader: &mut Reader, id: AgentRunId) -> Result<AgentRun, Halt> {
        let run = reader.agent_run(id).await?.filter(|it| it.agent == self.holder.agent.id);
        let run = run.ok_or_else(|| Refusal::not_found("run").at("run"))?;
        let state = if run.state.is_open() && self.now >= run.ends_at {
            AgentRunState::Crashed
        } else {
            run.state
        };
        let over = || wrong_state(format!("Run {id} is over: {}.", state.label().to_lowercase()));
        state.is_open().then_some(run).ok_or_else(over)
    }

    /// Whatever would forbid it, such as a revocation, has already closed it.
    pub(super) async fn confirm_run(&self, writer: &mut Writer, id: AgentRunId) -> Answer {
        let run = self.open_run(writer, id).await?;
        let started_at = run.started_at.unwrap_or(self.now);
        let ends_at = self.now.min(started_at + Duration::from_secs(run.seconds.into())) + SILENCE;
        writer
            .save_agent_run(&AgentRun {
                state: AgentRunState::Running,
                started_at: Some(started_at),
                ends_at,
                ..run
            })
            .await?;
        Ok(Done::unaudited())
    }

    pub(super) async fn settle_run(
        &self,
        writer: &mut Writer,
        SettleRun { run, state }: SettleRun,
    ) -> Answer {
        if state.is_open() {
            return Err(Refusal::invalid(
                "state",
                "A run ends as `succeeded`, `failed`, `timed_out` or `cancelled`.",
            )
            .into());
        }
        let run = self.open_run(writer, run).await?;
        close(writer, run, state, self.now).await?;
        Ok(Done::unaudited())
    }
}
