//! Says why those who are online and in no party are not being asked into one.

use std::collections::BTreeMap;

use thiserror::Error;

use super::neighbours::Crowd;
use crate::{Failure, Observation, Resident, Society, party_candidates};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
pub enum Hindrance {
    #[error("Nobody is within 35 yards")]
    Alone,
    #[error("Those nearby are of the other faction")]
    OtherFaction,
    #[error("Those nearby are more than 10 levels away")]
    LevelGap,
    #[error("Those nearby are busy, or have a party")]
    NobodyFree,
    #[error("In a fight")]
    Fighting,
    #[error("Dead, in flight, in an instance or with a player")]
    Occupied,
    #[error("Not seen in the last 90 seconds")]
    Unseen,
    #[error("Asked or was asked lately, and is waiting")]
    Waiting,
    #[error("Cares for neither quests nor exploring")]
    Uninterested,
    #[error("Has company within reach, and may ask next")]
    None,
}

impl Society {
    pub fn hindrances(&self) -> BTreeMap<Hindrance, u32> {
        let fresh = self.presence.fresh_residents(self.now());
        let crowd = Crowd::new(fresh.map(|(id, seen)| (id, *seen)).collect());
        let (mut counts, mut near) = (BTreeMap::new(), Vec::new());
        let is_loose = |it: &&Resident| it.party.is_none() && self.is_online(it.id.into());
        for resident in self.residents.iter().filter(is_loose) {
            let next = &resident.inclinations;
            let hindrance = match self.presence.fresh(resident.id.into(), self.now()) {
                None => Hindrance::Unseen,
                Some(seen) if seen.occupied => Hindrance::Occupied,
                Some(seen) if seen.in_combat => Hindrance::Fighting,
                Some(_) if !self.likes_adventure(resident) => Hindrance::Uninterested,
                Some(_) if next.next_party.max(next.next_proposal) > self.now() => {
                    Hindrance::Waiting
                }
                Some(seen) => self.among_neighbours(seen, &crowd, &mut near),
            };
            *counts.entry(hindrance).or_default() += 1;
        }
        counts
    }

    /// Goes by the neighbour who comes closest to fitting.
    fn among_neighbours(
        &self,
        seen: &Observation,
        crowd: &Crowd,
        near: &mut Vec<usize>,
    ) -> Hindrance {
        crowd.around(seen, 0, near);
        let hindrances = near.iter().map(|&index| {
            let (id, other) = &crowd.everyone()[index];
            match party_candidates(seen, other) {
                Ok(()) if self.at(*id).party.is_none() => Hindrance::None,
                Err(Failure::OtherFaction) => Hindrance::OtherFaction,
                Err(Failure::LevelGap) => Hindrance::LevelGap,
                _ => Hindrance::NobodyFree,
            }
        });
        hindrances.max().unwrap_or(Hindrance::Alone)
    }
}
