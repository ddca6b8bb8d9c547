//! An admin's commands about agents.

use std::ops::ControlFlow;

use api::{
    AgentId, Code, MessageKind, Refusal, Scope, TaskId, TaskState,
    commands::{
        AgentCommand, CreateAgent, CreateTask, Outcome, ResidentKey, SetRoomQuorum, TellAgent,
        UpdateAgent,
    },
};
use terms::{Keyword, ResidentId, WallTime, name_key};

use super::{
    Answer,
    budget::{ANYONE, checked_senders},
    granting,
    mail::{from_staff, post, require_room},
    rooms, seats,
    sending::{MESSAGE_CHARACTERS, words},
    sitting::stored_resident,
    tasks, wrong_state,
};
use crate::{
    Realm,
    accounts::secrets,
    commands::{Done, Halt, Ticket},
    store::{Agent, Message, Reader, Room, Task, Writer},
    text,
};

const MOST_AGENTS: u64 = 1_000;
const MOST_OPEN_TASKS: usize = 100;
const NAME_CHARACTERS: usize = 60;
const LARGEST_QUORUM: u32 = 100;

impl Realm {
    pub(crate) async fn change_agents(
        &self,
        ticket: Ticket,
        command: AgentCommand,
    ) -> Result<Outcome, Refusal> {
        use AgentCommand as C;
        let mut transaction = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        let now = self.clock.now();
        let writer = &mut transaction;
        let result = match command {
            C::CreateAgent(create) => self.create_agent(writer, create).await,
            C::UpdateAgent(update) => update_agent(writer, update).await,
            C::StopAgent(stop) => set_stopped(writer, stop.agent, true, now).await,
            C::StartAgent(start) => set_stopped(writer, start.agent, false, now).await,
            C::RemoveAgent(remove) => remove_agent(writer, remove.agent, now).await,
            C::CreateGrant(create) => granting::create(writer, create, now).await,
            C::RevokeGrant(revoke) => granting::revoke(writer, revoke.grant, now).await,
            C::SetAgentAllowance(set) => granting::set_allowance(writer, set).await,
            C::CreateTask(create) => create_task(writer, create, now).await,
            C::CancelTask(cancel) => cancel_task(writer, cancel.task, now).await,
            C::TellAgent(told) => tell(writer, told, now).await,
            C::SetRoomQuorum(set) => set_quorum(writer, set).await,
        };
        self.conclude(&ticket, transaction, result.map_err(Refusal::from)).await
    }

    async fn create_agent(&self, writer: &mut Writer, create: CreateAgent) -> Answer {
        let name =
            words("name", &text::line("name", &create.name, NAME_CHARACTERS)?, NAME_CHARACTERS)?;
        let id = match (create.resident, &self.steward) {
            (ResidentKey::Id(id), _) => id,
            (ResidentKey::Name(name), Some(steward)) => {
                let found = steward.resident_named(&name_key(name.trim()));
                found.ok_or_else(|| text::no_resident_named("resident"))?.0
            }
            (ResidentKey::Name(_), None) => {
                return Err(Refusal::invalid(
                    "resident",
                    "On the command line, give the resident's id.",
                )
                .into());
            }
        };
        let resident = stored_resident(writer, id).await?;
        if resident.status.is_final() {
            return Err(wrong_state(format!(
                "{} is {}, which is final.",
                resident.name,
                resident.status.label()
            )));
        } else if writer.count_agents().await? >= MOST_AGENTS {
            let message = format!("A realm has at most {MOST_AGENTS} agents. Remove one first.");
            return Err(Refusal::new(Code::LimitReached, message).into());
        }
        let agent = Agent {
            id: writer.next_agent_id().await?,
            name,
            resident: id,
            scope: scope(create.scope.as_deref().unwrap_or(Scope::ALL)),
            senders: checked_senders(&create.senders.unwrap_or_else(|| vec![ANYONE.to_owned()]))?,
            is_stopped: false,
        };
        let token = secrets::generate()?;
        writer.insert_agent(&agent, &secrets::hash(&token)).await?;
        let summary = format!("Created the agent {} for {}.", agent.name, resident.name);
        Ok(Done::new(summary).with(Outcome { token: Some(token), ..Outcome::created(agent.id.0) }))
    }
}

fn scope(given: &[Scope]) -> Vec<Scope> {
    Scope::ALL.iter().copied().filter(|it| *it == Scope::Look || given.contains(it)).collect()
}

pub(super) async fn known_agent(reader: &mut Reader, id: AgentId) -> Result<Agent, Halt> {
    Ok(reader.agent(id).await?.ok_or_else(|| Refusal::not_found("agent").at("agent"))?)
}

async fn update_agent(writer: &mut Writer, update: UpdateAgent) -> Answer {
    let mut agent = known_agent(writer, update.agent).await?;
    agent.scope = scope(&update.scope.unwrap_or(agent.scope));
    agent.senders = checked_senders(&update.senders.unwrap_or(agent.senders))?;
    writer.save_agent(&agent).await?;
    let scope = Vec::from_iter(agent.scope.iter().map(|it| it.key())).join(", ");
    Ok(Done::new(format!("Edited the agent {}, whose scope is {scope}.", agent.name)))
}

