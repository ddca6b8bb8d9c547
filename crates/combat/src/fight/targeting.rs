//! Whom an ability may be aimed at, and whom it then reaches.

use terms::Point;

use super::{Actor, ActorId, Aim, Refusal, Rules, Side, State};
use crate::{
    Heading, Length,
    content::{Ability, Shape, Targeting},
    map::Map,
};

/// An aim, made definite.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub target: Option<ActorId>,
    pub point: Option<Point>,
}

impl Targeting {
    /// Whether a living `other` is of the side that this is for.
    pub(crate) fn suits(self, user: Side, other: Side) -> bool {
        match self {
            Self::Hostile => user != other,
            Self::Friendly | Self::Oneself | Self::Fallen => user == other,
            Self::Either => true,
        }
    }
}

impl State {
    /// Someone hidden answers just as someone who does not exist.
    pub fn seen_by(&self, side: Side, id: ActorId) -> Result<&Actor, Refusal> {
        self.get(id).filter(|actor| actor.is_seen_by(side)).ok_or(Refusal::WrongTarget)
    }

    pub fn mark(&self, user: &Actor, ability: &Ability, aim: Aim) -> Result<Mark, Refusal> {
        let current = user.target.and_then(|id| self.seen_by(user.side, id).ok());
        let is_ground = matches!(ability.shape, Shape::Ground { .. });
        if !ability.needs_target() {
            let point = match aim {
                Aim::Point(point) => Some(point),
                Aim::Actor(id) if is_ground => Some(self.seen_by(user.side, id)?.position),
                Aim::Current if is_ground => Some(current.unwrap_or(user).position),
                _ => None,
            };
            // Far enough out to give any direction, and near enough not to overflow.
            let bounded = |Point { x, y }| Point {
                x: x.clamp(-100_000, 100_000),
                y: y.clamp(-100_000, 100_000),
            };
            return Ok(Mark { target: None, point: point.map(bounded) });
        }
        let target = match (aim, ability.target) {
            (Aim::Actor(id), _) => self.seen_by(user.side, id)?,
            (Aim::Current, Targeting::Friendly) => {
                current.filter(|other| other.side == user.side).unwrap_or(user)
            }
            (Aim::Current, Targeting::Either) => current.unwrap_or(user),
            (Aim::Current, _) => current.ok_or(Refusal::WrongTarget)?,
            (Aim::Point(_), _) => return Err(Refusal::WrongTarget),
        };
        Ok(Mark { target: Some(target.id), point: None })
    }

    /// What must hold of a mark both when a cast starts and when it ends.
    pub fn check_reach(
        &self,
        map: &Map,
        user: &Actor,
        ability: &Ability,
        mark: Mark,
    ) -> Result<(), Refusal> {
        let (point, bulk) = match (mark.target, mark.point) {
            (Some(id), _) => {
                let target = self.seen_by(user.side, id)?;
                let is_for_the_dead = ability.target == Targeting::Fallen;
                if !ability.target.suits(user.side, target.side)
                    || target.is_evading()
                    || is_for_the_dead && (target.is_alive() || target.mind.is_some())
                {
                    return Err(Refusal::WrongTarget);
                }
                if !is_for_the_dead && !target.is_alive() {
                    return Err(Refusal::DeadTarget);
                }
                (target.position, target.bulk)
            }
            (None, Some(point)) if matches!(ability.shape, Shape::Ground { .. }) => {
                (point, Length(0))
            }
            _ => return Ok(()),
        };
        let spans = |range: Length| (range + user.bulk + bulk).spans(user.position, point);
        if !spans(ability.range) {
            Err(Refusal::Range)
        } else if ability.least_range.0 > 0 && spans(ability.least_range + Length(-1)) {
            Err(Refusal::TooClose)
        } else if !map.is_floor(point) {
            Err(Refusal::NotFloor)
        } else if !map.is_clear(user.position, point) {
            Err(Refusal::Sight)
        } else {
            Ok(())
        }
    }

    /// What need hold only at the start, apart from facing.
    pub fn check_opening(
        &self,
        user: &Actor,
        ability: &Ability,
        mark: Mark,
    ) -> Result<(), Refusal> {
        let Some(target) = mark.target.map(|id| &self[id]) else { return Ok(()) };
        if ability.from_behind && !target.facing.reversed().faces(target.position, user.position) {
            Err(Refusal::NotBehind)
        } else if ability
            .below_health
            .is_some_and(|percent| target.health_percent() > percent.into())
        {
            Err(Refusal::TooHealthy)
        } else if ability.cost.combo && user.combo_on(target.id) == 0 {
            Err(Refusal::Cost)
        } else {
            Ok(())
        }
    }

    pub fn check_facing(&self, user: &Actor, ability: &Ability, mark: Mark) -> Result<(), Refusal> {
        let foe = mark.target.map(|id| &self[id]).filter(|target| target.side != user.side);
        let matters = matches!(ability.shape, Shape::Unit | Shape::Cone | Shape::Chain { .. });
        match foe {
            Some(foe) if matters && !user.facing.faces(user.position, foe.position) => {
                Err(Refusal::Facing)
            }
            _ => Ok(()),
        }
    }
}

impl Rules<'_> {
    /// The living within `radius` of `centre` and in sight of it, hidden or not.
    pub fn around(
        &self,
        user: Side,
        targeting: Targeting,
        centre: Point,
        radius: Length,
    ) -> impl Iterator<Item = &Actor> {
        self.state.actors.iter().filter(move |actor| {
            (radius + actor.bulk).spans(centre, actor.position)
                && actor.is_alive()
                && targeting.suits(user, actor.side)
                && !actor.is_evading()
                && self.map.is_clear(centre, actor.position)
        })
    }

    pub fn in_cone(&self, user: &Actor, ability: &Ability, toward: Heading) -> Vec<ActorId> {
        let near = self.around(user.side, ability.target, user.position, ability.range + user.bulk);
        near.filter(|other| other.id != user.id && toward.cone_holds(user.position, other.position))
            .map(|other| other.id)
            .collect()
    }

    /// Among friends it jumps to the most wounded, and among foes to the nearest.
    pub fn chain(&self, user: Side, first: ActorId, targets: u8, jump: Length) -> Vec<ActorId> {
        let (mut links, is_friendly) = (vec![first], self[first].side == user);
        let targeting = if is_friendly { Targeting::Friendly } else { Targeting::Hostile };
        while let Some(&last) = links.last().filter(|_| links.len() < targets.into()) {
            let from = self[last].position;
            let open = self
                .around(user, targeting, from, jump)
                .filter(|other| other.is_seen_by(user) && !links.contains(&other.id));
            let next = open.min_by_key(|other| {
                (
                    if is_friendly { other.health_percent() } else { 0 },
                    other.position.distance_squared(from),
                )
            });
            let Some(next) = next else { break };
            links.push(next.id);
        }
        links
    }
}
