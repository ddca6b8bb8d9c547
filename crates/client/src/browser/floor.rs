//! Floors, walls, props and their light. None of it moves, so it is painted once, in squares.

use combat::map::Map;
use terms::Point;
use web_sys::HtmlCanvasElement;

use super::{
    Art,
    paint::{Paint, Spot},
};

/// Sides, in metres.
const SQUARE: i32 = 12;
const CELL: i32 = 4;
const PROP: f64 = 3.0;
const WALL_HEIGHT: f64 = 1.5;
const LIGHT_REACH: f64 = 9.0;

/// Cells of a tile sheet.
const WALL_TOP: u32 = 4;
const WALL_FACE: u32 = 5;
const DECALS: u32 = 6;
const LAMP: u32 = 9;

pub struct Floor {
    /// Pixels to a metre, a whole number so that tiles meet without seams.
    scale: f64,
    sheet: HtmlCanvasElement,
    squares: Vec<([i32; 2], HtmlCanvasElement)>,
}

fn is_floor(map: &Map, x: i32, y: i32) -> bool {
    map.is_floor(Point { x: x * 100 + 50, y: y * 100 + 50 })
}

/// Looks random, and is the same for everyone.
fn scatter(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12
}

/// The metres of a square, and of a margin whose props and light may reach into it.
fn metres_of([left, top]: [i32; 2], margin: i32) -> impl Iterator<Item = (i32, i32)> {
    let span = move |start: i32| start - margin..start + SQUARE + margin;
    span(top).flat_map(move |y| span(left).map(move |x| (x, y)))
}

impl Floor {
    pub fn new(art: &Art, scale: f64) -> Option<Self> {
        Some(Self { scale, sheet: art.tiles(scale * f64::from(CELL))?, squares: Vec::new() })
    }

    pub fn draw(&mut self, paint: &Paint, map: &Map, corner: Spot, size: Spot) {
        let [across, down] = [0, 1].map(|axis| {
            let index = |metres: f64| (metres / f64::from(SQUARE)).floor() as i32;
            index(corner[axis])..=index(corner[axis] + size[axis])
        });
        let is_near = |range: &std::ops::RangeInclusive<i32>, index: i32| {
            (range.start() - 1..=range.end() + 1).contains(&index)
        };
        self.squares.retain(|([x, y], _)| is_near(&across, *x) && is_near(&down, *y));
        let (side, pixels) = (f64::from(SQUARE), f64::from(SQUARE) * self.scale);
        for place in down.flat_map(|y| across.clone().map(move |x| [x, y])) {
            if !self.squares.iter().any(|(known, _)| *known == place) {
                let square = self.square(map, place.map(|index| index * SQUARE));
                self.squares.extend(square.map(|square| (place, square)));
            }
            if let Some((_, square)) = self.squares.iter().find(|(known, _)| *known == place) {
                let [x, y] = place.map(|index| f64::from(index) * side);
                paint.copy(square, [0.0, 0.0, pixels, pixels], [x, y, side, side]);
            }
        }
    }

    fn square(&self, map: &Map, corner: [i32; 2]) -> Option<HtmlCanvasElement> {
        let side = f64::from(SQUARE) * self.scale;
        let paint = Paint::offscreen(side, side)?;
        paint.look(self.scale, corner.map(f64::from));
        for (x, y) in metres_of(corner, 0) {
            self.ground(&paint, map, x, y);
        }
        for (x, y) in metres_of(corner, 4) {
            self.dressing(&paint, map, x, y);
        }
        _ = paint.set_global_composite_operation("lighter");
        for (x, y) in metres_of(corner, LIGHT_REACH as i32 + 2) {
            if prop_at(map, x, y) == Some(LAMP) {
                light(&paint, [f64::from(x) + 0.5, f64::from(y) - 1.0]);
            }
        }
        Some(paint.canvas)
    }

