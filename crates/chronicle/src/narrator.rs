//! Chooses among the wordings that fit: whichever has gone unused the longest.

use std::{collections::HashMap, slice};

use crate::{
    cast::Cast,
    phrasebook::{Pattern, Section},
};

/// Tells a feed in order, and uses every wording that fits before it repeats one.
///
/// Keep one for each audience, so that private events leave no trace in public wording. It need not
/// be saved, and never holds more than a number for each pattern.
#[derive(Clone, Debug, Default)]
pub struct Narrator {
    last_used: HashMap<u32, u64>,
    choices_made: u64,
}

impl Narrator {
    /// `turn` decides among patterns that were never used.
    pub(crate) fn pattern(&mut self, cast: &Cast, section: Section, turn: u64) -> &'static Pattern {
        let say = &section.wordings().say;
        self.choose(cast, say.iter().map(slice::from_ref), turn).first().unwrap_or(&say[0])
    }

    /// No lines if none of the choices fits the facts.
    pub(crate) fn choose<'p>(
        &mut self,
        cast: &Cast,
        choices: impl Iterator<Item = &'p [Pattern]>,
        turn: u64,
    ) -> &'p [Pattern] {
        let fits =
            |lines: &&[Pattern]| lines.iter().flat_map(Pattern::slots).all(|s| cast.knows(s));
        let mut fitting: Vec<_> = choices.filter(fits).collect();
        let first = turn.checked_rem(fitting.len() as u64).unwrap_or(0);
        fitting.rotate_left(first as usize);

        let last_used = |lines: &&[Pattern]| self.last_used.get(&lines.first()?.id);
        let chosen = fitting.into_iter().min_by_key(last_used).unwrap_or_default();
        self.choices_made += 1;
        self.last_used.extend(chosen.first().map(|opening| (opening.id, self.choices_made)));
        chosen
    }
}
