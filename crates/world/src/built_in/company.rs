//! Keeps followers with their leader.
//!
//! Only the leader has a timer; whatever the leader begins is copied to the followers. Who is in
//! which party is the society's affair, and is not assumed here.

use society::Failure;
use terms::{Motion, Point, RealmTime, ResidentId};

use super::{
    Tick,
    body::{Phase, Task},
};

/// How far off a leader may be and still be caught up with.
const HAILING_DISTANCE: u64 = 70;
/// Where each follower walks, from the leader.
const FORMATION: [[i32; 2]; 4] = [[-9, 5], [9, 5], [-5, -9], [5, -9]];

/// The corners of a walk that are still to come.
fn ahead(motion: &Motion, now: RealmTime) -> &[Point] {
    let mut walked = now.since(motion.started) * u64::from(motion.speed) / RealmTime::MINUTE;
    let behind = motion.route.windows(2).take_while(|leg| {
        let left = walked.checked_sub(leg[0].distance(leg[1]));
        walked = left.unwrap_or(0);
        left.is_some()
    });
    let next = (behind.count() + 1).min(motion.route.len().saturating_sub(1));
    &motion.route[next..]
}

impl Tick<'_> {
    /// The leader, then the followers.
    pub(super) fn company(&self, leader: ResidentId) -> Vec<ResidentId> {
        [leader].iter().chain(&self.body(leader).followers).copied().collect()
    }

    pub(super) fn follow(&mut self, id: ResidentId, leader: ResidentId) -> Result<(), Failure> {
        let (own, theirs) = (self.body(id), self.present(leader)?);
        if own.leader == Some(leader) {
            return Ok(());
        }
        let (here, there) = (own.observe(self.now), theirs.observe(self.now));
        let bedtime = theirs.errand.is_some_and(|errand| errand.task == Task::Sleep);
        if here.spot.map != there.spot.map
            || !here.spot.point.is_within(HAILING_DISTANCE, there.spot.point)
        {
            return Err(Failure::TooFar);
        } else if id == leader
            || there.occupied
            || own.is_crossing()
            || bedtime
            || theirs.leader.is_some()
        {
            return Err(Failure::Unavailable);
        }
        self.stop_following(id);
        self.dismiss_followers(id);
        let body = self.edit(id);
        (body.leader, body.wakes_at) = (Some(leader), None);
        self.edit(leader).followers.push(id);
        self.keep_up(leader, self.body(leader).followers.len() - 1);
        self.note_zone(leader, self.body(leader).zone);
        Ok(())
    }

    pub(super) fn lead(&mut self, leader: ResidentId) {
        for rank in 0..self.body(leader).followers.len() {
            self.keep_up(leader, rank);
        }
    }

    /// Sends a follower along the rest of the leader's walk, to arrive when the leader does.
    fn keep_up(&mut self, leader: ResidentId, rank: usize) {
        let (now, theirs) = (self.now, self.body(leader));
        let id = theirs.followers[rank];
        let own = self.body(id);
        let [dx, dy] = FORMATION[rank % FORMATION.len()];
        let beside = |point: &Point| Point { x: point.x + dx, y: point.y + dy };
        let start = if own.motion.map == theirs.motion.map {
            own.spot(now).point
        } else {
            beside(&theirs.spot(now).point)
        };
        let mut route: Vec<_> =
            [start].into_iter().chain(ahead(&theirs.motion, now).iter().map(beside)).collect();
        route.dedup();
        let mut motion = Motion { map: theirs.motion.map, route, started: now, speed: own.speed() };
        if let seconds @ 1.. = theirs.motion.arrives_at().since(now) {
            let in_step = (motion.length() * RealmTime::MINUTE).div_ceil(seconds) as u32;
            motion.speed = in_step.clamp(1, 3 * theirs.motion.speed.max(1) / 2);
        }
        let (place, errand, phase) = (theirs.place, theirs.errand, theirs.phase);
        let body = self.edit(id);
        body.set_motion(motion);
        (body.place, body.errand, body.phase) = (place, errand, phase);
    }

    /// They finish the stretch that they are on, and then think again.
    pub(super) fn stop_following(&mut self, id: ResidentId) {
        let Some(leader) = self.body(id).leader else { return };
        self.edit(leader).followers.retain(|&follower| follower != id);
        let body = self.edit(id);
        (body.leader, body.errand) = (None, None);
        if body.phase != Phase::Walking && !body.is_crossing() {
            body.phase = Phase::Idle;
        }
        let arrival = body.motion.arrives_at();
        self.set_timer(id, arrival);
    }

    pub(super) fn dismiss_followers(&mut self, leader: ResidentId) {
        while let Some(&follower) = self.body(leader).followers.last() {
            self.stop_following(follower);
        }
    }
}