async fn set_stopped(writer: &mut Writer, id: AgentId, is_stopped: bool, now: WallTime) -> Answer {
    let agent = Agent { is_stopped, ..known_agent(writer, id).await? };
    writer.save_agent(&agent).await?;
    if !is_stopped {
        return Ok(Done::new(format!("Let the agent {} go on.", agent.name)));
    }
    seats::cancel_runs(writer, &agent, now).await?;
    Ok(Done::new(format!("Stopped the agent {}.", agent.name)))
}

async fn remove_agent(writer: &mut Writer, id: AgentId, now: WallTime) -> Answer {
    let agent = known_agent(writer, id).await?;
    seats::cancel_runs(writer, &agent, now).await?;
    writer.delete_agent(&agent).await?;
    Ok(Done::new(format!("Removed the agent {}.", agent.name)))
}

async fn known_room(reader: &mut Reader, typed: &str) -> Result<Room, Halt> {
    let room = Room::parse(typed)
        .ok_or_else(|| Refusal::invalid("room", "Write a room as `guild:3` or `party:12`."))?;
    rooms::members(reader, room).await?.ok_or_else(|| Refusal::not_found("room").at("room"))?;
    Ok(room)
}

/// One of the two.
async fn addressee(
    reader: &mut Reader,
    agent: Option<AgentId>,
    room: Option<String>,
) -> Result<(Option<ResidentId>, Option<Room>), Halt> {
    match (agent, room) {
        (Some(id), None) => Ok((Some(known_agent(reader, id).await?.resident), None)),
        (None, Some(typed)) => Ok((None, Some(known_room(reader, &typed).await?))),
        _ => Err(Refusal::invalid("agent", "Give an `agent` or a `room`.").into()),
    }
}

async fn create_task(writer: &mut Writer, create: CreateTask, now: WallTime) -> Answer {
    let text = words("text", &create.text, MESSAGE_CHARACTERS)?;
    let (resident, room) = addressee(writer, create.agent, create.room).await?;
    if writer.open_tasks().await?.len() >= MOST_OPEN_TASKS {
        let message = format!("At most {MOST_OPEN_TASKS} tasks can be open. Cancel one first.");
        return Err(Refusal::new(Code::LimitReached, message).into());
    }
    let (id, state) = (writer.next_task_id().await?, TaskState::Submitted);
    let task =
        Task { id, state, text, room, resident, is_taken: false, result: None, changed_at: now };
    tasks::offer(writer, &task).await?;
    if let Some(agent) = create.agent {
        if !known_agent(writer, agent).await?.scope.contains(&Scope::Tasks) {
            return Err(Refusal::invalid(
                "agent",
                "That agent's scope lacks `tasks`. Edit it first.",
            )
            .into());
        }
        let mut grants = writer.grants(agent).await?;
        grants.retain(|it| it.covers(Some(id)));
        if !grants.is_empty() && grants.iter().all(|it| !it.is_live()) {
            let cause = "The grant is spent or revoked.";
            tasks::announce(writer, task, (TaskState::Waiting, cause), now).await?;
        }
    }
    Ok(Done::new(format!("Created task {id}.")).with(Outcome::created(id.0)))
}

async fn cancel_task(writer: &mut Writer, id: TaskId, now: WallTime) -> Answer {
    let task = writer.task(id).await?.ok_or_else(|| Refusal::not_found("task").at("task"))?;
    tasks::require_open(&task)?;
    tasks::announce(writer, task, (TaskState::Cancelled, "An admin called it off."), now).await?;
    Ok(Done::new(format!("Cancelled task {id}.")))
}

async fn tell(writer: &mut Writer, told: TellAgent, now: WallTime) -> Answer {
    let text = words("text", &told.text, MESSAGE_CHARACTERS)?;
    let (resident, room) = addressee(writer, told.agent, told.room).await?;
    let mut seats = Vec::from_iter(resident);
    if let Some(room) = room {
        seats.extend(rooms::seated(writer, room).await?.into_iter().map(|it| it.agent.resident));
    }
    let mut message = Message { room, ..Message::new(MessageKind::Say, from_staff(), text, now) };
    for &seat in &seats {
        let name = stored_resident(writer, seat).await?.name.to_string();
        require_room(writer, (seat, &name), &message.from).await?;
        message.to.push((seat, name));
    }
    let id =
        post(writer, message, &Vec::from_iter(seats.into_iter().map(|seat| (seat, true)))).await?;
    Ok(Done::new(format!("Sent message {id}.")).with(Outcome::created(id.0)))
}

async fn set_quorum(writer: &mut Writer, set: SetRoomQuorum) -> Answer {
    let (room, quorum) = (
        known_room(writer, &set.room).await?,
        text::within("quorum", set.quorum, 0..=LARGEST_QUORUM)?,
    );
    writer.set_quorum(room, quorum).await?;
    for holder in rooms::seated(writer, room).await? {
        writer.ring(holder.agent.resident).await?;
    }
    Ok(Done::new(format!("Set the quorum of {room} to {quorum}.")))
}
