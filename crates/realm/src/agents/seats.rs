//! Taking a seat, pausing and resuming it, and giving it up.

use api::{
    AgentRunState, Code, Refusal, Scope, SeatState,
    commands::{Outcome, TakeSeat},
    views::{SeatSummary, SeatTable},
};
use terms::{Keyword, WallTime};

use super::{
    Answer, Sitting, rooms, runs,
    sitting::{calling_agent, candidate},
    wrong_state,
};
use crate::{
    StoreError,
    access::Actor,
    commands::Done,
    store::{Agent, Holder, Message, Reader, Tenure, Writer},
};

pub async fn take(writer: &mut Writer, actor: &Actor, take: TakeSeat, now: WallTime) -> Answer {
    let (agent, resident) = candidate(writer, actor).await?;
    let room = take.room.map(|typed| rooms::own(&resident, &typed)).transpose()?;
    let (mut tenure, mut summary) =
        (Tenure::default(), format!("Took the seat of {}.", resident.name));
    let before = writer.holder(resident.id).await?;
    let is_new = before.as_ref().is_none_or(|it| it.agent.id != agent.id);
    match before {
        Some(own) if own.agent.id == agent.id => tenure = own.tenure,
        Some(other) => {
            let state = other.state(now);
            if state == SeatState::Active || take.takeover != Some(true) {
                let remedy = match state {
                    SeatState::Active => "It must leave, or an admin must stop it.",
                    _ => "Pass `takeover` to displace it.",
                };
                let message = format!(
                    "Another agent holds the seat of {}, and is {}. {remedy}",
                    resident.name,
                    state.key()
                );
                return Err(Refusal::new(Code::Conflict, message).into());
            }
            give_up(writer, &other.agent, now).await?;
            summary = format!("Took the seat of {} over from {}.", resident.name, other.agent.name);
        }
        None => {}
    }
    let holder = Holder { agent, tenure: Tenure { room, ..tenure } };
    let sitting = Sitting { holder, resident, now };
    if is_new {
        sitting.hear_of_free_tasks(writer).await?;
    }
    sitting.set_paused(writer, false, summary).await
}

pub async fn resume(writer: &mut Writer, actor: &Actor, now: WallTime) -> Answer {
    let sitting = Sitting::even_if_paused(writer, actor, now).await?;
    let summary = format!("Resumed the seat of {}.", sitting.resident.name);
    sitting.set_paused(writer, false, summary).await
}

/// It is all that a stopped agent can still do.
pub async fn leave(writer: &mut Writer, actor: &Actor, now: WallTime) -> Answer {
    let agent = calling_agent(writer, actor).await?;
    if writer.holder(agent.resident).await?.is_none_or(|it| it.agent.id != agent.id) {
        return Err(wrong_state("This agent holds no seat."));
    }
    give_up(writer, &agent, now).await?;
    Ok(Done::new("Gave their seat up."))
}

/// For the agent that holds it. Unread messages and tasks stay with the resident, for the next holder.
pub async fn give_up(writer: &mut Writer, agent: &Agent, now: WallTime) -> Result<(), StoreError> {
    cancel_runs(writer, agent, now).await?;
    writer.vacate(agent.resident).await
}

pub async fn cancel_runs(
    writer: &mut Writer,
    agent: &Agent,
    now: WallTime,
) -> Result<(), StoreError> {
    for run in writer.open_agent_runs(Some(agent.id)).await? {
        runs::close(writer, run, AgentRunState::Cancelled, now).await?;
    }
    Ok(())
}

impl Sitting {
    pub(super) async fn pause(self, writer: &mut Writer) -> Answer {
        cancel_runs(writer, &self.holder.agent, self.now).await?;
        let summary = format!("Paused the seat of {}.", self.resident.name);
        self.set_paused(writer, true, summary).await
    }

    async fn set_paused(mut self, writer: &mut Writer, is_paused: bool, summary: String) -> Answer {
        self.holder.tenure.is_paused = is_paused;
        self.renew(writer).await?;
        writer.ring(self.resident.id).await?;
        let seat = Some(self.summary(writer).await?);
        Ok(Done::new(summary).with(Outcome { seat, ..Outcome::default() }))
    }

    pub(super) async fn summary(
        &self,
        reader: &mut Reader,
    ) -> Result<Box<SeatSummary>, StoreError> {
        let (Holder { agent, tenure, .. }, id) = (&self.holder, self.resident.id);
        let mut tables = Vec::new();
        for it in reader
            .tables_with(id)
            .await?
            .into_iter()
            .filter(|_| agent.scope.contains(&Scope::Table))
        {
            let name =
                reader.table(it.table).await?.map(|row| row.setting.name).unwrap_or_default();
            tables.push(SeatTable { id: it.table, name, is_your_turn: it.told.is_some() });
        }
        let whispers = reader.unanswered_whispers(id).await?.into_iter();
        let whispers = whispers.filter(|_| agent.scope.contains(&Scope::Chat));
        Ok(Box::new(SeatSummary {
            agent: agent.name.clone(),
            resident: self.resident.name.to_string(),
            state: self.holder.state(self.now),
            scope: agent.scope.clone(),
            lease_ends_at: self.holder.lease_ends_at(),
            room: tenure.room.map(|room| room.to_string()),
            whispers: whispers.take(super::mail::AT_A_TIME).map(Message::view).collect(),
            unread: self.unread(reader).await?.len() as u32,
            tasks: self.tasks(reader).await?,
            tables,
        }))
    }
}
