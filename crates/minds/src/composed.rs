//! Chooses what the rules' answer to a whisper is about.

use chronicle::{Answering, Subject};
use society::Recollection;
use terms::CharacterId;

use crate::{
    Persona,
    recall::{Recalled, stems},
};

const ABOUT_A_GOAL: &str = "goal plan want dream hope next";
const ABOUT_NOW: &str = "doing busy now today";
/// Among how many memories the answers take turns, if the whisper points to none.
const SMALL_TALK: usize = 4;

impl Persona<'_> {
    /// What the whisper names; or else their last run together; or else something on their mind.
    pub fn compose_answer(&self, whisper: &str) -> String {
        let mut recalled = self.recall(whisper);
        recalled.retain(|it| {
            use Recollection::*;
            !matches!(it.memory.what, Operator(_) | Whisper(_) | Reflection(_))
        });
        let turn = self.listener.map_or(0, |listener| listener.turn);
        let asks = |words| !stems(whisper).is_disjoint(&stems(words));
        let shared = |is_run: bool| {
            let fits = move |what: &Recollection| matches!(what, Recollection::Run(_)) == is_run;
            Vec::from_iter(recalled.iter().filter(|it| it.is_shared && fits(&it.memory.what)))
        };
        let (runs, deeds, doing) = (shared(true), shared(false), self.doing());
        let in_turn = |count: usize| turn as usize % count.clamp(1, SMALL_TALK);
        // One word in common may be chance, which must not push a run together aside.
        let is_named = |it: &&Recalled| {
            it.matches > usize::from(!it.is_shared && runs.len() + deeds.len() > 0)
        };
        let named = recalled.iter().rev().filter(is_named).max_by_key(|it| it.matches);

        let memories = match named {
            Some(named) if matches!(named.memory.what, Recollection::Run(_)) => {
                vec![Some(named), deeds.get(in_turn(deeds.len())).copied()]
            }
            Some(named) => vec![Some(named)],
            None if asks(ABOUT_A_GOAL) || asks(ABOUT_NOW) => Vec::new(),
            None if runs.is_empty() && deeds.is_empty() => {
                vec![recalled.get(in_turn(recalled.len()))]
            }
            None => vec![runs.first().copied(), deeds.get(in_turn(deeds.len())).copied()],
        };
        let mut subjects: Vec<_> =
            memories.iter().flatten().map(|it| Subject::Memory(it.memory)).collect();
        if subjects.is_empty() {
            let goal = Subject::Goal(&self.resident.goal.text);
            subjects.push(if asks(ABOUT_A_GOAL) { goal } else { Subject::Doing(&doing) });
        }
        let listener = self.listener.and_then(|it| it.from.character).map(CharacterId::Human);
        let answering = Answering { listener, trust: self.trust(), turn, subjects };
        chronicle::answer(&answering, &self.simulation.content().atlas, self)
    }
}
