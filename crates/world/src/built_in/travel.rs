//! Moves a company along roads and over crossings, one stretch at a time.
//!
//! A stretch ends at the errand's place, at a gate, or at the first place in another zone.

use society::Deed;
use terms::{Motion, Point, ResidentId, ZoneId};

use super::{
    Tick,
    body::{Phase, USUAL_SPEED},
};
use crate::atlas::{Place, PlaceId};

/// How far from the middle of a place people stand, along each axis.
const ELBOW_ROOM: i32 = 12;
/// Room for nearly any stretch, so that its route is allocated once.
const USUAL_CORNERS: usize = 128;

impl Tick<'_> {
    pub(super) fn standing_room(&self, id: ResidentId, place: &Place) -> Point {
        let mut dice = self.dice(b"standing", id);
        let mut near = |at| at + dice.within(-ELBOW_ROOM..=ELBOW_ROOM);
        Point { x: near(place.point.x), y: near(place.point.y) }
    }

    /// Starts the next stretch towards `to`, which is not where they are.
    pub(super) fn travel(&mut self, id: ResidentId, to: PlaceId) {
        let body = self.body(id);
        let mut route = Vec::with_capacity(USUAL_CORNERS);
        route.push(body.spot(self.now).point);
        let mut stop = None;
        for hop in self.atlas.hops(body.place, to) {
            match hop.road {
                None if stop.is_none() => return self.cross(id, hop.to.id, false),
                None => break,
                Some(road) if road.to == hop.to.id => route.extend(road.points.iter().skip(1)),
                Some(road) => route.extend(road.points.iter().rev().skip(1)),
            }
            stop = Some(hop.to);
            if hop.to.zone != body.zone {
                break;
            }
        }
        let Some(stop) = stop else { return self.finish(id) };
        route.pop();
        route.push(self.standing_room(id, stop));
        let motion = Motion { map: stop.map, route, started: self.now, speed: body.speed() };
        self.move_along(id, motion, stop.id, Phase::Walking);
    }

    /// Starts one half of the crossing from the gate where they are to the gate `to`.
    pub(super) fn cross(&mut self, id: ResidentId, to: PlaceId, landing: bool) {
        let from = self.body(id).place;
        let mut crossings = self.atlas.crossings().iter();
        let joins = |ends: (PlaceId, PlaceId)| ends == (from, to) || ends == (to, from);
        let Some(crossing) = crossings.find(|one| joins((one.from, one.to))) else {
            return self.finish(id);
        };
        let forwards = crossing.from == from;
        let mut route =
            if forwards == landing { &crossing.way_in } else { &crossing.way_out }.clone();
        if !forwards {
            route.reverse();
        }
        if !landing {
            route.insert(0, self.body(id).spot(self.now).point);
        }
        let gate = self.place(if landing { to } else { from });
        let mut motion = Motion { map: gate.map, route, started: self.now, speed: 0 };
        let speed =
            2 * motion.length() * u64::from(USUAL_SPEED) / u64::from(crossing.length.max(1));
        motion.speed = (speed as u32).clamp(USUAL_SPEED / 2, 3 * USUAL_SPEED / 2);
        self.move_along(
            id,
            motion,
            gate.id,
            if landing { Phase::Landing } else { Phase::Embarking { to } },
        );
        if landing {
            let company = self.company(id);
            company.iter().for_each(|&member| self.edit(member).zone = gate.zone);
            self.testify(&company, Deed::Crossed { from: self.place(from).map, to: gate.map });
        }
    }

    fn move_along(&mut self, id: ResidentId, motion: Motion, to: PlaceId, phase: Phase) {
        let arrival = motion.arrives_at();
        let body = self.edit(id);
        body.set_motion(motion);
        body.place = to;
        self.begin(id, phase, arrival);
    }

    pub(super) fn arrive(&mut self, id: ResidentId) {
        let place = self.place(self.body(id).place);
        let standing = Motion::still(place.map, self.body(id).spot(self.now).point);
        self.edit(id).set_motion(standing);
        self.note_zone(id, place.zone);
        if place.town().is_some() || !self.ambush(id) {
            self.proceed(id);
        }
    }

    /// Tells of whichever of the company were not in `zone` before.
    pub(super) fn note_zone(&mut self, leader: ResidentId, zone: ZoneId) {
        let mut newcomers = self.company(leader);
        newcomers.retain(|&member| self.body(member).zone != zone);
        if !newcomers.is_empty() {
            newcomers.iter().for_each(|&member| self.edit(member).zone = zone);
            self.testify(&newcomers, Deed::EnteredZone);
        }
    }
}
