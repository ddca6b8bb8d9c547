//! A whisper, from the command to its answer; and how a player takes it all back.

use api::{
    AccountId, Author, Refusal, Role, Scope, WhisperId,
    commands::{Outcome, Whisper},
    limits::WHISPER_CHARACTERS,
    views::{Conversation, WhisperView},
};
use minds::{Exchange, Fault, Listener, Persona};
use sim::Simulation;
use society::{Society, Whisperer};
use terms::{ProposalState, ResidentId, WallTime};

use super::Asking;
use crate::{
    StoreError,
    access::Actor,
    agents,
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
        let mut record = WhisperRecord {
            text: text.clone(),
            state: ProposalState::Pending,
            answer: None,
            note: None,
        };
        let whisper = self.writer.insert_whisper(id, from, &record, self.now).await?;
        let persona = Persona { simulation, resident, listener: Some(&listener) };
        let is_passed_on =
            agents::pass_on(self.writer, persona, (whisper, &text), self.now).await?;
        let request =
            self.minds.settings().route(resident.tier).map(|route| persona.whisper(&text, &route));
        let (composed, summary) =
            (persona.compose_answer(&text), format!("Whispered to {}.", resident.name));

        let is_queued = match &request {
            _ if is_passed_on => true,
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

/// Delivers an agent's answer, or with none the rules' own. Returns whether it was still wanted.
pub async fn answer_for_agent(
    writer: &mut Writer,
    simulation: &mut Simulation,
    (id, whisper): (ResidentId, WhisperId),
    said: Option<String>,
) -> Result<bool, StoreError> {
    let found = writer.whisper(whisper).await?.filter(|(_, it)| it.state == ProposalState::Pending);
    let (Some((from, mut record)), Some(resident)) = (found, simulation.society().resident(id))
    else {
        return Ok(false);
    };
    let character = writer
        .characters(Some(AccountId(from.account)))
        .await?
        .into_iter()
        .find(|it| Some(it.id) == from.character);
    let listener =
        Listener { from, name: character.map(|it| it.name), earlier: Vec::new(), turn: whisper.0 };
    let composed =
        || Persona { simulation, resident, listener: Some(&listener) }.compose_answer(&record.text);
    let answer = said.map_or_else(|| (Author::Rules, composed()), |said| (Author::Agent, said));
    if is_listening(writer, from).await? {
        record.deliver(simulation.society_mut(), (id, from), answer);
    } else {
        record.fail("The listener had left before the answer came.");
    }
    writer.save_whisper(whisper, &record).await.map(|()| true)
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
    now: WallTime,
) -> Result<Conversation, StoreError> {
    let (from, speaker) = whisperer(reader, actor).await?;
    let view = |(id, WhisperRecord { text, state, answer, note })| {
        let (author, answer) = answer.unzip();
        let note = note.filter(|_| answer.is_none() || actor.role() == Role::Admin);
        WhisperView { id, text, state, answer, author, note }
    };
    Ok(Conversation {
        speaker,
        has_agent: reader.holder(resident).await?.is_some_and(|it| it.plays(Scope::Chat, now)),
        whispers: reader.whispers(resident, from).await?.into_iter().map(view).collect(),
    })
}
