//! Brings answers into the world. A request is deleted in the very transaction that saves what came
//! of it, so each counts once.

use api::{Author, WhisperId};
use minds::{Answer, Fault, Question};
use sim::Simulation;
use society::{Advice, Counsel, Society, VoicedChat, Whisper};
use terms::{ProposalState, ResidentId, WallTime};

use super::{in_game, whispers::is_listening};
use crate::{
    StoreError,
    store::{PromptRecord, QueuedRequest, Writer},
};

/// What came of a sound reply, for the page of prompts.
type Fate = Result<&'static str, String>;

pub async fn deliver(
    writer: &mut Writer,
    simulation: &mut Simulation,
    now: WallTime,
) -> Result<(), StoreError> {
    if !writer.has_deliveries(now).await? {
        return Ok(());
    }
    for (account, character) in writer.take_erasures().await? {
        simulation.society_mut().forget_whispers(account, character);
    }
    for QueuedRequest { id, whisper, resident, prompt, request, answer, .. } in
        writer.due_requests(now).await?
    {
        writer.delete_request(id).await?;
        let answer = answer.unwrap_or_else(|| Err(Fault::Expired.to_string()));
        let was_sound = answer.is_ok();
        let society = simulation.society_mut();
        let fate = match (request.question, whisper) {
            (Question::Whisper { composed, in_game: Some((from, heard)), .. }, _) => {
                let said = if let Ok(Answer::Speech(said)) = answer { said } else { composed };
                let sent = in_game::answer(simulation, resident, Whisper { from, heard, said });
                sent.map(|()| "Sent to the game.").map_err(|cause| cause.to_string())
            }
            (Question::Whisper { composed, .. }, Some(whisper)) => {
                speak(writer, society, (resident, whisper), answer, composed).await?
            }
            (question, _) => heed(society, resident, question, answer, request.prompt.model),
        };
        if let Some(prompt) = prompt.filter(|_| was_sound) {
            let edit = |record: &mut PromptRecord| match fate {
                Ok(outcome) => outcome.clone_into(&mut record.outcome),
                Err(cause) => (record.state, record.outcome) = (ProposalState::Failed, cause),
            };
            writer.edit_prompt(prompt, edit).await?;
        }
    }
    Ok(())
}

async fn speak(
    writer: &mut Writer,
    society: &mut Society,
    (resident, whisper): (ResidentId, WhisperId),
    answer: Result<Answer, String>,
    composed: String,
) -> Result<Fate, StoreError> {
    let gone = "The listener had left before the answer came.";
    let Some((from, mut record)) = writer.whisper(whisper).await? else {
        return Ok(Err(gone.to_owned()));
    };
    match answer {
        _ if !is_listening(writer, from).await? => record.fail(gone),
        Ok(Answer::Speech(said)) => {
            record.deliver(society, (resident, from), (Author::Model, said))
        }
        other => {
            record.note = other.err();
            record.deliver(society, (resident, from), (Author::Rules, composed));
        }
    }
    writer.save_whisper(whisper, &record).await?;
    Ok(record.answer.map(|_| "Delivered.").ok_or(record.note.unwrap_or_default()))
}

/// Where a model fails to talk or to reflect, the rules do so in their own time.
fn heed(
    society: &mut Society,
    id: ResidentId,
    question: Question,
    answer: Result<Answer, String>,
    model: String,
) -> Fate {
    match (question, answer) {
        (Question::Decision { at_once, .. }, Ok(Answer::Decision { pursuit, reason, goal })) => {
            let advice = Advice { pursuit, reason, goal, model };
            society
                .counsel(id, Counsel::Given(advice), at_once)
                .map_err(|cause| cause.to_string())?;
            Ok(if at_once { "Decided on." } else { "Kept for their next decision." })
        }
        (Question::Decision { at_once, .. }, Err(cause)) => {
            let noted = society.counsel(id, Counsel::Failed(cause.clone()), at_once);
            Err(noted.map_or_else(|gone| gone.to_string(), |()| cause))
        }
        (Question::Talk { listener, chat, .. }, Ok(Answer::Lines(lines))) => {
            society
                .propose_chat([id, listener], VoicedChat { lines, ..chat })
                .map_err(|cause| cause.to_string())?;
            Ok("Proposed to the world, which checks that they are still together.")
        }
        (Question::Reflection { .. }, Ok(Answer::Reflection { insight, cites })) => {
            society.reflect(id, insight, &cites).map_err(|cause| cause.to_string())?;
            Ok("Remembered.")
        }
        (_, answer) => Err(answer.err().unwrap_or_default()),
    }
}
