//! A canvas, drawn on in metres. A failed call leaves a frame less drawn, and is no reason to stop.

use std::{f64::consts::TAU, ops::Deref};

use combat::{Heading, Length};
use terms::{Point, School};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

pub const INK: &str = "#10131a";
pub const PAPER: &str = "#ece5d6";
pub const RED: &str = "#ff5a48";
pub const GREEN: &str = "#8fe38a";
pub const VIOLET: &str = "#b795e4";
pub const GOLD: &str = "#f0d878";

/// Metres east and south.
pub type Spot = [f64; 2];

pub fn spot(point: Point) -> Spot {
    [f64::from(point.x) / 100.0, f64::from(point.y) / 100.0]
}

pub fn metres(length: Length) -> f64 {
    f64::from(length.0) / 100.0
}

pub fn angle(heading: Heading) -> f64 {
    f64::from(heading.0) * TAU / 256.0
}

pub fn between(from: Spot, to: Spot, share: f64) -> Spot {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub fn distance(one: Spot, other: Spot) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

pub fn outward([x, y]: Spot, angle: f64, by: f64) -> Spot {
    [x + angle.cos() * by, y + angle.sin() * by]
}

pub fn school_colour(school: School) -> &'static str {
    match school {
        School::Arcane => "#f09bc0",
        School::Fire => "#ff9a45",
        School::Frost => "#9fd4ff",
        School::Holy => "#ffe9a0",
        School::Nature => "#8fdc7f",
        School::Physical => "#e6d8bf",
        School::Shadow => "#b08be0",
    }
}

pub struct Paint {
    pub canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Deref for Paint {
    type Target = CanvasRenderingContext2d;

    fn deref(&self) -> &Self::Target {
        &self.context
    }
}

impl Paint {
    pub fn on(canvas: HtmlCanvasElement) -> Option<Self> {
        Some(Self { context: canvas.get_context("2d").ok()??.unchecked_into(), canvas })
    }

    pub fn offscreen(width: f64, height: f64) -> Option<Self> {
        let element = web_sys::window()?.document()?.create_element("canvas").ok()?;
        let canvas: HtmlCanvasElement = element.unchecked_into();
        canvas.set_width(width as u32);
        canvas.set_height(height as u32);
        Self::on(canvas)
    }

    /// From here on a metre is `scale` pixels, and `corner` is at the top left.
    pub fn look(&self, scale: f64, corner: Spot) {
        let [x, y] = corner.map(|metres| (-metres * scale).round());
        _ = self.set_transform(scale, 0.0, 0.0, scale, x, y);
    }

    /// Both areas are left, top, width and height.
    pub fn copy(&self, from: &HtmlCanvasElement, [x, y, width, height]: [f64; 4], to: [f64; 4]) {
        _ = self.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
            from, x, y, width, height, to[0], to[1], to[2], to[3],
        );
    }

    pub fn block(&self, colour: &str, [x, y, width, height]: [f64; 4]) {
        self.set_fill_style_str(colour);
        self.fill_rect(x, y, width, height);
    }

    pub fn oval(&self, [x, y]: Spot, across: f64, down: f64) -> &Self {
        self.begin_path();
        _ = self.ellipse(x, y, across.max(0.0), down.max(0.0), 0.0, 0.0, TAU);
        self
    }

    pub fn circle(&self, centre: Spot, radius: f64) -> &Self {
        self.oval(centre, radius, radius)
    }

    /// A circle, or with a heading the quarter of it around that.
    pub fn area(&self, [x, y]: Spot, radius: f64, toward: Option<Heading>) -> &Self {
        let Some(middle) = toward.map(angle) else { return self.circle([x, y], radius) };
        self.begin_path();
        self.move_to(x, y);
        _ = self.arc(x, y, radius.max(0.0), middle - TAU / 8.0, middle + TAU / 8.0);
        self.close_path();
        self
    }

    pub fn path(&self, points: impl IntoIterator<Item = Spot>) -> &Self {
        self.begin_path();
        points.into_iter().for_each(|[x, y]| self.line_to(x, y));
        self
    }

    pub fn filled(&self, colour: &str, opacity: f64) -> &Self {
        self.set_global_alpha(opacity.clamp(0.0, 1.0));
        self.set_fill_style_str(colour);
        self.fill();
        self.set_global_alpha(1.0);
        self
    }

    pub fn stroked(&self, colour: &str, opacity: f64, width: f64) -> &Self {
        self.set_global_alpha(opacity.clamp(0.0, 1.0));
        self.set_stroke_style_str(colour);
        self.set_line_width(width);
        self.stroke();
        self.set_global_alpha(1.0);
        self
    }

    /// Centred, outlined, and `size` metres high.
    pub fn words(&self, words: &str, [x, y]: Spot, size: f64, colour: &str, opacity: f64) {
        // Browsers round or refuse tiny fonts, so the text is set large and scaled down.
        const SET_AT: f64 = 32.0;
        self.save();
        _ = self.translate(x, y);
        _ = self.scale(size / SET_AT, size / SET_AT);
        self.set_global_alpha(opacity.clamp(0.0, 1.0));
        self.set_font("700 32px system-ui, sans-serif");
        self.set_text_align("center");
        self.set_line_join("round");
        self.set_line_width(6.0);
        self.set_stroke_style_str(INK);
        self.set_fill_style_str(colour);
        _ = self.stroke_text(words, 0.0, 0.0);
        _ = self.fill_text(words, 0.0, 0.0);
        self.restore();
    }
}
