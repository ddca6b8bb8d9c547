//! The fight from above, at the device's own resolution.

use std::f64::consts::TAU;

use combat::{
    content::Shape,
    fight::{ActorId, Event, Side},
};
use terms::Point;
use web_sys::HtmlCanvasElement;

use super::{
    Art,
    effects::{Effects, draw_marking},
    figures::Figures,
    floor::Floor,
    paint::{
        INK, PAPER, Paint, RED, Spot, VIOLET, between, distance, metres, outward, school_colour,
        spot,
    },
};
use crate::{Game, markings::markings, pointer::pointer_to};

/// The screen's shorter side shows this many metres, or fewer where figures would be too small.
const METRES_SHOWN: f64 = 38.0;
const LEAST_PIXELS_TO_A_METRE: f64 = 13.0;
/// The camera leans this share of the way to the player's target, and no more metres than this.
const LEAN: f64 = 0.4;
const MOST_LEAN: f64 = 10.0;

pub struct Scene {
    paint: Paint,
    art: Art,
    floor: Option<Floor>,
    figures: Figures,
    effects: Effects,
    /// Device pixels to a metre, and to a pixel of the page.
    scale: f64,
    density: f64,
    camera: Option<Spot>,
    corner: Spot,
    /// Seconds of play. It stands still during a pause.
    clock: f64,
    is_calm: bool,
}

impl Scene {
    /// `is_calm` is for those who ask for reduced motion.
    pub fn new(canvas: HtmlCanvasElement, art: Art, is_calm: bool) -> Option<Self> {
        Some(Self {
            paint: Paint::on(canvas)?,
            art,
            floor: None,
            figures: Figures::default(),
            effects: Effects::default(),
            scale: 1.0,
            density: 1.0,
            camera: None,
            corner: [0.0; 2],
            clock: 0.0,
            is_calm,
        })
    }

    /// In pixels of the page. Call it first, and whenever the canvas's size changes.
    pub fn resize(&mut self, [width, height]: [f64; 2], density: f64) {
        self.paint.canvas.set_width((width * density).round() as u32);
        self.paint.canvas.set_height((height * density).round() as u32);
        let scale = (width.min(height) / METRES_SHOWN).max(LEAST_PIXELS_TO_A_METRE);
        (self.scale, self.density) = ((scale * density).round(), density);
        self.floor = Floor::new(&self.art, self.scale);
        self.figures.forget_sprites();
    }

    fn spot_at(&self, pixel: [f64; 2]) -> Spot {
        [0, 1].map(|axis| self.corner[axis] + pixel[axis] * self.density / self.scale)
    }

    /// The floor under a pixel of the page.
    pub fn point_at(&self, pixel: [f64; 2]) -> Point {
        self.spot_at(pixel).map(|metres| (metres * 100.0) as i32).into()
    }

    pub fn figure_at(&self, game: &Game, pixel: [f64; 2]) -> Option<ActorId> {
        self.figures.under(&game.sight, self.spot_at(pixel))
    }

    /// `seconds` have been played since the last frame, and `events` happened in them.
    pub fn draw(&mut self, game: &Game, events: &[Event], seconds: f64) {
        let sight = &game.sight;
        self.clock += seconds;
        self.figures.follow(game, seconds);
        for event in events {
            self.figures.hear(event, self.clock);
            self.effects.hear(sight, &self.figures, event, self.clock, self.is_calm);
        }
        let canvas = &self.paint.canvas;
        let size = [canvas.width(), canvas.height()].map(|pixels| f64::from(pixels) / self.scale);
        let camera = self.aim_camera(game, seconds);
        self.corner = [0, 1].map(|axis| camera[axis] - size[axis] / 2.0);

        let paint = &self.paint;
        paint.look(self.scale, self.corner);
        if let Some(floor) = &mut self.floor {
            floor.draw(paint, sight.map(), self.corner, size);
        }
        let tick = sight.moment.ahead;
        for marking in markings(sight) {
            draw_marking(paint, &marking, spot(marking.centre), tick);
        }
        if let Some(portal) = sight.view.progress.portal {
            draw_portal(paint, spot(portal), if self.is_calm { 0.0 } else { self.clock });
        }
        draw_reticle(paint, game);
        let shows =
            |at: Spot| (0..2).all(|axis| (at[axis] - camera[axis]).abs() < size[axis] / 2.0 + 8.0);
        self.figures.draw(paint, game, &self.art, self.scale, self.clock, shows);
        self.effects.draw(paint, self.clock, self.is_calm);
        let target = sight.target().filter(|it| it.side == Side::Enemy && it.health > 0);
        if let Some(at) = target.and_then(|foe| self.figures.spot_of(foe.id))
            && let Some((tip, angle)) = pointer_to(at, camera, size)
        {
            draw_pointer(paint, tip, angle);
        }
    }

