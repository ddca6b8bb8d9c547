//! The drawings under `public/`, which docs/playing.md describes. Each is a strip of square cells.

use combat::{
    content::{ContentPack, DungeonId},
    fight::Identity,
};
use terms::{Class, Keyword};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, HtmlImageElement};

use super::paint::Paint;
use crate::drawings::{figure_name, tiles_name};

pub const FIGURE_CELLS: f64 = 4.0;
pub const TILE_CELLS: f64 = 12.0;

/// Everything that a fight may draw, fetched at once so that it needs no network afterwards.
#[derive(Clone)]
pub struct Art {
    classes: Vec<HtmlImageElement>,
    creatures: Vec<HtmlImageElement>,
    tiles: HtmlImageElement,
}

impl Art {
    /// `folder` is the address of `public/`. `None` if any drawing fails to load.
    pub async fn load(folder: &str, content: &ContentPack, dungeon: DungeonId) -> Option<Self> {
        let image = |kind: &str, name: &str| {
            let image = HtmlImageElement::new().ok()?;
            image.set_src(&format!("{folder}/{kind}/{name}.svg"));
            Some(image)
        };
        let creatures = content
            .creatures
            .iter()
            .map(|(id, _)| image("figures", figure_name(content.creatures.id(id))));
        let art = Self {
            classes: Class::ALL
                .iter()
                .map(|class| image("figures", class.key()))
                .collect::<Option<_>>()?,
            creatures: creatures.collect::<Option<_>>()?,
            tiles: image("tiles", tiles_name(content.dungeons.id(dungeon)))?,
        };
        for image in art.classes.iter().chain(&art.creatures).chain([&art.tiles]) {
            JsFuture::from(image.decode()).await.ok()?;
        }
        Some(art)
    }

    pub(super) fn figure(&self, identity: Identity, cell: f64) -> Option<HtmlCanvasElement> {
        let image = match identity {
            Identity::Member(class) => self.classes.get(class as usize),
            Identity::Creature(kind) => self.creatures.get(usize::from(kind.0)),
        };
        pixels(image?, FIGURE_CELLS, cell)
    }

    pub(super) fn tiles(&self, cell: f64) -> Option<HtmlCanvasElement> {
        pixels(&self.tiles, TILE_CELLS, cell)
    }
}

/// Drawing an SVG is slow, so each is drawn once, at the size at which it will be shown.
fn pixels(image: &HtmlImageElement, cells: f64, cell: f64) -> Option<HtmlCanvasElement> {
    let paint = Paint::offscreen(cells * cell, cell)?;
    paint
        .draw_image_with_html_image_element_and_dw_and_dh(image, 0.0, 0.0, cells * cell, cell)
        .ok()?;
    Some(paint.canvas)
}
