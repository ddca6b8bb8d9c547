//! The picture that other sites show beside a link to the realm or a resident.

mod fitting;

use resvg::{tiny_skia, usvg};
use terms::{Class, Faction, MapId, Point, ResidentId};
use world::atlas::Atlas;

use crate::{
    heraldry::crest,
    lettering::{Fonts, escape},
    map::country,
    palette::{EMBER, GROUND, INK, faction_colour},
};
use fitting::{Block, fit};

pub const PREVIEW_WIDTH: u32 = 1200;
pub const PREVIEW_HEIGHT: u32 = 630;

const MARGIN: i32 = 56;
const COLUMN: i32 = 350;
const CREST_HEIGHT: i32 = 166;
/// More would only hide the map.
const MOST_MARKERS: usize = 400;

/// What a preview shows. Any text will do: it is escaped, and fitted or cut.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Preview {
    pub title: String,
    /// A line break starts a new paragraph. One that the fonts cannot draw is left out.
    pub subtitle: String,
    /// With none, or an unknown one, the ground is plain.
    pub map: Option<MapId>,
    pub markers: Vec<(Point, Faction)>,
    pub crest: Option<(ResidentId, Class, Faction)>,
}

#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    #[error("the preview could not be drawn: {0}")]
    Drawing(#[from] usvg::Error),
    #[error("the preview could not be encoded: {0}")]
    Encoding(String),
}

/// A 1200 by 630 PNG. It is slow enough to keep off an async thread, and to cache.
pub fn preview_png(atlas: &Atlas, preview: &Preview) -> Result<Vec<u8>, PreviewError> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{PREVIEW_WIDTH}" height="{PREVIEW_HEIGHT}"><rect width="100%" height="100%" fill="{GROUND}"/>{}{}</svg>"#,
        backdrop(atlas, preview).unwrap_or_default(),
        caption(preview),
    );
    let resolvers = usvg::Resolvers { font: &Fonts, ..Default::default() };
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers)?;
    let mut canvas =
        tiny_skia::Pixmap::new(PREVIEW_WIDTH, PREVIEW_HEIGHT).expect("the size is not zero");
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas.as_mut());
    canvas.encode_png().map_err(|error| PreviewError::Encoding(error.to_string()))
}

/// The map on the right, fading into the ground behind the caption.
fn backdrop(atlas: &Atlas, preview: &Preview) -> Option<String> {
    let map = atlas.map(preview.map?)?;
    let radius = if preview.markers.len() == 1 { 14 } else { 8 };
    let marker = |&(Point { x, y }, faction): &(Point, Faction)| {
        let dot = format!(r#"<circle cx="{x}" cy="{y}" fill="{}""#, faction_colour(faction));
        let halo = radius * 2;
        format!(
            r#"{dot} r="{halo}" fill-opacity=".22"/>{dot} r="{radius}" stroke="{GROUND}" stroke-width="2.5"/>"#
        )
    };
    let markers: String = preview.markers.iter().take(MOST_MARKERS).map(marker).collect();
    Some(format!(
        r#"<g transform="translate(215) scale(.63)">{}{markers}</g><linearGradient id="fade"><stop offset=".45" stop-color="{GROUND}"/><stop offset=".74" stop-color="{GROUND}" stop-opacity=".66"/><stop offset="1" stop-color="{GROUND}" stop-opacity="0"/></linearGradient><rect width="510" height="100%" fill="url(#fade)"/>"#,
        country(atlas, map),
    ))
}

/// Crest, title, rule and subtitle, centred in the height above the wordmark.
fn caption(preview: &Preview) -> String {
    let (title, subtitle) = if preview.crest.is_some() {
        (fit(&preview.title, &[52, 46, 40], 2, COLUMN), fit(&preview.subtitle, &[23], 4, COLUMN))
    } else {
        let title = fit(&preview.title, &[58, 50, 40], 3, COLUMN);
        (title, fit(&preview.subtitle, &[23], 6, COLUMN))
    };
    let crest_room = preview.crest.map_or(0, |_| CREST_HEIGHT + 12);
    let top = (570 - crest_room - title.height() - 40 - subtitle.height()) / 2;
    let rule = top + crest_room + title.height() + 16;

    let shield = preview.crest.map(|(resident, class, faction)| {
        let (left, scale) = (MARGIN - 8, CREST_HEIGHT as f32 / 72.0);
        let crest = crest(resident, class, faction);
        format!(r#"<g transform="translate({left} {top}) scale({scale})">{crest}</g>"#)
    });
    format!(
        r#"{}{}<rect x="{MARGIN}" y="{rule}" width="72" height="4" rx="2" fill="{EMBER}"/>{}<text x="{MARGIN}" y="584" font-size="19" letter-spacing="6" fill="{EMBER}">EMBERWAKE</text>"#,
        shield.unwrap_or_default(),
        write(&title, top + crest_room, INK),
        write(&subtitle, rule + 24, "#cfc4aa"),
    )
}

fn write(block: &Block, top: i32, colour: &str) -> String {
    let line = |(row, text): (i32, &String)| {
        let (y, size) = (top + row * block.line_height() + block.size, block.size);
        format!(
            r#"<text x="{MARGIN}" y="{y}" font-size="{size}" fill="{colour}">{}</text>"#,
            escape(text)
        )
    };
    (0..).zip(&block.lines).map(line).collect()
}
