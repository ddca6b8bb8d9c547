//! What an agent says: to a whisperer, in a room, or to another agent.

use std::time::Duration;

use api::{
    MessageId, MessageKind, Refusal, Scope, SenderKind,
    commands::{Outcome, SendMessage},
    limits::WHISPER_CHARACTERS,
};
use sim::Simulation;
use society::Society;
use terms::{ResidentId, name_key};

use super::{
    Answer, Sitting,
    mail::{post, require_room},
    rooms, wrong_state,
};
use crate::{
    commands::{Done, Halt},
    minds,
    store::{Message, Reader, Room, Signature, Writer},
    text,
};

pub const MESSAGE_CHARACTERS: usize = 2_000;
const HOP_LIMIT: u8 = 8;
const MOST_RECIPIENTS: usize = 20;
/// For so long, a message counts as an answer to the last that an agent sent, with or without a parent.
const ECHO_LASTS: Duration = Duration::from_secs(10 * 60);

/// Programs write tabs where people would not.
pub fn words(field: &str, typed: &str, most: usize) -> Result<String, Refusal> {
    match text::paragraph(field, &typed.trim_start_matches('\u{feff}').replace('\t', " "), most)? {
        text if text.is_empty() => Err(Refusal::invalid(field, "This cannot be empty.")),
        text => Ok(text),
    }
}

pub fn resident_named(society: &Society, field: &str, name: &str) -> Result<ResidentId, Refusal> {
    let key = name_key(name.trim());
    let found = society.residents().iter().find(|it| it.name.key() == key);
    found.map(|it| it.id).ok_or_else(|| crate::text::no_resident_named(field))
}

impl Sitting {
    pub(super) async fn send(
        &self,
        writer: &mut Writer,
        simulation: &mut Simulation,
        send: SendMessage,
    ) -> Answer {
        self.require(Scope::Chat)?;
        let parent = match send.parent {
            Some(id) => Some(self.parent(writer, id).await?),
            None => None,
        };
        let from = Signature {
            kind: SenderKind::Agent,
            name: self.resident.name.to_string(),
            resident: Some(self.resident.id),
        };
        let is_whisper = parent.as_ref().is_some_and(|it| it.whisper.is_some());
        let text = words(
            "text",
            &send.text,
            if is_whisper { WHISPER_CHARACTERS } else { MESSAGE_CHARACTERS },
        )?;
        let echoed = self.holder.tenure.heard.filter(|(at, _)| self.now.since(*at) < ECHO_LASTS);
        let answered = parent.as_ref().map(|it| it.hops).max(echoed.map(|(_, hops)| hops));
        let message = Message {
            hops: answered.map_or(0, |hops| hops.saturating_add(1)).max(send.hops.unwrap_or(0)),
            parent: send.parent,
            task: parent.as_ref().and_then(|it| it.task),
            whisper: parent.as_ref().and_then(|it| it.whisper),
            ..Message::new(MessageKind::Say, from, text, self.now)
        };
        let text = (message.hops >= HOP_LIMIT && !is_whisper)
            .then(|| format!("It wakes nobody, since its hop count has reached {HOP_LIMIT}."));
        let id = match is_whisper {
            true if send.room.is_some() || send.to.as_ref().is_some_and(|to| !to.is_empty()) => {
                return Err(Refusal::invalid("parent", "An answer to a whisper goes to the whisperer alone. Leave out `room` and `to`.").into());
            }
            true => self.answer_whisper(writer, simulation, message).await?,
            false => {
                self.address(writer, simulation.society(), message, (send.room, send.to), parent)
                    .await?
            }
        };
        Ok(Done::unaudited().with(Outcome { text, ..Outcome::created(id.0) }))
    }

    /// One that this seat could not have read does not exist.
    async fn parent(&self, reader: &mut Reader, id: MessageId) -> Result<Message, Halt> {
        let me = self.resident.id;
        let is_ours = |it: &Message| match it.room {
            Some(room) => room.has(&self.resident),
            None => it.from.resident == Some(me) || it.to.iter().any(|to| to.0 == me),
        };
        Ok(reader
            .message(id)
            .await?
            .filter(is_ours)
            .ok_or_else(|| Refusal::not_found("message").at("parent"))?)
    }

