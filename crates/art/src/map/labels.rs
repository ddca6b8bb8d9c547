//! Decides where each name is written: clear of every other, and off roads where it can be.
//!
//! The viewer's serif is unknown, so names are measured in a wide one.

use terms::Point;
use world::atlas::{Atlas, Map, Place, PlaceKind, Zone};

use super::{
    space::{Area, Space},
    ways,
};
use crate::lettering::{self, escape};

#[derive(Clone, Copy, Debug)]
struct Hand {
    class: &'static str,
    size: i32,
    spacing: i32,
}

const TOWN: Hand = Hand { class: "town", size: 20, spacing: 0 };
const SITE: Hand = Hand { class: "site", size: 13, spacing: 0 };
const ZONE: Hand = Hand { class: "zone", size: 17, spacing: 3 };
const NOTE: Hand = Hand { class: "note", size: 12, spacing: 0 };
const SEA: Hand = Hand { class: "water", size: 19, spacing: 3 };

#[derive(Clone, Debug)]
pub struct Label {
    lines: Vec<(Hand, String)>,
    half_width: i32,
    half_height: i32,
    /// Kept clear above and below.
    margin: i32,
    centre: Point,
}

impl Label {
    fn new(lines: Vec<(Hand, String)>) -> Self {
        let width = |(hand, text): &(Hand, String)| {
            let characters = text.chars().count() as i32;
            // A script that the embedded fonts lack is taken to be as wide as it is tall.
            lettering::width(text, hand.size).unwrap_or(characters * hand.size)
                + characters * hand.spacing
        };
        let half_width = lines.iter().map(width).max().unwrap_or(0) / 2 + 2;
        let half_height = lines.iter().map(|(hand, _)| hand.size + 2).sum::<i32>() / 2;
        Self { lines, half_width, half_height, margin: 0, centre: Point::default() }
    }

    fn area_at(&self, centre: Point) -> Area {
        let reach = self.half_height + self.margin;
        Area::about(centre, self.half_width, reach, reach)
    }

    pub fn area(&self) -> Area {
        self.area_at(self.centre)
    }

    pub fn draw(&self) -> String {
        let mut top = self.centre.y - self.half_height;
        let line = |(Hand { class, size, spacing }, text): &(Hand, String)| {
            let (x, y) = (self.centre.x, top + size * 7 / 8);
            top += size + 2;
            format!(
                r#"<text class="{class}" x="{x}" y="{y}" font-size="{size}" letter-spacing="{spacing}">{}</text>"#,
                escape(text)
            )
        };
        self.lines.iter().map(line).collect()
    }
}

struct Sheet {
    lines: Space,
    taken: Vec<Area>,
    labels: Vec<Label>,
}

impl Sheet {
    /// Writes `label` at the best of `spots`, each a centre with what it costs to use it.
    fn write(&mut self, label: Label, spots: impl IntoIterator<Item = (Point, u64)>) {
        let best = spots.into_iter().min_by_key(|&(centre, cost)| {
            let area = label.area_at(centre);
            let collisions = self.taken.iter().filter(|taken| taken.overlaps(area)).count();
            (!area.is_inside_frame(), collisions, cost + self.lines.clutter(area))
        });
        if let Some((centre, _)) = best {
            self.taken.push(label.area_at(centre));
            self.labels.push(Label { centre, ..label });
        }
    }

    fn name_place(&mut self, place: &Place, leads_to: Option<&Map>) {
        let hand = if place.kind == PlaceKind::Town { TOWN } else { SITE };
        let mut characters = place.name.chars();
        let initial = characters.next().into_iter().flat_map(char::to_uppercase);
        let mut lines = vec![(hand, initial.chain(characters).collect())];
        lines.extend(leads_to.map(|map| (NOTE, format!("to {}", map.name))));
        let label = Label::new(lines);

        let (drawing, Point { x, y }) = (Area::of_place(place), place.point);
        let (below, above) = (drawing.bottom + label.half_height, drawing.top - label.half_height);
        let (left, right) = (drawing.left - label.half_width, drawing.right + label.half_width);
        let shift = label.half_width * 2 / 3;
        let spots = [
            ([x, below], 0),
            ([right, y - 6], 8),
            ([left, y - 6], 10),
            ([x, above], 12),
            ([x + shift, below], 14),
            ([x - shift, below], 14),
        ];
        self.write(label, spots.map(|(centre, cost)| (centre.into(), cost)));
    }

    fn name_zone(&mut self, map: &Map, zone: &Zone) {
        let mut lines: Vec<_> =
            zone.name.split(' ').map(|word| (ZONE, word.to_uppercase())).collect();
        lines.push((NOTE, format!("levels {}–{}", zone.levels.start(), zone.levels.end())));
        let tight = Label::new(lines);
        let label = Label { half_width: tight.half_width + 6, margin: 9, ..tight };

        let (least, most) = zone.outline.bounds();
        let middle = least.toward(most, 1, 2);
        let is_within = |point: Point| zone.outline.contains(point) && map.is_land(point);
        let spots: Vec<_> = (least.y..most.y)
            .step_by(12)
            .flat_map(|y| (least.x..most.x).step_by(12).map(move |x| Point { x, y }))
            .filter(|&centre| zone.outline.contains(centre))
            .map(|centre| {
                let ends = [-label.half_width, label.half_width];
                let strays = ends.iter().filter(|&dx| !is_within([centre.x + dx, centre.y].into()));
                (centre, centre.distance(middle) / 5 + 80 * strays.count() as u64)
            })
            .collect();
        self.write(label, spots);
    }
}

pub fn arrange(atlas: &Atlas, map: &Map) -> Vec<Label> {
    let drawings = atlas.places_on(map.id).map(Area::of_place).chain(Area::of_ornaments(map));
    let lines = Space::between_lines(atlas, map);
    let mut sheet = Sheet { lines, taken: drawings.collect(), labels: Vec::new() };

    let exits = ways::exits(atlas, map);
    let mut places: Vec<_> = atlas.places_on(map.id).collect();
    places.sort_by_key(|place| place.kind != PlaceKind::Town);
    for place in places {
        let exit = exits.iter().find(|exit| exit.gate.id == place.id);
        sheet.name_place(place, exit.map(|exit| exit.to));
    }
    for zone in atlas.zones_on(map.id) {
        sheet.name_zone(map, zone);
    }
    for sea in &map.seas {
        let nearby = (-8..=8).flat_map(|dx| (-3..=3).map(move |dy| (dx * 10, dy * 10)));
        let spots = nearby.map(|(dx, dy)| Point { x: sea.point.x + dx, y: sea.point.y + dy });
        let label = Label::new(vec![(SEA, sea.name.clone())]);
        sheet.write(label, spots.map(|centre| (centre, centre.distance(sea.point) / 8)));
    }
    sheet.labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_touches_another_name_a_drawing_or_the_frame() {
        let atlas = Atlas::built_in().unwrap();
        for map in atlas.maps() {
            let mut taken: Vec<_> = atlas
                .places_on(map.id)
                .map(Area::of_place)
                .chain(Area::of_ornaments(map))
                .collect();
            for label in arrange(&atlas, map) {
                assert!(label.area().is_inside_frame(), "{label:?}");
                assert!(!taken.iter().any(|area| area.overlaps(label.area())), "{label:?}");
                taken.push(label.area());
            }
        }
    }
}