    fn ground(&self, paint: &Paint, map: &Map, x: i32, y: i32) {
        let (scale, left, top) = (self.scale, f64::from(x), f64::from(y));
        let variant = (scatter(x.div_euclid(CELL), y.div_euclid(CELL)) % 7).saturating_sub(3);
        let cell = if is_floor(map, x, y) { variant } else { WALL_TOP };
        let [column, row] = [x, y].map(|metre| f64::from(metre.rem_euclid(CELL)));
        let from =
            [(f64::from(cell) * f64::from(CELL) + column) * scale, row * scale, scale, scale];
        paint.copy(&self.sheet, from, [left, top, 1.0, 1.0]);
        if !is_floor(map, x, y) {
            return;
        }
        let edges = [
            (x, y - 1, [left, top, 1.0, 0.7]),
            (x - 1, y, [left, top, 0.35, 1.0]),
            (x + 1, y, [left + 0.65, top, 0.35, 1.0]),
            (x, y + 1, [left, top + 0.75, 1.0, 0.25]),
        ];
        for (.., shade) in edges.into_iter().filter(|&(x, y, _)| !is_floor(map, x, y)) {
            paint.block("rgb(0 0 0 / 35%)", shade);
        }
    }

    fn dressing(&self, paint: &Paint, map: &Map, x: i32, y: i32) {
        let (cell, left, top) = (self.scale * f64::from(CELL), f64::from(x), f64::from(y));
        if !is_floor(map, x, y) && is_floor(map, x, y + 1) {
            let from = f64::from(WALL_FACE) * cell + f64::from(x.rem_euclid(CELL)) * self.scale;
            let to = [left, top + 1.0 - WALL_HEIGHT, 1.0, WALL_HEIGHT];
            paint.copy(&self.sheet, [from, 0.0, self.scale, cell], to);
        }
        let is_open = || {
            [(-2, -2), (2, -2), (-2, 2), (2, 2)]
                .iter()
                .all(|(dx, dy)| is_floor(map, x + dx, y + dy))
        };
        let decal =
            (scatter(x, y).is_multiple_of(70) && is_open()).then(|| DECALS + scatter(y, x) % 3);
        // A prop is drawn from the metre to its east, by when the wall behind it is done.
        let prop = prop_at(map, x - 2, y).map(|prop| (prop, [left - 1.5, top + 0.6 - PROP]));
        for (index, [centre, top]) in
            decal.map(|decal| (decal, [left, top - PROP / 2.0])).into_iter().chain(prop)
        {
            let to = [centre - PROP / 2.0, top, PROP, PROP];
            paint.copy(&self.sheet, [f64::from(index) * cell, 0.0, cell, cell], to);
        }
    }
}

/// Props stand along north walls, where nobody is hidden by them.
fn prop_at(map: &Map, x: i32, y: i32) -> Option<u32> {
    let has_wall = || (-2..=2).all(|dx| is_floor(map, x + dx, y) && !is_floor(map, x + dx, y - 1));
    (x.rem_euclid(5) == 0 && has_wall())
        .then(|| if x.rem_euclid(10) == 0 { LAMP } else { LAMP + 1 + scatter(x, y) % 2 })
}

fn light(paint: &Paint, [x, y]: Spot) {
    let Ok(glow) = paint.create_radial_gradient(x, y, 0.3, x, y, LIGHT_REACH) else { return };
    for (stop, colour) in [
        (0.0, "rgb(255 176 96 / 30%)"),
        (0.35, "rgb(255 160 80 / 10%)"),
        (1.0, "rgb(255 150 70 / 0%)"),
    ] {
        _ = glow.add_color_stop(stop, colour);
    }
    paint.set_fill_style_canvas_gradient(&glow);
    paint.fill_rect(x - LIGHT_REACH, y - LIGHT_REACH, 2.0 * LIGHT_REACH, 2.0 * LIGHT_REACH);
}
