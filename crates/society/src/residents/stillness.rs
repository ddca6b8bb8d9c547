//! Notices residents who mean to be on the move and are not.
//!
//! It is a hint for whoever runs the realm. It only reads the society, and is never saved.

use terms::{Activity, ProposalState, RealmTime, ResidentId};

use crate::{Intent, Resident, Society, Spot};

const OBSERVED_WITHIN: u64 = 120;
/// Map units.
const SAME_SPOT: u64 = 3;
const STALLED_AFTER: u64 = 10 * RealmTime::MINUTE;

#[derive(Debug, Default)]
pub struct Stillness {
    /// By id less one: where each has been, and since when.
    anchors: Vec<Option<(Spot, RealmTime)>>,
    stalled: Vec<(ResidentId, RealmTime)>,
}

impl Stillness {
    /// Call it after each round of observations, or a walk there and back could go unseen.
    pub fn look(&mut self, society: &Society) {
        let now = society.now();
        self.anchors.resize(society.residents().len(), None);
        self.stalled.clear();
        for (resident, anchor) in society.residents().iter().zip(&mut self.anchors) {
            *anchor = should_be_moving(society, resident).map(|(spot, at)| {
                let stays = |(was, _): &(Spot, _)| {
                    was.map == spot.map && was.point.is_within(SAME_SPOT, spot.point)
                };
                anchor.filter(stays).unwrap_or((spot, at))
            });
            let since =
                anchor.map(|(_, since)| since).filter(|since| now.since(*since) > STALLED_AFTER);
            self.stalled.extend(since.map(|since| (resident.id, since)));
        }
        self.stalled.sort_by_key(|&(_, since)| since);
    }

    /// Each with the time since which they have stood, longest first.
    pub fn stalled(&self) -> &[(ResidentId, RealmTime)] {
        &self.stalled
    }
}

/// Where and when they were last seen, if nothing excuses standing still.
fn should_be_moving(society: &Society, resident: &Resident) -> Option<(Spot, RealmTime)> {
    let seen = society.last_seen(resident.id.into())?;
    let intent = resident.decision.filter(|it| it.state() != ProposalState::Failed)?.intent;
    (society.is_online(seen.who)
        && society.now().since(seen.at) <= OBSERVED_WITHIN
        && !seen.in_combat
        && matches!(intent, Intent::Pursue { activity: Activity::Quest | Activity::Explore, .. }))
    .then_some((seen.spot, seen.at))
}
