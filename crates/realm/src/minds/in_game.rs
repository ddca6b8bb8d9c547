//! A human's whisper to a bot, in the game. What was said is kept in the bot's memory alone.

use api::limits::WHISPER_CHARACTERS;
use linked::GameWhisper;
use minds::{Exchange, Listener, Persona, Question};
use sim::Simulation;
use society::{Failure, Recollection, Whisper, Whisperer};
use terms::{ResidentId, Verb};

use super::{Asking, whispers::EXCHANGES_REPEATED};
use crate::{StoreError, store::Priority};

impl Asking<'_> {
    pub async fn whisper_in_game(
        &mut self,
        simulation: &mut Simulation,
        whisper: GameWhisper,
    ) -> Result<(), StoreError> {
        let (GameWhisper { to, from: human, text }, society) = (whisper, simulation.society());
        let (Ok(resident), Some(linked)) = (society.within_earshot(to), simulation.linked()) else {
            return Ok(());
        };
        let heard: String =
            text.trim().chars().filter(|it| !it.is_control()).take(WHISPER_CHARACTERS).collect();
        // A stranger's number is above every account's, so it serves as one.
        let from = Whisperer { account: human.0, character: Some(human), is_staff: false };
        let memories = society.memories(to).map(|all| all.newest_first()).unwrap_or_default();
        let theirs = memories.into_iter().filter_map(|memory| match &memory.what {
            Recollection::Whisper(it) if it.from == from => {
                Some(Exchange { heard: it.heard.clone(), said: it.said.clone() })
            }
            _ => None,
        });
        let mut earlier: Vec<_> = theirs.collect();
        let turn = earlier.len() as u64;
        earlier.truncate(EXCHANGES_REPEATED);
        earlier.reverse();
        let name = linked.stranger(human).map(|it| it.who.name.clone());
        let listener = Listener { from, name, earlier, turn };
        let persona = Persona { simulation, resident, listener: Some(&listener) };
        // No model is paid for an answer that would only be shown.
        let route = self
            .minds
            .settings()
            .route(resident.tier)
            .filter(|_| linked.carries_out(Verb::Whisper));
        let said = persona.compose_answer(&heard);
        if let Some(mut request) = route.map(|route| persona.whisper(&heard, &route)) {
            if let Question::Whisper { in_game, .. } = &mut request.question {
                *in_game = Some((from, heard.clone()));
            }
            if self.queue((to, None), Priority::Whisper, &request).await? {
                return Ok(());
            }
        }
        // The page about the game shows an answer that was not sent.
        let _ = answer(simulation, to, Whisper { from, heard, said });
        Ok(())
    }
}

pub(super) fn answer(
    simulation: &mut Simulation,
    resident: ResidentId,
    whisper: Whisper,
) -> Result<(), Failure> {
    let (linked, society) = simulation.linked_mut().ok_or(Failure::Unsupported)?;
    society.within_earshot(resident).map_err(|_| Failure::Offline)?;
    linked.answer(resident, whisper, society.now())
}
