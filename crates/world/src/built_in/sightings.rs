//! Tells the society where everyone is, once a round.
//!
//! A body that has not changed is not read again: someone standing still is where they were, and a
//! walker is found by going on from the corner that they had reached.

use society::{Observation, Report};
use terms::{Motion, Point, RealmTime};

use super::{Body, BuiltInWorld, body::Phase};

#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    seen: Observation,
    /// `None` once they have stopped.
    progress: Option<Progress>,
}

/// The last corner of a route that was passed, and how far along the route it is.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    corner: u32,
    distance: u32,
}

impl Progress {
    /// Agrees with [`Motion::position_at`].
    fn advance(mut self, motion: &Motion, now: RealmTime) -> (Point, Option<Self>) {
        let walked = now.since(motion.started) * u64::from(motion.speed) / RealmTime::MINUTE;
        for leg in motion.route.windows(2).skip(self.corner as usize) {
            let (left, length) = (walked - u64::from(self.distance), leg[0].distance(leg[1]));
            if left < length {
                return (leg[0].toward(leg[1], left, length), Some(self));
            }
            self = Self { corner: self.corner + 1, distance: self.distance + length as u32 };
        }
        (motion.route.last().copied().unwrap_or_default(), None)
    }
}

impl Sighting {
    fn of(body: &Body, now: RealmTime) -> Option<Self> {
        let progress =
            (body.pause.is_none() && body.motion.route.len() > 1).then(Progress::default);
        (body.phase != Phase::Away).then(|| Self { seen: body.observe(now), progress })
    }
}

impl BuiltInWorld {
    pub(super) fn report_everyone(&mut self, reports: &mut Vec<Report>) {
        let now = self.now;
        let mut online = Vec::with_capacity(self.bodies.len());
        self.sightings.resize(self.bodies.len(), None);
        for (sighting, body) in self.sightings.iter_mut().zip(&self.bodies) {
            match sighting {
                None => *sighting = body.as_ref().and_then(|body| Sighting::of(body, now)),
                Some(Sighting { seen, progress }) => {
                    if let Some(so_far) = *progress
                        && let Some(body) = body
                    {
                        (seen.spot.point, *progress) = so_far.advance(&body.motion, now);
                    }
                }
            }
            if let Some(Sighting { seen, .. }) = *sighting {
                online.push(seen.who);
                reports.push(Report::Observation(Observation { at: now, ..seen }));
            }
        }
        reports.push(Report::Roster { at: now, online });
    }
}
