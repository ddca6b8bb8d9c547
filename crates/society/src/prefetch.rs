//! Reading ahead, which changes no result.
//!
//! A large realm does not fit in the processor's cache. The rules branch on all that they read, so
//! their misses come one after another; in a plain loop the same misses overlap.

use std::hint::black_box;

use terms::{CharacterId, ResidentId};

use crate::{Action, Claim, Deed, Evidence, Report, Society, society::slot};

const CACHE_LINE: usize = 64;

/// Few enough that the first is still cached when the last has been read.
pub const PREFETCH_BATCH: usize = 64;

pub fn prefetch<T>(readings: impl Iterator<Item = T>) {
    readings.for_each(|reading| drop(black_box(reading)));
}

/// Reads one item in each cache line of a list.
pub fn prefetch_lines<T, Reading>(items: &[T], read: impl Fn(&T) -> Reading) {
    let lines = items.chunks((CACHE_LINE / size_of::<T>()).max(1));
    prefetch(lines.map(|line| &line[0]).chain(items.last()).map(read));
}

impl Society {
    /// What hearing these will read: the lists of whoever did or said something.
    pub fn prefetch_reports(&self, reports: &[Report]) {
        // A round's observations come last, and are heard in order.
        let news = || reports.iter().take_while(|report| !matches!(report, Report::Observation(_)));
        let talkers = news().filter_map(|report| {
            let Report::Receipt { proposal, .. } = report else { return None };
            let Action::Talk { speaker, listener, .. } = self.pending.get(proposal)?.action else {
                return None;
            };
            Some([speaker, listener].map(|id| &self.relationships[slot(id.0)]))
        });
        let talkers: Vec<_> = talkers.flatten().collect();
        talkers.iter().for_each(|known| known.prefetch_search());
        talkers.iter().for_each(|known| known.prefetch_eviction());
        for report in news() {
            if let Report::Evidence(evidence) = report {
                self.prefetch_evidence(evidence);
            }
        }
    }

    fn prefetch_evidence(&self, evidence: &Evidence) {
        let doers = || evidence.doers.iter().map(|&(who, _)| who);
        for id in doers().filter_map(CharacterId::resident) {
            self.memories(id).inspect(|memories| memories.prefetch_addition());
            if evidence.doers.len() > 1 {
                self.relationships(id).inspect(|known| known.prefetch_search());
            }
        }
        if let Deed::FinishedQuest(quest) = evidence.deed {
            let day = evidence.at.day() as u32;
            let pairs = doers().flat_map(|one| doers().map(move |other| [one, other]));
            let claims = pairs.filter(|[one, other]| one < other).map(|pair| Claim::Quest {
                pair,
                quest,
                day,
            });
            prefetch(claims.map(|claim| self.ledger.held_until(claim)));
        }
    }

    /// A resident spans several cache lines, so fields from all over it are read.
    pub fn prefetch_residents(&self, ids: impl Iterator<Item = ResidentId>) {
        prefetch(ids.filter_map(|id| self.resident(id)).map(|one| {
            let (inclinations, decided) =
                (&one.inclinations, one.decision.map(|decision| decision.at));
            (
                one.status,
                one.goal.since,
                one.visited.len(),
                inclinations.last_did[0],
                inclinations.next_guild,
                decided,
            )
        }));
    }

    pub(crate) fn prefetch_parties(&self) {
        self.parties().for_each(|party| prefetch_lines(&party.members, |member| member.who));
    }
}
