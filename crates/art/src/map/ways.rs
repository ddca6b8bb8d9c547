//! Roads, the bridges that carry them, and the lines that leave the map.

use terms::Point;
use world::atlas::{Atlas, CrossingKind, Map, Place};

use super::{along, curve, line, stamp};

/// This map's end of a crossing.
pub struct Exit<'a> {
    pub gate: &'a Place,
    pub kind: CrossingKind,
    pub to: &'a Map,
    /// From the gate to the edge.
    pub points: Vec<Point>,
}

pub fn exits<'a>(atlas: &'a Atlas, map: &Map) -> Vec<Exit<'a>> {
    let ends = atlas.crossings().iter().flat_map(|crossing| {
        let way_back = crossing.way_in.iter().rev().copied().collect();
        [
            (crossing.kind, crossing.from, crossing.to, crossing.way_out.clone()),
            (crossing.kind, crossing.to, crossing.from, way_back),
        ]
    });
    ends.filter_map(|(kind, near, far, mut points)| {
        let gate = atlas.place(near).filter(|gate| gate.map == map.id)?;
        points.insert(0, gate.point);
        Some(Exit { gate, kind, to: atlas.map(atlas.place(far)?.map)?, points })
    })
    .collect()
}

pub fn roads<'a>(atlas: &'a Atlas, map: &'a Map) -> impl Iterator<Item = &'a [Point]> {
    atlas.roads().iter().filter(|road| road.map == map.id).map(|road| road.points.as_slice())
}

pub fn draw(atlas: &Atlas, map: &Map) -> String {
    let mut tracks: String = roads(atlas, map).map(curve).collect();
    let mut ferries = String::new();
    for exit in exits(atlas, map) {
        match exit.kind {
            CrossingKind::Pass => tracks += &curve(&exit.points),
            CrossingKind::Ferry => {
                ferries += &format!(r#"<path class="ferry" d="{}"/>"#, curve(&exit.points));
                let course: Vec<_> = along(&exit.points, 8).collect();
                ferries.extend(course.get(course.len() / 2).map(|&at| stamp("ship", at)));
            }
        }
    }
    let bridges: String = roads(atlas, map).map(|road| bridges(map, road)).collect();
    format!(
        r#"<path class="roadbed" d="{tracks}"/><path class="road" d="{tracks}"/><path class="parapet" d="{bridges}"/><path class="deck" d="{bridges}"/><g class="places">{ferries}</g>"#
    )
}

/// Path data for the stretches of a road that are over water.
fn bridges(map: &Map, road: &[Point]) -> String {
    let crosses_river = |point: Point| {
        let near = |pair: &&[Point]| pair[0].is_within(pair[0].distance(pair[1]) + 6, point);
        let reaches = map.rivers.iter().flat_map(|river| river.windows(2)).filter(near);
        reaches.flat_map(|reach| along(reach, 2)).any(|water| water.is_within(6, point))
    };
    let steps: Vec<_> =
        along(road, 3).map(|point| (point, !map.is_land(point) || crosses_river(point))).collect();
    let mut spans = String::new();
    for stretch in steps.chunk_by(|a, b| a.1 == b.1) {
        if let [(_, true), .., (last, _)] = *stretch {
            let piers = stretch[..stretch.len() - 1].iter().step_by(8).map(|&(point, _)| point);
            spans += &line(&piers.chain([last]).collect::<Vec<_>>());
        }
    }
    spans
}