    async fn answer_whisper(
        &self,
        writer: &mut Writer,
        simulation: &mut Simulation,
        answer: Message,
    ) -> Result<MessageId, Halt> {
        let (me, (parent, whisper)) =
            (self.resident.id, answer.parent.zip(answer.whisper).ok_or_else(Refusal::internal)?);
        if !minds::answer_for_agent(writer, simulation, (me, whisper), Some(answer.text.clone()))
            .await?
        {
            return Err(wrong_state("That whisper has had its answer."));
        }
        writer.mark_answered(me, parent).await?;
        Ok(post(writer, answer, &[]).await?)
    }

    async fn address(
        &self,
        writer: &mut Writer,
        society: &Society,
        mut message: Message,
        (room, to): (Option<String>, Option<Vec<String>>),
        parent: Option<Message>,
    ) -> Result<MessageId, Halt> {
        let me = self.resident.id;
        message.room = room
            .map(|typed| rooms::own(&self.resident, &typed))
            .transpose()?
            .or(parent.as_ref().and_then(|it| it.room));
        let answered = parent.as_ref().filter(|it| it.from.resident.is_some_and(|id| id != me));
        let names = to.unwrap_or_else(|| Vec::from_iter(answered.map(|it| it.from.name.clone())));
        message.to = recipients(society, me, message.room, &names)?;
        if message.room.is_none() && message.to.is_empty() && parent.is_none() {
            return Err(Refusal::invalid(
                "to",
                "Say whom it is for, with `parent`, `room` or `to`.",
            )
            .into());
        }
        let task = match message.task {
            Some(id) => writer.task(id).await?,
            None => None,
        };
        let wakes = message.hops < HOP_LIMIT && task.is_none_or(|it| it.state.is_open());
        let mut inboxes = Vec::new();
        for (seat, name) in &message.to {
            if writer.holder(*seat).await?.is_some() {
                if wakes {
                    require_room(writer, (*seat, name), &message.from).await?;
                }
                inboxes.push((*seat, wakes));
            } else if message.room.is_none() {
                return Err(wrong_state(format!(
                    "No agent plays {name}, so nobody would read it."
                )));
            }
        }
        if let Some(room) = message.room.filter(|_| message.to.is_empty()) {
            let others = rooms::seated(writer, room).await?.into_iter().map(|it| it.agent.resident);
            inboxes.extend(others.filter(|&seat| seat != me).map(|seat| (seat, false)));
        }
        let waiting = writer.quorums().await?;
        if let Some(parent) =
            parent.filter(|it| waiting.iter().all(|(room, _)| Some(*room) != it.room))
        {
            writer.mark_read(me, parent.id).await?;
        }
        Ok(post(writer, message, &inboxes).await?)
    }
}

fn recipients(
    society: &Society,
    me: ResidentId,
    room: Option<Room>,
    names: &[String],
) -> Result<Vec<(ResidentId, String)>, Refusal> {
    if names.len() > MOST_RECIPIENTS {
        return Err(Refusal::invalid(
            "to",
            format!("A message has at most {MOST_RECIPIENTS} recipients."),
        ));
    }
    let recipient = |name: &String| {
        let found = society.resident(resident_named(society, "to", name)?);
        match found.ok_or_else(Refusal::internal)? {
            it if it.id == me => Err(Refusal::invalid("to", "An agent cannot write to itself.")),
            it if room.is_some_and(|room| !room.has(it)) => {
                Err(Refusal::invalid("to", format!("{} is not in that room.", it.name)))
            }
            it => Ok((it.id, it.name.to_string())),
        }
    };
    let mut all = names.iter().map(recipient).collect::<Result<Vec<_>, _>>()?;
    all.sort();
    all.dedup();
    Ok(all)
}
