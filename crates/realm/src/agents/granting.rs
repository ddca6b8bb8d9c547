//! An admin's approval of runs, and what becomes of tasks when it begins and ends.

use std::ops::RangeInclusive;

use api::{
    AgentRunState, Code, GrantId, Refusal, TaskState,
    commands::{CreateGrant, Outcome, SetAgentAllowance},
};
use terms::WallTime;

use super::{Answer, administration::known_agent, runs, tasks, wrong_state};
use crate::{
    StoreError,
    commands::Done,
    store::{Agent, Allowance, Grant, Task, Writer},
    text::within,
};

const RUNS: RangeInclusive<u32> = 1..=10_000;
const SECONDS: RangeInclusive<u32> = 1..=86_400;
const AT_ONCE: RangeInclusive<u32> = 1..=16;
/// Of one agent. The oldest that is over makes room for a new one.
const GRANTS_KEPT: usize = 20;
pub const USUAL_SECONDS: u32 = 300;

fn is_for(task: &Task, grant: &Grant, agent: &Agent) -> bool {
    match grant.task {
        Some(id) => id == task.id && task.resident.is_none_or(|id| id == agent.resident),
        None => task.resident == Some(agent.resident),
    }
}

pub async fn create(writer: &mut Writer, create: CreateGrant, now: WallTime) -> Answer {
    let agent = known_agent(writer, create.agent).await?;
    if let Some(id) = create.task {
        let task = writer.task(id).await?.ok_or_else(|| Refusal::not_found("task").at("task"))?;
        tasks::require_open(&task)?;
        if task.resident.is_some_and(|id| id != agent.resident) {
            return Err(Refusal::invalid("task", "That task is another resident's.").into());
        }
    }
    let grant = Grant {
        runs: within("runs", create.runs, RUNS)?,
        seconds: within("seconds", create.seconds.unwrap_or(USUAL_SECONDS), SECONDS)?,
        at_once: within("at_once", create.at_once.unwrap_or(1), AT_ONCE)?,
        id: writer.next_grant_id().await?,
        agent: agent.id,
        task: create.task,
        used: 0,
        is_revoked: false,
        is_announced: false,
        created_at: now,
    };
    let earlier = writer.grants(agent.id).await?;
    if earlier.len() >= GRANTS_KEPT {
        let full = || {
            Refusal::new(
                Code::LimitReached,
                format!("An agent has at most {GRANTS_KEPT} grants. Revoke one first."),
            )
        };
        // A general one goes last, since it is what keeps the agent off the allowance.
        let over = earlier.iter().filter(|it| it.is_announced).min_by_key(|it| it.task.is_none());
        writer.delete_grant(over.ok_or_else(full)?.id).await?;
    }
    writer.save_grant(&grant).await?;
    for task in writer.open_tasks().await? {
        if task.state == TaskState::Waiting && is_for(&task, &grant, &agent) {
            let state = if task.is_taken { TaskState::Working } else { TaskState::Submitted };
            tasks::offer(writer, &Task { state, changed_at: now, ..task }).await?;
        }
    }
    writer.ring(agent.resident).await?;
    let summary = format!("Gave {} grant {}, of {} runs.", agent.name, grant.id, grant.runs);
    Ok(Done::new(summary).with(Outcome::created(grant.id.0)))
}

/// Its runs end with it. Their watcher finds that out when it next confirms them.
pub async fn revoke(writer: &mut Writer, id: GrantId, now: WallTime) -> Answer {
    let grant = writer.grant(id).await?.ok_or_else(|| Refusal::not_found("grant").at("grant"))?;
    if grant.is_revoked {
        return Err(wrong_state("That grant is already revoked."));
    }
    writer.save_grant(&Grant { is_revoked: true, ..grant }).await?;
    for run in writer
        .open_agent_runs(Some(grant.agent))
        .await?
        .into_iter()
        .filter(|it| it.grant == Some(id))
    {
        runs::close(writer, run, AgentRunState::Cancelled, now).await?;
    }
    announce_if_over(writer, id, now).await?;
    Ok(Done::new(format!("Revoked grant {id}.")))
}

/// Not before its last run has ended, which may yet finish the task.
pub async fn announce_if_over(
    writer: &mut Writer,
    id: GrantId,
    now: WallTime,
) -> Result<(), StoreError> {
    let Some(grant) = writer.grant(id).await?.filter(|it| !it.is_live() && !it.is_announced) else {
        return Ok(());
    };
    let is_running =
        writer.open_agent_runs(Some(grant.agent)).await?.iter().any(|it| it.grant == Some(id));
    let Some(agent) = writer.agent(grant.agent).await?.filter(|_| !is_running) else {
        return Ok(());
    };
    writer.save_grant(&Grant { is_announced: true, ..grant }).await?;
    let others = writer.grants(agent.id).await?;
    let cause = format!("Grant {id} is {}.", if grant.is_revoked { "revoked" } else { "spent" });
    for task in writer.open_tasks().await? {
        let is_paid_for = others.iter().any(|it| it.is_live() && it.covers(Some(task.id)));
        if task.state != TaskState::Waiting && is_for(&task, &grant, &agent) && !is_paid_for {
            tasks::announce(writer, task, (TaskState::Waiting, &cause), now).await?;
        }
    }
    Ok(())
}

pub async fn set_allowance(writer: &mut Writer, set: SetAgentAllowance) -> Answer {
    let before = writer.allowance().await?;
    let allowance = Allowance {
        runs: within("runs", set.runs.unwrap_or(before.runs), 0..=*RUNS.end())?,
        hours: within("hours", set.hours.unwrap_or(before.hours), 1..=Allowance::MOST_HOURS)?,
        seconds: within("seconds", set.seconds.unwrap_or(before.seconds), SECONDS)?,
    };
    writer.set_allowance(allowance).await?;
    for holder in writer.holders().await? {
        writer.ring(holder.agent.resident).await?;
    }
    Ok(Done::new(format!(
        "Set the allowance to {} runs in {} hours.",
        allowance.runs, allowance.hours
    )))
}
