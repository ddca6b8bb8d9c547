//! How messages reach a seat, and how it reads them.

use api::{
    Code, MessageId, MessageKind, Refusal, Scope, SenderKind, WhisperId, commands::Outcome,
    views::Inbox,
};
use minds::{Listener, Persona};
use society::Whisperer;
use terms::{ResidentId, WallTime};

use super::{Answer, Sitting, budget::admits};
use crate::{
    StoreError,
    commands::{Done, Halt},
    store::{Delivery, Message, Reader, Room, Signature, Writer},
};

pub const AT_A_TIME: usize = 20;
/// Of those that wake, and as many again of those that do not.
const MOST_UNREAD: u32 = 200;
const MEMORIES_WITH_A_WHISPER: usize = 6;

pub fn from_the_realm() -> Signature {
    Signature { kind: SenderKind::Realm, name: "The realm".to_owned(), resident: None }
}

/// An account's name is half of a sign-in, so it is never that.
pub fn from_staff() -> Signature {
    Signature { kind: SenderKind::Staff, name: "An admin".to_owned(), resident: None }
}

/// Logs it, and puts it in each of those inboxes, with whether it wakes that one.
pub async fn post(
    writer: &mut Writer,
    mut message: Message,
    to: &[(ResidentId, bool)],
) -> Result<MessageId, StoreError> {
    writer.insert_message(&mut message).await?;
    for &(seat, wakes) in to {
        writer.deliver(seat, &message, wakes, MOST_UNREAD).await?;
        let is_addressed = message.to.iter().any(|it| it.0 == seat);
        let heard = match message.from.kind {
            SenderKind::Agent if is_addressed && wakes => Some((message.at, message.hops)),
            SenderKind::Player | SenderKind::Staff => None,
            _ => continue,
        };
        if let Some(mut holder) = writer.holder(seat).await? {
            holder.tenure.heard = heard;
            writer.save_holder(&holder).await?;
        }
    }
    Ok(message.id)
}

pub async fn require_room(
    reader: &mut Reader,
    (seat, name): (ResidentId, &str),
    from: &Signature,
) -> Result<(), Halt> {
    match limit_reached(reader, seat, from).await? {
        Some(most) => {
            let message = format!("{name} has {most} unread messages, which is the limit.");
            Err(Refusal::new(Code::LimitReached, message).into())
        }
        None => Ok(()),
    }
}

/// Those who may not start a run can fill only half, so that they cannot shut the others out.
async fn limit_reached(
    reader: &mut Reader,
    seat: ResidentId,
    from: &Signature,
) -> Result<Option<u32>, StoreError> {
    let is_admitted = reader.holder(seat).await?.is_none_or(|it| admits(&it.agent.senders, from));
    let most = if is_admitted { MOST_UNREAD } else { MOST_UNREAD / 2 };
    Ok((reader.count_unread(seat).await? >= most.into()).then_some(most))
}

/// Hands a whisper to the resident's agent. Returns whether there was one to take it.
pub async fn pass_on(
    writer: &mut Writer,
    persona: Persona<'_>,
    (whisper, text): (WhisperId, &str),
    now: WallTime,
) -> Result<bool, StoreError> {
    let (resident, Some(listener)) = (persona.resident, persona.listener) else { return Ok(false) };
    let from = Signature {
        kind: if listener.from.is_staff { SenderKind::Staff } else { SenderKind::Player },
        name: listener.name.clone().unwrap_or_else(|| "A stranger".to_owned()),
        resident: None,
    };
    let holder = writer.holder(resident.id).await?;
    if !holder.is_some_and(|it| it.plays(Scope::Chat, now))
        || limit_reached(writer, resident.id, &from).await?.is_some()
    {
        return Ok(false);
    }
    // What only staff may hear stays with them, since an agent may pass anything on.
    let player = Whisperer { is_staff: false, ..listener.from };
    let as_a_player =
        Listener { from: player, name: listener.name.clone(), earlier: Vec::new(), turn: 0 };
    let memories = Persona { listener: Some(&as_a_player), ..persona }
        .memories_of(text, MEMORIES_WITH_A_WHISPER);
    let message = Message {
        to: vec![(resident.id, resident.name.to_string())],
        whisper: Some(whisper),
        memories,
        ..Message::new(MessageKind::Whisper, from, text.to_owned(), now)
    };
    post(writer, message, &[(resident.id, true)]).await.map(|_| true)
}

impl Delivery {
    pub(super) fn is_calling(&self) -> bool {
        self.wakes && !self.is_early
    }
}

pub fn first_of(mut deliveries: Vec<Delivery>) -> Box<Inbox> {
    let more = deliveries.split_off(deliveries.len().min(AT_A_TIME)).len() as u32;
    let messages = deliveries.into_iter().map(|it| it.message.view()).collect();
    Box::new(Inbox { messages, more, held: None })
}

impl Sitting {
    /// Without what a run has set aside. What cannot be marked read yet comes last, so as to hold nothing up.
    pub(super) async fn unread(&self, reader: &mut Reader) -> Result<Vec<Delivery>, StoreError> {
        let mut all = reader.deliveries(self.resident.id, Room::of(&self.resident)).await?;
        let may_chat = self.require(Scope::Chat).is_ok();
        all.retain(|it| it.run.is_none() && (may_chat || it.message.kind != MessageKind::Whisper));
        all.sort_by_key(|it| it.is_early);
        Ok(all)
    }

    pub(super) async fn read_inbox(&self, writer: &mut Writer, is_peek: bool) -> Answer {
        let unread = self.unread(writer).await?;
        for read in unread.iter().take(AT_A_TIME).filter(|it| !is_peek && !it.is_early) {
            writer.mark_read(self.resident.id, read.message.id).await?;
        }
        Ok(Done::unaudited().with(Outcome { inbox: Some(first_of(unread)), ..Outcome::default() }))
    }
}
