//! The frame and the cartouche.

use world::atlas::{MAP_HEIGHT, MAP_WIDTH, Map};

use super::stamp;
use crate::lettering::escape;

/// The most characters that the cartouche holds at full size.
const LONGEST_TITLE: usize = 13;

pub fn frame_and_title(map: &Map) -> String {
    let rule = |class: &str, inset: i32| {
        let (width, height) = (MAP_WIDTH - 2 * inset, MAP_HEIGHT - 2 * inset);
        format!(
            r#"<rect class="{class}" x="{inset}" y="{inset}" width="{width}" height="{height}"/>"#
        )
    };
    let frame = [("dusk", 0), ("mount", 0), ("rule", 8), ("scale", 11), ("rule", 14)]
        .map(|(class, inset)| rule(class, inset))
        .concat();
    let (x, y) = (map.cartouche.x, map.cartouche.y);
    let smaller =
        if map.name.chars().count() > LONGEST_TITLE { r#" style="font-size:30px""# } else { "" };
    format!(
        r#"<g class="map">{frame}{}<text class="title" x="{x}" y="{}"{smaller}>{}</text><text class="motto" x="{x}" y="{}">{}</text></g>"#,
        stamp("cartouche", map.cartouche),
        y - 2,
        escape(&map.name),
        y + 31,
        escape(&map.description),
    )
}
