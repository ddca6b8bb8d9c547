//! What a resident makes of their recent life, once enough of it has mattered.
//!
//! It draws on public memories alone, so that a reflection may go into any prompt.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use terms::{CharacterId, MemoryId, ResidentId};

use crate::{Memory, Recollection, Society, Unheeded};

/// The summed importance of what has happened since the last reflection.
const WORTH_REFLECTING: u32 = 40;
const REFLECTIONS_KEPT: usize = 5;
pub const MAX_CITATIONS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reflection {
    pub insight: Insight,
    /// Whole, since the memories themselves may be forgotten first.
    pub cites: Vec<Memory>,
}

/// Stored by position: add variants at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Insight {
    /// A model's.
    Words(String),
    Ally(CharacterId),
    Grudge(CharacterId),
    Hardship,
    Progress,
}

fn theme(what: &Recollection) -> Insight {
    use Recollection::*;
    match (what, what.companion()) {
        (Fell { .. } | Lost { .. } | Abandoned { .. }, _) => Insight::Hardship,
        (Quarrel { .. } | Rivalry { .. } | AbandonedBy { .. }, Some(who)) => Insight::Grudge(who),
        (_, Some(who)) => Insight::Ally(who),
        (_, None) => Insight::Progress,
    }
}

fn weight<'a>(memories: impl Iterator<Item = &'a &'a Memory>) -> u32 {
    memories.map(|memory| u32::from(memory.importance)).sum()
}

impl Society {
    /// What they have to reflect on, the most important first. `None` until there is enough.
    pub fn unreflected(&self, id: ResidentId) -> Option<Vec<&Memory>> {
        let all = self.memories(id)?.iter();
        let last = all.clone().filter(|it| it.what.is_reflection()).map(|it| it.id).max();
        let mut fresh: Vec<_> =
            all.filter(|it| Some(it.id) > last && it.what.is_public()).collect();
        fresh.sort_unstable_by_key(|memory| Reverse((memory.importance, memory.id)));
        (weight(fresh.iter()) >= WORTH_REFLECTING).then_some(fresh)
    }

    /// In a model's words. At least one of the memories that it cites must still be fresh.
    pub fn reflect(
        &mut self,
        id: ResidentId,
        words: String,
        cited: &[MemoryId],
    ) -> Result<(), Unheeded> {
        self.living(id.into()).ok_or(Unheeded::Gone)?;
        let fresh = self.unreflected(id).unwrap_or_default().into_iter();
        let cites: Vec<_> =
            fresh.filter(|it| cited.contains(&it.id)).take(MAX_CITATIONS).cloned().collect();
        if cites.is_empty() {
            return Err(Unheeded::Reflected);
        }
        self.keep_reflection(id, Reflection { insight: Insight::Words(words), cites });
        Ok(())
    }

    /// On whatever weighed most. Most of any life is routine, so that counts for less.
    pub(crate) fn reflect_by_rules(&mut self, id: ResidentId) {
        let Some(fresh) = self.unreflected(id) else { return };
        let themes: Vec<_> = fresh.iter().map(|memory| theme(&memory.what)).collect();
        let about = |insight: Insight| {
            let themed = fresh.iter().zip(&themes).filter(move |(_, theme)| **theme == insight);
            themed.map(|(memory, _)| memory)
        };
        let appeal = |insight: &&Insight| match (insight, about((*insight).clone()).count()) {
            (_, 1) => 0,
            (Insight::Progress, _) => 1 + weight(about(Insight::Progress)) / 4,
            _ => weight(about((*insight).clone())),
        };
        let Some(insight) = themes.iter().max_by_key(appeal).cloned() else { return };
        let cites = about(insight.clone()).take(MAX_CITATIONS).map(|it| (*it).clone()).collect();
        self.keep_reflection(id, Reflection { insight, cites });
    }

    fn keep_reflection(&mut self, id: ResidentId, reflection: Reflection) {
        self.keep_newest(id, REFLECTIONS_KEPT - 1, Recollection::is_reflection);
        self.remember(id.into(), Recollection::Reflection(Box::new(reflection)));
    }
}
