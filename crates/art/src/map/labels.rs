//! Decides where each name is written: clear of every other, and off roads where it can be.
//!
//! The viewer's serif is unknown, so names are measured in a wide one.

use terms::Point;
use world::atlas::{Atlas, Map, Place, PlaceKind, Scope, Zone};

use super::{
    regions,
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
const CAPITAL: Hand = Hand { size: 16, ..TOWN };
const SMALL_ZONE: Hand = Hand { size: 14, spacing: 1, ..ZONE };

/// With more zones than this on a sheet, their names are small and their levels left out.
const ROOMY: usize = 16;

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
        self.write_one_of(spots.into_iter().map(|(centre, cost)| (&label, centre, cost)));
    }

    fn write_one_of<'a>(&mut self, choices: impl Iterator<Item = (&'a Label, Point, u64)>) {
        let best = choices.min_by_key(|&(label, centre, cost)| {
            let area = label.area_at(centre);
            let collisions = self.taken.iter().filter(|taken| taken.overlaps(area)).count();
            (!area.is_inside_frame(), collisions, cost + self.lines.clutter(area))
        });
        if let Some((label, centre, _)) = best {
            self.taken.push(label.area_at(centre));
            self.labels.push(Label { centre, ..label.clone() });
        }
    }

    fn name_place(&mut self, map: &Map, place: &Place, leads_to: Option<&Map>) {
        let hand = match (place.kind, map.scope) {
            (PlaceKind::Town, Scope::Country) => TOWN,
            (PlaceKind::Town, _) => CAPITAL,
            _ => SITE,
        };
        let mut characters = place.name.chars();
        let initial = characters.next().into_iter().flat_map(char::to_uppercase);
        let mut lines = vec![(hand, initial.chain(characters).collect())];
        lines.extend(leads_to.map(|map| (NOTE, format!("to {}", map.name))));
        let label = Label::new(lines);

        let (drawing, Point { x, y }) = (Area::of_place(map, place), place.point);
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
        lines.push(levels(zone));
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

    /// A continent's zones are tight, so a name takes one line or two, whichever fits better.
    fn name_region(&mut self, map: &Map, zone: &Zone, is_roomy: bool) {
        let name = zone.name.to_uppercase();
        let halves = name.match_indices(' ').map(|(at, _)| [&name[..at], &name[at + 1..]]);
        let evenest = halves.min_by_key(|[first, second]| first.len().abs_diff(second.len()));
        let hand = if is_roomy { ZONE } else { SMALL_ZONE };
        let label = |lines: &[&str]| {
            let lines = lines.iter().map(|&line| (hand, line.to_owned()));
            let tight = Label::new(lines.chain(is_roomy.then(|| levels(zone))).collect());
            Label { half_width: tight.half_width + 3, margin: 1, ..tight }
        };
        let labels = [Some(label(&[&name])), evenest.map(|halves| label(&halves))];

        let (least, most) = zone.outline.bounds();
        let middle = least.toward(most, 1, 2);
        let centres = (least.y..most.y)
            .step_by(6)
            .flat_map(|y| (least.x..most.x).step_by(8).map(move |x| Point { x, y }))
            .filter(|&centre| zone.outline.contains(centre) && map.is_land(centre));
        let choices = centres.flat_map(|centre| {
            labels.iter().flatten().map(move |label| {
                let corners = label.area_at(centre).corners();
                let strays = corners.iter().filter(|&&at| !zone.outline.contains(at));
                (label, centre, centre.distance(middle) + 30 * strays.count() as u64)
            })
        });
        // A small island or headland is named in the water beside it.
        let offshore = labels.iter().flatten().flat_map(|label| {
            let is_too_wide = label.half_width * 2 > most.x - least.x;
            [least.x - label.half_width - 4, most.x + label.half_width + 4]
                .map(|x| (label, Point { x, y: middle.y }, 60))
                .into_iter()
                .filter(move |&(_, centre, _)| {
                    is_too_wide
                        && !label.area_at(centre).corners().iter().any(|&at| map.is_land(at))
                })
        });
        self.write_one_of(choices.chain(offshore));
    }
}

fn levels(zone: &Zone) -> (Hand, String) {
    (NOTE, format!("levels {}–{}", zone.levels.start(), zone.levels.end()))
}

pub fn arrange(atlas: &Atlas, map: &Map) -> Vec<Label> {
    let drawings = atlas
        .places_on(map.id)
        .map(|place| Area::of_place(map, place))
        .chain(Area::of_ornaments(map));
    let lines = Space::between_lines(atlas, map);
    let mut sheet = Sheet { lines, taken: drawings.collect(), labels: Vec::new() };

    let exits = ways::exits(atlas, map);
    let mut places: Vec<_> = atlas.places_on(map.id).collect();
    places.sort_by_key(|place| place.kind != PlaceKind::Town);
    for place in places {
        let exit = exits.iter().find(|exit| exit.gate.id == place.id);
        sheet.name_place(map, place, exit.map(|exit| exit.to));
    }
    let is_roomy = regions(atlas, map).count() <= ROOMY;
    for zone in regions(atlas, map) {
        match map.scope {
            Scope::Country => sheet.name_zone(map, zone),
            Scope::Continent | Scope::Adrift => sheet.name_region(map, zone, is_roomy),
        }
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
        let atlases = [Atlas::built_in().unwrap(), Atlas::azeroth().unwrap()];
        for (atlas, map) in atlases.iter().flat_map(|it| it.maps().map(move |map| (it, map))) {
            let mut taken: Vec<_> = atlas
                .places_on(map.id)
                .map(|place| Area::of_place(map, place))
                .chain(Area::of_ornaments(map))
                .collect();
            for label in arrange(atlas, map) {
                assert!(label.area().is_inside_frame(), "{label:?}");
                assert!(!taken.iter().any(|area| area.overlaps(label.area())), "{label:?}");
                taken.push(label.area());
            }
        }
    }
}
