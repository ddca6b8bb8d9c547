//! Shortest routes between places, searched once when the atlas loads.
//!
//! Only each route's first step and length are kept; its points are joined up when asked for.

use std::collections::{BTreeMap, HashMap};

use pathfinding::directed::dijkstra::dijkstra_all;
use terms::{MapId, Point};

use super::{Atlas, Place, PlaceId, Road};

/// One leg for each map that it passes through; never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub legs: Vec<Leg>,
}

/// The part of a route that is on one map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub map: MapId,
    /// A single point when the leg ends where it begins.
    pub points: Vec<Point>,
    /// The places on the way, both ends included.
    pub places: Vec<PlaceId>,
    /// Which of [`Atlas::crossings`] leads on to the next leg. `None` on the last.
    pub crossing: Option<usize>,
}

impl Leg {
    fn starting_at(place: &Place) -> Self {
        Self { map: place.map, points: vec![place.point], places: vec![place.id], crossing: None }
    }
}

/// From one place on a route to the next.
#[derive(Clone, Copy)]
pub struct Hop<'a> {
    pub to: &'a Place,
    /// `None` for a crossing. It may run in either direction.
    pub road: Option<&'a Road>,
}

#[derive(Clone, Copy, Debug)]
enum Way {
    Road(usize),
    Crossing(usize),
}

#[derive(Clone, Copy, Debug)]
struct Step {
    next: PlaceId,
    way: Way,
    /// Of the whole route that begins with this step.
    length: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Routes {
    /// By `(from, to)`; `None` from a place to itself.
    first_steps: HashMap<(PlaceId, PlaceId), Option<Step>>,
}

impl Routes {
    pub(super) fn survey(atlas: &Atlas) -> Self {
        let exits = exits(atlas);
        let exits_of = |place: &PlaceId| exits.get(place).into_iter().flatten();
        let mut first_steps = HashMap::new();
        for to in atlas.places().map(|place| place.id) {
            first_steps.insert((to, to), None);
            // Ways run in both directions, so a parent in the search from `to` is a step towards it.
            let tree = dijkstra_all(&to, |at| exits_of(at).map(|step| (step.next, step.length)));
            for from in atlas.places().map(|place| place.id) {
                let Some(&(next, length)) = tree.get(&from) else { continue };
                let step = exits_of(&from).filter(|s| s.next == next).min_by_key(|s| s.length);
                first_steps.insert((from, to), step.map(|&step| Step { length, ..step }));
            }
        }
        Self { first_steps }
    }

    pub(super) fn distance(&self, from: PlaceId, to: PlaceId) -> Option<u64> {
        Some(self.first_steps.get(&(from, to))?.map_or(0, |step| step.length))
    }

    pub(super) fn first_step<'a>(
        &self,
        atlas: &'a Atlas,
        from: PlaceId,
        to: PlaceId,
    ) -> Option<Hop<'a>> {
        let Step { next, way, .. } = (*self.first_steps.get(&(from, to))?)?;
        let road = match way {
            Way::Road(index) => Some(atlas.roads.get(index)?),
            Way::Crossing(_) => None,
        };
        Some(Hop { to: atlas.place(next)?, road })
    }

    pub(super) fn route(&self, atlas: &Atlas, from: PlaceId, to: PlaceId) -> Option<Route> {
        let mut legs = Vec::new();
        let mut leg = Leg::starting_at(atlas.place(from)?);
        let mut at = from;
        while let Some(Step { next, way, .. }) = *self.first_steps.get(&(at, to))? {
            match way {
                Way::Road(index) => {
                    let road = atlas.roads.get(index)?;
                    if road.from == at {
                        leg.points.extend(road.points.iter().skip(1));
                    } else {
                        leg.points.extend(road.points.iter().rev().skip(1));
                    }
                    leg.places.push(next);
                }
                Way::Crossing(index) => {
                    legs.push(Leg { crossing: Some(index), ..leg });
                    leg = Leg::starting_at(atlas.place(next)?);
                }
            }
            at = next;
        }
        legs.push(leg);
        Some(Route { legs })
    }
}

fn exits(atlas: &Atlas) -> BTreeMap<PlaceId, Vec<Step>> {
    let roads = atlas.roads.iter().enumerate().map(|(index, road)| {
        let length = road.points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        (road.from, road.to, Way::Road(index), length)
    });
    let crossings = atlas.crossings.iter().enumerate().map(|(index, crossing)| {
        (crossing.from, crossing.to, Way::Crossing(index), u64::from(crossing.length))
    });
    let mut exits = BTreeMap::<_, Vec<_>>::new();
    for (one, other, way, length) in roads.chain(crossings) {
        exits.entry(one).or_default().push(Step { next: other, way, length });
        exits.entry(other).or_default().push(Step { next: one, way, length });
    }
    exits
}
