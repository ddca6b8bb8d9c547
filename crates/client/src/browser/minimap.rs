//! The whole floor at a glance, with everyone who can be seen.

use combat::{content::Area, fight::Side};
use web_sys::HtmlCanvasElement;

use super::paint::{GOLD, GREEN, INK, Paint, RED, VIOLET, spot};
use crate::Sight;

const MARGIN: f64 = 4.0;

pub struct Minimap(Paint);

impl Minimap {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        Paint::on(canvas).map(Self)
    }

    pub fn draw(&self, sight: &Sight) {
        let (paint, dungeon, size) = (&self.0, sight.dungeon(), sight.map().size().map(f64::from));
        let side = size[0].max(size[1]) + 2.0 * MARGIN;
        let corner = size.map(|metres| (metres - side) / 2.0);
        paint.look(f64::from(paint.canvas.width()) / side, corner);
        paint.clear_rect(corner[0] - 1.0, corner[1] - 1.0, side + 2.0, side + 2.0);
        let rooms = dungeon.rooms.iter().map(|room| room.area());
        for Area { at, size } in
            rooms.chain(dungeon.corridors.iter().flat_map(|corridor| corridor.legs()))
        {
            paint.block("#39455a", [at[0], at[1], size[0], size[1]].map(f64::from));
        }
        if let Some(portal) = sight.view.progress.portal {
            paint.circle(spot(portal), 5.0).stroked(VIOLET, 1.0, 2.0);
        }
        // The party's members come first, so in reverse they lie on top.
        for figure in sight.view.figures.iter().rev().filter(|figure| figure.health > 0) {
            let (colour, radius) = match figure.side {
                Side::Enemy if sight.is_boss(figure) => (RED, 4.5),
                Side::Enemy => (RED, 1.6),
                Side::Party => (GREEN, 2.2),
            };
            paint.circle(spot(figure.position), radius).filled(colour, 1.0);
        }
        if let Some(me) = sight.me() {
            paint.circle(spot(me.position), 3.4).filled(GOLD, 1.0).stroked(INK, 1.0, 1.0);
        }
    }
}
