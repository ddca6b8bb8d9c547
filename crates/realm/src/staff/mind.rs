//! A resident's last decision and their memories, as staff see them.

use api::{
    Author,
    views::{DecisionView, MemorySource, MemoryView},
};
use chronicle::Names;
use society::{Counsel, Memory, Reason, Recollection, Resident};
use world::atlas::Atlas;

use super::wording;
use crate::public::Projection;

pub fn decision(resident: &Resident, atlas: &Atlas, names: &Projection) -> Option<DecisionView> {
    let decision = resident.decision?;
    let (author, reason, note) = match resident.mind.as_ref().and_then(|mind| mind.last.clone()) {
        _ if decision.reason == Reason::Agent => (Author::Agent, decision.reason.to_string(), None),
        Some(Counsel::Given(advice)) => (Author::Model, advice.reason, Some(advice.model)),
        Some(Counsel::Failed(cause)) => (Author::Rules, decision.reason.to_string(), Some(cause)),
        None => (Author::Rules, decision.reason.to_string(), None),
    };
    Some(DecisionView {
        at: decision.at,
        action: wording::intent(decision.intent, atlas, names),
        reason: Vec::from_iter([reason].into_iter().chain(decision.outcome.reason())).join(" "),
        state: decision.state(),
        author,
        note,
    })
}

pub fn memory(memory: &Memory, atlas: &Atlas, names: &impl Names) -> MemoryView {
    let (source, cited) = match &memory.what {
        Recollection::Operator(_) => (MemorySource::Operator, &[][..]),
        Recollection::Whisper(_) => (MemorySource::Whisper, &[][..]),
        Recollection::Reflection(reflection) => (MemorySource::Reflection, &reflection.cites[..]),
        _ => (MemorySource::Experience, &[][..]),
    };
    MemoryView {
        id: memory.id,
        at: memory.at,
        text: chronicle::recall(memory, atlas, names),
        importance: memory.importance,
        source,
        cites: cited.iter().map(|cited| chronicle::recall(cited, atlas, names)).collect(),
    }
}
