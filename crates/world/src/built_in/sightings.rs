//! Tells the society where everyone is, once a round.
//!
//! A body that has not changed is seldom read again: someone standing still is where they were, and
//! a walker's next few positions are worked out at one reading.

use society::{Observation, ROUND, Report};
use terms::{Point, RealmTime, ResidentId};

use super::{Body, BuiltInWorld, body::Phase, slot};

/// Most stretches of road take no more rounds than this.
const ROUNDS_AHEAD: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    seen: Observation,
    /// Where they are in the round of `seen` and in the next few.
    points: [Point; ROUNDS_AHEAD],
    /// They stay at the last of those.
    settles: bool,
}

impl Sighting {
    fn of(body: &Body, now: RealmTime) -> Option<Self> {
        let seen = (body.phase != Phase::Away).then(|| body.observe(now))?;
        if body.pause.is_some() || body.motion.route.len() < 2 {
            return Some(Self { seen, points: [seen.spot.point; ROUNDS_AHEAD], settles: true });
        }
        let points =
            body.motion.positions_at(std::array::from_fn(|round| now + round as u64 * ROUND));
        Some(Self { seen, points, settles: false })
    }

    fn point_at(&self, now: RealmTime) -> Option<Point> {
        let elapsed = now.since(self.seen.at);
        let foreseen =
            self.points.get((elapsed / ROUND) as usize).filter(|_| elapsed.is_multiple_of(ROUND));
        foreseen.or(self.points.last().filter(|_| self.settles)).copied()
    }
}

impl BuiltInWorld {
    /// Sights those who have just changed for the coming round, while their bodies are cached.
    pub(super) fn foresee(&mut self, round: RealmTime) {
        while let Some(id) = self.unsighted.pop() {
            self.sightings[slot(id)] = self.body(id).and_then(|body| Sighting::of(body, round));
        }
    }

    pub(super) fn report_everyone(&mut self, reports: &mut Vec<Report>) {
        let now = self.now;
        self.sightings.resize(self.bodies.len(), None);
        let is_stale = |sighting: &Option<Sighting>| {
            sighting.is_none_or(|sighting| sighting.point_at(now).is_none())
        };
        let numbered = (1..).map(ResidentId).zip(&self.sightings);
        let stale: Vec<_> =
            numbered.filter(|(_, sighting)| is_stale(sighting)).map(|(id, _)| id).collect();
        for batch in stale.chunks(society::PREFETCH_BATCH) {
            self.prefetch_bodies(|| batch.iter().copied());
            for &id in batch {
                self.sightings[slot(id)] = self.body(id).and_then(|body| Sighting::of(body, now));
            }
        }

        let mut online = Vec::with_capacity(self.bodies.len());
        for sighting in self.sightings.iter().flatten() {
            let mut seen = Observation { at: now, ..sighting.seen };
            seen.spot.point = sighting.point_at(now).unwrap_or(seen.spot.point);
            online.push(seen.who);
            reports.push(Report::Observation(seen));
        }
        reports.push(Report::Roster { at: now, online });
    }
}
