//! Reading ahead, which changes no result.
//!
//! A large realm does not fit in the processor's cache. The rules branch on all that they read, so
//! their misses come one after another; in a plain loop the same misses overlap.

use std::hint::black_box;

use terms::ResidentId;

use crate::Society;

/// Few enough that the first is still cached when the last has been read.
pub const PREFETCH_BATCH: usize = 64;

pub fn prefetch<T>(readings: impl Iterator<Item = T>) {
    readings.for_each(|reading| drop(black_box(reading)));
}

impl Society {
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
        let ends = |party: &crate::Party| {
            [party.members.first(), party.members.last()]
                .map(|member| member.map(|member| member.who))
        };
        prefetch(self.parties().map(ends));
        prefetch(
            self.parties()
                .filter_map(|party| self.resident(party.leader().resident()?))
                .map(|leader| (leader.status, leader.recipe)),
        );
    }
}
