//! A whisper, from the command to its answer; and how a player takes it all back.

use api::{
    AccountId, Author, Refusal, Role,
    commands::{Outcome, Whisper},
    limits::WHISPER_CHARACTERS,
    views::{Conversation, WhisperView},
};
use minds::{Exchange, Fault, Listener, Persona};
use sim::Simulation;
use society::{Society, Whisperer};
use terms::{ProposalState, ResidentId};

use super::Asking;
use crate::{
    StoreError,
    access::Actor,
    commands::{Done, Halt},
    store::{Priority, Reader, WhisperRecord, Writer},
    text,
};

/// How many earlier exchanges a prompt repeats.
pub(super) const EXCHANGES_REPEATED: usize = 4;

/// As their chosen character, if they have one, whose name comes with it.
async fn whisperer(
    reader: &mut Reader,
    actor: &Actor,
) -> Result<(Whisperer, Option<String>), StoreError> {
    let character = match actor.account() {
        Some(account) => reader.player(account).await?.and_then(|player| player.character),
        None => None,
    };
    let from = Whisperer {
        account: actor.account().map_or(0, |account| account.0),
        character: character.as_ref().map(|character| character.id),
        is_staff: actor.role().is_staff(),
    };
    Ok((from, character.map(|character| character.name)))
}

/// Whether they could still read an answer.
pub(super) async fn is_listening(reader: &mut Reader, from: Whisperer) -> Result<bool, StoreError> {
    let player = reader.player(AccountId(from.account)).await?;
    Ok(from.account == 0 || player.is_some_and(|player| !player.disabled && player.ban.is_none()))
}

impl WhisperRecord {
    /// The one place where a whisper changes a memory or trust.
    pub(super) fn deliver(
        &mut self,
        society: &mut Society,
        (resident, from): (ResidentId, Whisperer),
        (author, said): (Author, String),
    ) {
        let whisper = society::Whisper { from, heard: self.text.clone(), said: said.clone() };
        match society.answered(resident, whisper) {
            Ok(()) => (self.state, self.answer) = (ProposalState::Confirmed, Some((author, said))),
            Err(_) => self.fail("They left before they could answer."),
        }
    }

    pub(super) fn fail(&mut self, cause: &str) {
        (self.state, self.note) = (ProposalState::Failed, Some(cause.to_owned()));
    }
}

impl Asking<'_> {
    /// The text stays out of the audit log.
    pub async fn whisper(
        &mut self,
        simulation: &mut Simulation,
        actor: &Actor,
        Whisper { resident: id, text }: Whisper,
    ) -> Result<Done, Halt> {
        let resident = simulation.society().within_earshot(id)?;
        let typed = text.trim_start_matches('\u{feff}').replace('\t', " ");
        let text = text::paragraph("text", &typed, WHISPER_CHARACTERS)?;
        if text.is_empty() {
            return Err(Refusal::invalid("text", "Type something to whisper.").into());
        }
        let (from, name) = whisperer(self.writer, actor).await?;
        if !is_listening(self.writer, from).await? {
            return Err(Refusal::unauthenticated().into());
        }
        let whispers = self.writer.whispers(id, from).await?.into_iter();
        let mut earlier: Vec<_> = whispers
            .filter_map(|(_, it)| Some(Exchange { said: it.answer?.1, heard: it.text }))
            .collect();
        let turn = earlier.len() as u64;
        earlier.drain(..earlier.len().saturating_sub(EXCHANGES_REPEATED));
        let listener = Listener { from, name, earlier, turn };
        let persona = Persona { simulation, resident, listener: Some(&listener) };
        let request =
            self.minds.settings().route(resident.tier).map(|route| persona.whisper(&text, &route));
        let (composed, summary) =
            (persona.compose_answer(&text), format!("Whispered to {}.", resident.name));

        let mut record =
            WhisperRecord { text, state: ProposalState::Pending, answer: None, note: None };
        let whisper = self.writer.insert_whisper(id, from, &record, self.now).await?;
        let is_queued = match &request {
            Some(request) => self.queue((id, Some(whisper)), Priority::Whisper, request).await?,
            None => false,
        };
        let society = simulation.society_mut();
        society.note_encounters([id]);
        if !is_queued {
            record.note = request.map(|_| Fault::QueueFull.to_string());
            record.deliver(society, (id, from), (Author::Rules, composed));
            self.writer.save_whisper(whisper, &record).await?;
        }
        Ok(Done::new(summary)
            .with(Outcome { state: Some(record.state), ..Outcome::created(whisper.0) }))
    }
}

pub async fn erase(
    writer: &mut Writer,
    society: &mut Society,
    actor: &Actor,
    only: Option<ResidentId>,
) -> Result<Done, Halt> {
    let account = actor.account().unwrap_or(AccountId(0));
    let characters: Vec<_> =
        writer.characters(Some(account)).await?.iter().map(|it| it.id).collect();
    society.forget_player(only, account.0, &characters)?;
    writer.delete_whispers(account.0, only).await?;
    let who =
        only.and_then(|id| society.resident(id)).map_or("every resident", |it| it.name.as_str());
    Ok(Done::new(format!("Erased what {who} remembers of them.")))
}

pub async fn conversation(
    reader: &mut Reader,
    actor: &Actor,
    resident: ResidentId,
) -> Result<Conversation, StoreError> {
    let (from, speaker) = whisperer(reader, actor).await?;
    let view = |(id, WhisperRecord { text, state, answer, note })| {
        let (author, answer) = answer.unzip();
        let note = note.filter(|_| answer.is_none() || actor.role() == Role::Admin);
        WhisperView { id, text, state, answer, author, note }
    };
    Ok(Conversation {
        speaker,
        whispers: reader.whispers(resident, from).await?.into_iter().map(view).collect(),
    })
}
