//! Sea, land and fresh water.

use world::atlas::{Atlas, MAP_HEIGHT, MAP_WIDTH, Map, Polygon, Scope, Zone};

use super::{curve, line, regions, scenery, stamp};

/// How far each wave line lies from the coast, outermost first.
const WAVE_LINES: [i32; 4] = [36, 22, 12, 5];

pub fn draw(atlas: &Atlas, map: &Map) -> String {
    let outlines = |shapes: &[Polygon]| shapes.iter().map(closed).collect::<String>();
    let mut svg = format!(
        r##"<defs><path id="land" d="{}"/><clipPath id="ashore"><use href="#land"/></clipPath></defs><rect class="sea" width="{MAP_WIDTH}" height="{MAP_HEIGHT}"/>{}"##,
        outlines(&map.coasts),
        stamp("bearings", map.compass),
    );
    // A wide stroke under a slightly narrower one leaves a thin line that follows the coast.
    for (depth, reach) in WAVE_LINES.into_iter().enumerate() {
        svg += &format!(
            r##"<use href="#land" class="wave{depth}" stroke-width="{}.6"/><use href="#land" class="shoal{depth}" stroke-width="{}"/>"##,
            reach * 2 + 1,
            reach * 2,
        );
    }
    svg += r##"<use href="#land" class="cliff" y="3"/><use href="#land" class="land"/><g clip-path="url(#ashore)">"##;
    svg += &tints(atlas, map);
    for width in [26, 14, 6] {
        svg += &format!(r##"<use href="#land" class="strand" stroke-width="{width}"/>"##);
    }
    svg += r##"</g><use href="#land" class="coast"/>"##;
    svg + &rivers(map) + &format!(r#"<path class="lake" d="{}"/>"#, outlines(&map.lakes))
}

/// Each zone's colour, washed over its neighbours' in widening strokes so that borders are soft.
fn tints(atlas: &Atlas, map: &Map) -> String {
    let zones = || regions(atlas, map);
    let outlines: String = zones()
        .map(|zone| format!(r#"<path id="zone{}" d="{}"/>"#, zone.id, closed(&zone.outline)))
        .collect();
    let coat = |paint: &str| -> String {
        let painted = |zone: &Zone| {
            let (id, class) = (zone.id, scenery::of(zone.terrain).class);
            format!(r##"<use href="#zone{id}" class="on-{class}" {paint}/>"##)
        };
        zones().map(painted).collect()
    };
    let wash = |width| coat(&format!(r#"stroke="currentColor" stroke-width="{width}""#));
    let (washes, borders) = if map.scope == Scope::Country {
        ([46, 32, 20, 9].map(wash).concat(), String::new())
    } else {
        let borders: String =
            zones().map(|zone| format!(r##"<use href="#zone{}"/>"##, zone.id)).collect();
        ([14, 7].map(wash).concat(), format!(r#"<g class="rule" opacity=".55">{borders}</g>"#))
    };
    format!(
        r#"<defs>{outlines}</defs>{}<g stroke-opacity=".2">{washes}</g>{borders}"#,
        coat(r#"fill="currentColor""#),
    )
}

/// Each is drawn several times, wider and from further down, so that it swells to its mouth.
fn rivers(map: &Map) -> String {
    let mut svg = String::new();
    for (class, least_width) in [("bank", 2), ("river", 1)] {
        for quarter in 0..4 {
            let courses: String =
                map.rivers.iter().map(|river| curve(&river[river.len() * quarter / 4..])).collect();
            let width = least_width + quarter;
            svg += &format!(r#"<path class="{class}" stroke-width="{width}" d="{courses}"/>"#);
        }
    }
    svg
}

fn closed(shape: &Polygon) -> String {
    line(shape.corners()) + "z"
}
