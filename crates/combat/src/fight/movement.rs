//! Walking, and being moved. Neither ever ends in a wall or passes through one.

use terms::Point;

use super::{Actor, ActorId, EventKind, Origin, Refusal, Rules};
use crate::{
    Heading, Length, Tick, Ticks,
    content::{Control, Stat},
    map::Map,
    units::percent_of,
};

/// One tick's walk: 7 m a second.
pub(crate) const STRIDE: Length = Length(35);
const PLAN_AHEAD: Ticks = Ticks::seconds(2);
/// How far from its target a charge or a drag ends.
const ARMS_LENGTH: Length = Length(150);

impl Actor {
    pub fn is_walking(&self) -> bool {
        self.hands.heading.is_some() && !self.condition.is_pinned()
    }

    pub(crate) fn stride(&self) -> Length {
        Length(percent_of(STRIDE.0, 100 + self.stats[Stat::Speed]))
    }

    /// The way that its next step goes.
    fn course(&self) -> Option<Heading> {
        let is_afraid = self.condition.is_under(Control::Fear);
        let heading = if is_afraid { Some(self.hands.fleeing) } else { self.hands.heading };
        heading.filter(|_| !self.condition.is_pinned())
    }

    /// Where it will be after the next tick, if nothing changes.
    pub fn next_position(&self, map: &Map) -> Point {
        match self.course().filter(|_| self.is_alive()) {
            Some(heading) => map.slide(self.position, heading.step(self.position, self.stride())),
            None => self.position,
        }
    }

    /// Takes up the moves whose tick has come.
    fn follow_plan(&mut self, now: Tick) {
        let hands = &mut self.hands;
        while let Some(&(_, heading, facing)) = hands.planned.first().filter(|(at, ..)| *at <= now)
        {
            (hands.heading, hands.held_facing) = (heading, facing);
            hands.planned.remove(0);
        }
    }
}

impl Rules<'_> {
    pub fn plan_move(
        &mut self,
        id: ActorId,
        heading: Option<Heading>,
        facing: Option<Heading>,
        at: Tick,
    ) -> Result<(), Refusal> {
        let now = self.now();
        let ahead = at.since(now);
        if ahead > PLAN_AHEAD {
            return Err(Refusal::TooFarAhead);
        }
        // The dead do not walk, so theirs would pile up, and then override this one.
        self[id].follow_plan(now);
        let hands = &mut self[id].hands;
        hands.planned.retain(|&(when, ..)| when < at);
        if ahead > Ticks(1) {
            hands.planned.push((at, heading, facing));
        } else {
            (hands.heading, hands.held_facing) = (heading, facing);
        }
        Ok(())
    }

    pub fn walk(&mut self, id: ActorId) {
        let (now, map, content) = (self.now(), self.map, self.content);
        let actor = &mut self[id];
        actor.follow_plan(now);
        let is_afraid = actor.condition.is_under(Control::Fear);
        // A stop's facing is taken up once, so that it does not undo a later turn.
        let turn = actor.hands.held_facing.take_if(|_| actor.hands.heading.is_none());
        actor.facing = turn.filter(|_| !actor.condition.is_helpless()).unwrap_or(actor.facing);
        let Some(heading) = actor.course() else { return };
        actor.position = map.slide(actor.position, heading.step(actor.position, actor.stride()));
        actor.facing = actor.hands.held_facing.filter(|_| !is_afraid).unwrap_or(heading);
        actor.hands.is_resting = false;
        if actor.cast.is_some_and(|cast| !content.abilities[cast.ability].while_moving) {
            self.end_cast(id, EventKind::CastCancelled);
        }
    }

    /// Sets a creature walking to `goal`, around any walls.
    pub fn steer(&mut self, id: ActorId, goal: Point) {
        let position = self[id].position;
        let stop = self.map.next_stop(position, goal);
        self[id].hands.heading = stop.and_then(|stop| Heading::between(position, stop));
        if let Some(mind) = &mut self[id].mind {
            mind.detour = (stop != Some(goal)).then_some(goal);
        }
    }

    /// Brings `mover` up to `other`.
    pub fn close_in(&mut self, origin: &Origin, mover: ActorId, other: ActorId) {
        let (from, to) = (self[mover].position, self[other].position);
        let gap = ARMS_LENGTH + self[mover].bulk + self[other].bulk;
        if let Some(back) = Heading::between(to, from).filter(|_| !gap.spans(from, to)) {
            self.displace(origin, mover, back.step(to, gap));
        }
    }

    pub fn leap(&mut self, origin: &Origin, id: ActorId, distance: Length) {
        let from = self[id].position;
        let to = match origin.point {
            Some(point) if distance.spans(from, point) => point,
            point => point
                .and_then(|point| Heading::between(from, point))
                .unwrap_or(self[id].facing)
                .step(from, distance),
        };
        self.displace(origin, id, to);
    }

    pub fn knock_back(&mut self, origin: &Origin, id: ActorId, distance: Length) {
        let (source, from) = (&self[origin.source], self[id].position);
        let away = Heading::between(source.position, from).unwrap_or(source.facing);
        self.displace(origin, id, away.step(from, distance));
    }

    fn displace(&mut self, origin: &Origin, id: ActorId, to: Point) {
        let (actor, content) = (&self[id], self.content);
        if id != origin.source && (actor.is_boss() || actor.base[Stat::Speed] <= -100) {
            self.tell_of(EventKind::Immune, origin, id);
            return;
        }
        let from = actor.position;
        let to = self.map.reach(from, to);
        self[id].position = to;
        self.tell_of(EventKind::Displaced, origin, id).raw = from.distance(to) as i32;
        if self[id].cast.is_some_and(|cast| !content.abilities[cast.ability].while_moving) {
            self.end_cast(id, EventKind::CastCancelled);
        }
    }
}
