//! Draws a map as a chronicler would, in layers from the sea up to the lettering.
//!
//! Markers are laid over it by others, so it stays quiet. It uses no filter, since filters are slow
//! when zoomed, and takes every colour from `style.css`.

mod ground;
mod labels;
mod ornaments;
mod scale;
mod scenery;
mod space;
mod ways;

use terms::{MapId, Point};
use world::atlas::{Atlas, Landmark, MAP_HEIGHT, MAP_WIDTH, Map, Place, PlaceKind, Scope, Zone};

use crate::lettering::escape;
use scale::Scale;
use space::Space;

/// A standalone SVG in map units, dark unless the viewer prefers light. `None` for an unknown map.
pub fn map_svg(atlas: &Atlas, id: MapId) -> Option<String> {
    let map = atlas.map(id)?;
    // The inner viewport crops land that runs off the sheet, whatever shape of box shows it.
    Some(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{MAP_WIDTH}" height="{MAP_HEIGHT}" viewBox="0 0 {MAP_WIDTH} {MAP_HEIGHT}" role="img"><title>{}</title><svg width="{MAP_WIDTH}" height="{MAP_HEIGHT}">{}{}</svg></svg>"#,
        escape(&map.name),
        country(atlas, map),
        ornaments::frame_and_title(map),
    ))
}

/// The map without its frame and title.
pub(crate) fn country(atlas: &Atlas, map: &Map) -> String {
    let labels = labels::arrange(atlas, map);
    let mut space = Space::around(atlas, map, &labels);
    let places =
        Scale::on(map).stamps(atlas.places_on(map.id).map(|place| (place.point, symbol(place))));
    format!(
        r#"<style>{}</style>{}<g class="map">{}{}{}<g class="places">{places}</g>{}{}</g>"#,
        include_str!("style.css"),
        include_str!("symbols.svg"),
        ground::draw(atlas, map),
        ways::draw(atlas, map),
        scenery::draw(atlas, map, &mut space),
        stamp("compass", map.compass),
        labels.iter().map(labels::Label::draw).collect::<String>(),
    )
}

/// The zones that are drawn as ground. A continent's capitals are drawn as towns instead.
fn regions<'a>(atlas: &'a Atlas, map: &'a Map) -> impl Iterator<Item = &'a Zone> + Clone {
    let is_region = |zone: &&Zone| map.scope == Scope::Country || atlas.town(zone.town).is_none();
    atlas.zones_on(map.id).filter(is_region)
}

fn symbol(place: &Place) -> &'static str {
    let (PlaceKind::Site(landmark) | PlaceKind::Gate(landmark)) = place.kind else {
        return ["walled-town", "village", "spired-town"][usize::from(place.id.0) % 3];
    };
    match landmark {
        Landmark::Barrow => "barrow",
        Landmark::Camp => "camp",
        Landmark::Cave => "cave",
        Landmark::Harbour => "harbour",
        Landmark::Lighthouse => "lighthouse",
        Landmark::Mill => "mill",
        Landmark::Mine => "mine",
        Landmark::Pass => "pass",
        Landmark::Ruin => "ruin",
        Landmark::Shrine => "shrine",
        Landmark::Stones => "stones",
        Landmark::Tower => "tower",
        Landmark::Tree => "great-tree",
        Landmark::Well => "well",
        Landmark::Wreck => "wreck",
    }
}

/// A drawing from `symbols.svg`, standing on `at`.
fn stamp(symbol: &str, at: Point) -> String {
    format!(r##"<use href="#{symbol}" x="{}" y="{}"/>"##, at.x, at.y)
}

/// Path data through `points`.
fn line(points: &[Point]) -> String {
    let Some(first) = points.first() else { return String::new() };
    let steps: Vec<_> =
        points.windows(2).map(|p| format!("{} {}", p[1].x - p[0].x, p[1].y - p[0].y)).collect();
    let to_rest = if steps.is_empty() { "" } else { "l" };
    format!("M{} {}{to_rest}{}", first.x, first.y, steps.join(" ").replace(" -", "-"))
}

/// Path data that starts and ends with `points`, and rounds the corners between.
fn curve(points: &[Point]) -> String {
    let [first, .., last] = points else { return String::new() };
    let bends = points[1..].windows(2).map(|pair| {
        let middle = pair[0].toward(pair[1], 1, 2);
        format!("Q{} {} {} {}", pair[0].x, pair[0].y, middle.x, middle.y)
    });
    format!("M{} {}{}L{} {}", first.x, first.y, bends.collect::<String>(), last.x, last.y)
}

/// Points along a line, no more than `gap` apart.
fn along(points: &[Point], gap: u64) -> impl Iterator<Item = Point> {
    points.windows(2).flat_map(move |pair| {
        let steps = pair[0].distance(pair[1]) / gap + 1;
        (0..=steps).map(move |step| pair[0].toward(pair[1], step, steps))
    })
}
