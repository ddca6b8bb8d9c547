//! Decides from when a resident is open to an invitation, to recruitment or to talk.
//!
//! The scheduler asks this of everyone in every round, so the answers are kept in a compact table
//! and worked out again only for a resident who has changed.

use terms::{Activity, RealmTime, ResidentId};

use crate::{Intent, PREFETCH_BATCH, Resident, Society, Status, society::slot};

const NEVER: RealmTime = RealmTime(u64::MAX);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Readiness {
    proposal: RealmTime,
    invitation: RealmTime,
    recruitment: RealmTime,
    talk: RealmTime,
    adventurous: bool,
    chatty: bool,
    /// `None` unless they are active.
    liked_party_size: Option<u8>,
}

/// What a resident would do, or have done to them, in this round.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Openness {
    pub proposes: bool,
    pub seeks_party: bool,
    pub starts_talk: bool,
    pub invitation: bool,
    pub recruitment: bool,
    pub talk: bool,
}

impl Society {
    fn work_out_readiness(&self, resident: &Resident) -> Readiness {
        let when = |possible: bool, at| if possible { at } else { NEVER };
        let next = &resident.inclinations;
        let active = resident.status == Status::Active && resident.pending.is_none();
        let up = resident.decision.is_none_or(|decision| decision.intent != Intent::Sleep);
        let proposal =
            when(active && up && !self.chooses_own_company(resident.id), next.next_proposal);
        // Talk is public, and nobody is to take the rules' words for an agent's.
        let talks = self.capabilities.talk && self.reins(resident.id).is_none();
        Readiness {
            proposal,
            invitation: when(resident.party.is_none(), next.next_party.max(proposal)),
            recruitment: when(resident.guild.is_none(), next.next_guild.max(proposal)),
            talk: when(active && talks, next.next_talk),
            adventurous: self.likes_adventure(resident),
            chatty: self.personality(resident).allows(Activity::Socialize),
            liked_party_size: (resident.status == Status::Active)
                .then(|| 2 + self.personality(resident).traits.sociability / 28),
        }
    }

    /// Brings the table up to date.
    pub(super) fn refresh_readiness(&mut self) {
        self.readiness.resize(self.residents.len(), None);
        let numbered = (1..).map(ResidentId).zip(&self.readiness);
        let stale: Vec<_> =
            numbered.filter(|(_, known)| known.is_none()).map(|(id, _)| id).collect();
        for batch in stale.chunks(PREFETCH_BATCH) {
            self.prefetch_residents(batch.iter().copied());
            for &id in batch {
                self.readiness[slot(id.0)] = Some(self.work_out_readiness(self.at(id)));
            }
        }
    }

    pub(super) fn liked_party_size(&self, id: ResidentId) -> Option<u8> {
        self.readiness[slot(id.0)]?.liked_party_size
    }

    /// Someone who changed since the last refresh is open to nothing.
    pub(super) fn openness(&self, id: ResidentId) -> Openness {
        let now = self.now();
        self.readiness[slot(id.0)].map_or_else(Openness::default, |ready| Openness {
            proposes: ready.proposal <= now,
            seeks_party: ready.invitation <= now && ready.adventurous,
            starts_talk: ready.talk <= now && ready.chatty,
            invitation: ready.invitation <= now,
            recruitment: ready.recruitment <= now,
            talk: ready.talk <= now,
        })
    }
}
