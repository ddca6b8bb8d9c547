//! What a model is told of a turn, and the check that its words must pass.
//!
//! The check knows words and not meaning. It errs towards refusing, which costs only colour.

mod checks;
mod lexicon;

use api::views::LineKind;

use crate::{Table, Viewer, ledger::Audience};

const MOST_LINES: usize = 24;
const MOST_CHARACTERS: usize = 600;

/// All of it is from the players' view, but for `absent`, which is never sent anywhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    pub lines: Vec<String>,
    pub present: Vec<String>,
    pub dead: Vec<String>,
    /// The names of veiled creatures.
    pub absent: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Unreadable,
    FalseDeath,
    WrongNumber,
    AbsentCreature,
}

impl Table {
    pub fn is_narrated_after(&self, step: u32) -> bool {
        let later = self.steps().rev().take_while(|(number, _)| *number > step);
        later.flat_map(|(_, step)| &step.lines).any(|it| it.kind == LineKind::Narration)
    }

    /// What has happened since the last narration or within the last round. `None` if that is nothing to tell.
    pub fn facts(&self) -> Option<Facts> {
        let open = self
            .steps()
            .rev()
            .flat_map(|(_, step)| step.lines.iter().rev())
            .filter(|it| it.audience == Audience::All);
        let events = open
            .take_while(|it| it.kind != LineKind::Narration)
            .filter(|it| matches!(it.kind, LineKind::Event | LineKind::Grave));
        let mut lines = Vec::from_iter(
            events
                .take(MOST_LINES)
                .map(|it| it.text.clone())
                .filter(|it| !it.contains("rolls initiative")),
        );
        lines.reverse();
        let (state, tokens) = (self.state(), self.state().tokens(Viewer::Spectator));
        let present = Vec::from_iter(tokens.iter().map(|it| it.name.clone()));
        let dead = tokens
            .iter()
            .filter(|it| state.pieces[&it.id].is_dead)
            .map(|it| it.name.clone())
            .collect();
        let absent = state
            .sheets
            .iter()
            .filter(|(id, _)| state.is_veiled(**id))
            .map(|(_, it)| it.name.clone())
            .collect();
        (!lines.is_empty()).then_some(Facts { lines, present, dead, absent })
    }
}

impl Facts {
    /// The lines without their rolls, for when a draft cannot be used.
    pub fn plain(&self) -> String {
        let told = self.lines.iter().map(|line| match line.rsplit_once(": ") {
            Some((deed, result)) => format!(
                "{deed}{}",
                result.split_once(", ").map_or(".".to_owned(), |it| format!(": {}", it.1))
            ),
            None => line.clone(),
        });
        Vec::from_iter(told).join(" ")
    }

    pub fn fault_in(&self, draft: &str) -> Option<Fault> {
        let sentences = || draft.split(['.', '!', '?', ';']);
        let faults = [
            (!(1..=MOST_CHARACTERS).contains(&draft.trim().chars().count()), Fault::Unreadable),
            (sentences().any(|it| self.kills_the_living(it)), Fault::FalseDeath),
            (self.has_wrong_number(draft), Fault::WrongNumber),
            (sentences().any(|it| self.has_stranger(it)), Fault::AbsentCreature),
        ];
        faults.into_iter().find(|it| it.0).map(|it| it.1)
    }
}