    fn aim_camera(&mut self, game: &Game, seconds: f64) -> Spot {
        let sight = &game.sight;
        // A watcher follows whomever they have chosen, or else the first who stands.
        let standing =
            || sight.members().find(|member| member.health > 0).or(sight.members().next());
        let followed =
            sight.me().map(|me| me.id).or(game.controls.friend).or(standing().map(|it| it.id));
        let own = followed.and_then(|id| self.figures.spot_of(id)).unwrap_or_default();
        let foe = followed
            .and_then(|id| sight.view.figure(sight.view.figure(id)?.target?))
            .filter(|foe| foe.is_engaged)
            .and_then(|foe| self.figures.spot_of(foe.id));
        let [x, y] =
            foe.map_or(own, |foe| between(own, foe, LEAN.min(MOST_LEAN / distance(own, foe))));
        let wanted = [x, y - 1.0];
        let last = self.camera.filter(|&last| distance(last, wanted) < 30.0).unwrap_or(wanted);
        *self.camera.insert(between(last, wanted, 1.0 - (-seconds * 6.0).exp()))
    }
}

/// A whirl of three arms.
fn draw_portal(paint: &Paint, at: Spot, seconds: f64) {
    paint.circle(at, 3.4).filled(VIOLET, 0.18);
    paint.circle(at, 2.5).filled("#1c1238", 0.9).stroked(VIOLET, 1.0, 0.18);
    for arm in 0..3 {
        let turn = |step: u8| f64::from(arm) * TAU / 3.0 + f64::from(step) * 0.28 - 1.5 * seconds;
        let curl = (0..=12).map(|step| outward(at, turn(step), 0.2 * f64::from(step)));
        paint.path(curl).stroked(PAPER, 0.8, 0.12);
    }
}

fn draw_pointer(paint: &Paint, tip: Spot, angle: f64) {
    let back = |turn: f64, by: f64| outward(tip, angle + turn, -by);
    let outline = [tip, back(0.55, 1.9), back(0.0, 1.2), back(-0.55, 1.9), tip];
    paint.path(outline).filled(RED, 0.95).stroked(INK, 0.9, 0.12);
}

fn draw_reticle(paint: &Paint, game: &Game) {
    let (sight, controls) = (&game.sight, &game.controls);
    let (Some(id), Some(point), Some(me)) = (controls.aiming, controls.pointer, sight.me()) else {
        return;
    };
    let ability = &sight.content.abilities[id];
    let Shape::Ground { radius, .. } = ability.shape else { return };
    let is_good =
        ability.range.spans(me.position, point) && sight.map().is_clear(me.position, point);
    let (at, colour) = (spot(point), if is_good { school_colour(ability.school) } else { RED });
    paint.circle(at, metres(radius)).filled(colour, 0.12).stroked(colour, 0.9, 0.12);
    let arms = if is_good { [[0.7, 0.0], [0.0, 0.7]] } else { [[0.6, 0.6], [0.6, -0.6]] };
    for [x, y] in arms {
        paint.path([[at[0] - x, at[1] - y], [at[0] + x, at[1] + y]]).stroked(PAPER, 0.9, 0.12);
    }
}
