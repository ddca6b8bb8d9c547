//! A task's life, from its submission to its one ending.

use api::{
    Code, MessageKind, Refusal, Scope, TaskId, TaskState, commands::FinishTask, views::TaskView,
};
use terms::{Keyword, ResidentId, WallTime};

use super::{
    Answer, Sitting,
    mail::{from_staff, from_the_realm, post},
    rooms,
    sending::{MESSAGE_CHARACTERS, words},
    wrong_state,
};
use crate::{
    StoreError,
    commands::{Done, Halt},
    store::{Message, Reader, Task, Writer},
};

/// To whoever has it, or else to all in its room who could take it.
async fn tell(
    writer: &mut Writer,
    task: &Task,
    message: Message,
    wakes: bool,
) -> Result<(), StoreError> {
    let mut seats = Vec::from_iter(task.resident);
    if let (None, Some(room)) = (task.resident, task.room) {
        let able = rooms::seated(writer, room)
            .await?
            .into_iter()
            .filter(|it| it.agent.scope.contains(&Scope::Tasks));
        seats.extend(able.map(|it| it.agent.resident));
    }
    let mut inboxes = Vec::new();
    for seat in seats {
        // Or the same work would be paid for twice.
        if !(wakes && writer.is_called_to(seat, task.id).await?) {
            inboxes.push((seat, wakes));
        }
    }
    post_about(writer, task, message, &inboxes).await
}

async fn post_about(
    writer: &mut Writer,
    task: &Task,
    message: Message,
    inboxes: &[(ResidentId, bool)],
) -> Result<(), StoreError> {
    let to = Vec::from_iter(task.resident.map(|id| (id, "You".to_owned())));
    let message = Message { to, room: task.room, task: Some(task.id), ..message };
    post(writer, message, inboxes).await.map(drop)
}

fn offer_of(task: &Task) -> Message {
    Message::new(MessageKind::Task, from_staff(), task.text.clone(), task.changed_at)
}

/// Stores it as it now is, and wakes whoever could work on it.
pub async fn offer(writer: &mut Writer, task: &Task) -> Result<(), StoreError> {
    writer.save_task(task).await?;
    tell(writer, task, offer_of(task), true).await
}

/// For a change that is not its agent's own doing. It wakes nobody.
pub async fn announce(
    writer: &mut Writer,
    mut task: Task,
    (state, cause): (TaskState, &str),
    now: WallTime,
) -> Result<(), StoreError> {
    (task.state, task.changed_at) = (state, now);
    if !state.is_open() {
        task.result = Some(cause.to_owned());
        writer.drop_unread_of_task(task.id, None).await?;
    }
    writer.save_task(&task).await?;
    let text = format!("Task {} is {}. {cause}", task.id, state.key());
    tell(writer, &task, Message::new(MessageKind::Notice, from_the_realm(), text, now), false).await
}

pub fn require_open(task: &Task) -> Result<(), Halt> {
    let ended = || {
        wrong_state(format!("Task {} has ended as {}, which is final.", task.id, task.state.key()))
    };
    task.state.is_open().then_some(()).ok_or_else(ended)
}

impl Sitting {
    fn sees(&self, task: &Task) -> bool {
        task.room.map_or(task.resident == Some(self.resident.id), |room| room.has(&self.resident))
    }

    /// For a new holder, who was not there when its rooms' tasks were set.
    pub(super) async fn hear_of_free_tasks(&self, writer: &mut Writer) -> Result<(), StoreError> {
        let (me, is_able) = (self.resident.id, self.require(Scope::Tasks).is_ok());
        for task in writer.open_tasks().await? {
            let is_free = is_able && task.resident.is_none() && self.sees(&task);
            if is_free && !writer.is_called_to(me, task.id).await? {
                post_about(writer, &task, offer_of(&task), &[(me, true)]).await?;
            }
        }
        Ok(())
    }

    /// Those that are open, and its own or free to take.
    pub(super) async fn tasks(&self, reader: &mut Reader) -> Result<Vec<TaskView>, StoreError> {
        let (mut tasks, me) = (reader.open_tasks().await?, self.resident.id);
        tasks.retain(|it| {
            self.require(Scope::Tasks).is_ok()
                && self.sees(it)
                && it.resident.is_none_or(|id| id == me)
        });
        let view = |Task { id, state, text, room, resident, .. }| TaskView {
            id,
            state,
            room: room.map(|room| room.to_string()),
            text,
            is_yours: resident.is_some(),
        };
        Ok(tasks.into_iter().map(view).collect())
    }

    async fn open_task(&self, reader: &mut Reader, id: TaskId) -> Result<Task, Halt> {
        self.require(Scope::Tasks)?;
        let task = reader.task(id).await?.filter(|it| self.sees(it));
        let task = task.ok_or_else(|| Refusal::not_found("task").at("task"))?;
        require_open(&task)?;
        if task.resident.is_some_and(|id| id != self.resident.id) {
            return Err(Refusal::new(Code::Conflict, "Another agent has taken that task.").into());
        }
        Ok(Task { changed_at: self.now, ..task })
    }

    pub(super) async fn take_task(&self, writer: &mut Writer, id: TaskId) -> Answer {
        let (task, me) = (self.open_task(writer, id).await?, self.resident.id);
        writer
            .save_task(&Task {
                state: TaskState::Working,
                resident: Some(me),
                is_taken: true,
                ..task
            })
            .await?;
        writer.drop_unread_of_task(id, Some(me)).await?;
        // One that a run has set aside stays, so that it comes again if the run crashes.
        for offer in self.unread(writer).await? {
            if (offer.message.kind, offer.message.task) == (MessageKind::Task, Some(id))
                && !offer.is_early
            {
                writer.mark_read(me, offer.message.id).await?;
            }
        }
        Ok(Done::new(format!("Took task {id}.")))
    }

    pub(super) async fn finish_task(
        &self,
        writer: &mut Writer,
        FinishTask { task: id, state, result }: FinishTask,
    ) -> Answer {
        let (task, state) =
            (self.open_task(writer, id).await?, state.unwrap_or(TaskState::Completed));
        if state.is_open() || state == TaskState::Cancelled {
            return Err(Refusal::invalid(
                "state",
                "A task ends as `completed`, `failed` or `rejected`.",
            )
            .into());
        } else if task.resident.is_none() {
            return Err(wrong_state("Take the task first."));
        }
        let result = result
            .filter(|it| !it.trim().is_empty())
            .map(|it| words("result", &it, MESSAGE_CHARACTERS))
            .transpose()?;
        writer.save_task(&Task { state, result, ..task }).await?;
        writer.drop_unread_of_task(id, None).await?;
        Ok(Done::new(format!("Ended task {id} as {}.", state.key())))
    }
}
