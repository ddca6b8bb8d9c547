//! Remembers what may count only once, for as long as it could be offered again.
//!
//! Claims are saved in small append-only pages, so a new one rewrites one page at any population.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use terms::{CharacterId, MapId, QuestId, RealmTime, ResidentId};

use crate::{Dirty, Part};

/// Evidence older than this is not accepted.
pub(crate) const EVIDENCE_AGE: u64 = 10 * RealmTime::MINUTE;
const PAGE_SIZE: usize = 128;

/// Pairs are in order. Stored by position: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Claim {
    Evidence(u64),
    Fight { pair: [CharacterId; 2] },
    Quest { pair: [CharacterId; 2], quest: QuestId, day: u32 },
    Map { member: ResidentId, map: MapId, day: u32 },
}

impl Claim {
    /// Brief claims and day-long ones are shelved apart, so that neither keeps the other's pages.
    fn shelf(self) -> usize {
        usize::from(matches!(self, Self::Quest { .. } | Self::Map { .. }))
    }
}

/// Claims, each with the time until which it holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Page(Vec<(Claim, RealmTime)>);

/// Until when each claim holds. Looked up, never iterated.
#[derive(Debug, Default)]
struct Held {
    /// Ids come nearly in order, so in a tree the next is where the cache already has the last.
    evidence: BTreeMap<u64, RealmTime>,
    others: FxHashMap<Claim, RealmTime>,
}

impl Held {
    fn get(&self, claim: Claim) -> Option<RealmTime> {
        match claim {
            Claim::Evidence(id) => self.evidence.get(&id).copied(),
            other => self.others.get(&other).copied(),
        }
    }

    fn entry(&mut self, claim: Claim) -> &mut RealmTime {
        match claim {
            Claim::Evidence(id) => self.evidence.entry(id).or_default(),
            other => self.others.entry(other).or_default(),
        }
    }

    fn remove(&mut self, claim: Claim) {
        match claim {
            Claim::Evidence(id) => self.evidence.remove(&id),
            other => self.others.remove(&other),
        };
    }
}

#[derive(Debug, Default)]
struct Shelf {
    held: Held,
    /// A page's number is even on the first shelf and odd on the second.
    pages: BTreeMap<u64, Page>,
}

#[derive(Debug, Default)]
pub(crate) struct Ledger([Shelf; 2]);

impl Ledger {
    pub fn restore(mut pages: Vec<(u64, Page)>) -> Self {
        pages.sort_by_key(|(number, _)| *number);
        let mut ledger = Self::default();
        for (number, page) in pages {
            let shelf = &mut ledger.0[number as usize % 2];
            page.0.iter().for_each(|&(claim, until)| *shelf.held.entry(claim) = until);
            shelf.pages.insert(number, page);
        }
        ledger
    }

    /// Grants the claim, unless an earlier one still holds `at` that time.
    pub fn claim(
        &mut self,
        claim: Claim,
        at: RealmTime,
        until: RealmTime,
        dirty: &mut Dirty<Part>,
    ) -> bool {
        let shelf = &mut self.0[claim.shelf()];
        let held_until = shelf.held.entry(claim);
        if at < *held_until {
            return false;
        }
        *held_until = until;
        let number = match shelf.pages.last_key_value() {
            Some((&last, page)) if page.0.len() < PAGE_SIZE => last,
            Some((&last, _)) => last + 2,
            None => claim.shelf() as u64,
        };
        shelf.pages.entry(number).or_default().0.push((claim, until));
        dirty.mark(Part::LedgerPage(number));
        true
    }

    pub fn held_until(&self, claim: Claim) -> Option<RealmTime> {
        self.0[claim.shelf()].held.get(claim)
    }

    /// Drops the pages that no acceptable evidence could still run into.
    pub fn prune(&mut self, now: RealmTime, dirty: &mut Dirty<Part>) {
        for shelf in &mut self.0 {
            while let Some(oldest) = shelf.pages.first_entry()
                && oldest.get().0.iter().rev().all(|&(_, until)| until + EVIDENCE_AGE < now)
            {
                dirty.mark(Part::LedgerPage(*oldest.key()));
                for (claim, until) in oldest.remove().0 {
                    if shelf.held.get(claim) == Some(until) {
                        shelf.held.remove(claim);
                    }
                }
            }
        }
    }

    pub fn page(&self, number: u64) -> Option<&Page> {
        self.0[number as usize % 2].pages.get(&number)
    }

    pub fn page_numbers(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|shelf| shelf.pages.keys().copied())
    }
}
