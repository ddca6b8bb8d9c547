//! Made-up pasts, for benchmarks. No rule calls it.

use terms::ResidentId;

use crate::{
    MAX_MEMORIES, MAX_RELATIONSHIPS, Part, Recollection, Society, TrustCause, society::slot,
};

impl Society {
    /// Fills every resident's memories and relationships with faint, made-up ones, to measure a
    /// realm at its heaviest.
    pub fn fill_for_benchmark(&mut self) {
        let count = self.residents.len() as u32;
        for id in (1..=count).map(ResidentId) {
            let others = (1..count).map(|step| ResidentId((id.0 - 1 + step) % count + 1).into());
            for other in others {
                let known = &self.relationships[slot(id.0)];
                if known.all().len() >= MAX_RELATIONSHIPS {
                    break;
                } else if known.get(other).is_none() {
                    self.set_trust([id.into(), other], |_| 1, TrustCause::Conversation, None);
                }
            }
            let (zone, memories) = (self.at(id).home, &mut self.memories[slot(id.0)]);
            for _ in memories.len()..MAX_MEMORIES {
                memories.add(self.common.now, 1, Recollection::Discovered { zone });
            }
            self.dirty.mark(Part::Memories(id));
        }
    }
}
