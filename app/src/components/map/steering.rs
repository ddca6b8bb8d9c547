//! Zooming and panning by wheel, drag, pinch, keyboard and buttons.

use icondata_lu as lu;
use leptos::{html, prelude::*};
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent, WheelEvent};

use super::viewport::{Viewport, WHOLE, share};
use crate::{
    components::{Glyph, Icon},
    live::session,
};

const MIDDLE: i32 = WHOLE / 2;
const KEY_STEP: i32 = WHOLE / 8;
const CLOSER: i32 = 150;
const FARTHER: i32 = 66;
/// A press that moves less than this is a click on whatever is under it.
const DRAG_BEGINS: i32 = 60;

#[derive(Clone, Copy)]
struct Finger {
    id: i32,
    x: i32,
    y: i32,
}

#[derive(Clone, Copy)]
pub struct Steering {
    pub viewport: RwSignal<Viewport>,
    frame: NodeRef<html::Div>,
    fingers: StoredValue<Vec<Finger>>,
}

impl Steering {
    pub fn new(frame: NodeRef<html::Div>) -> Self {
        Self { viewport: RwSignal::default(), frame, fingers: StoredValue::default() }
    }

    pub fn buttons(self) -> AnyView {
        let hydrated = session().hydrated;
        let button = move |label: &'static str, glyph: Glyph, percent: i32| {
            view! {
                <button
                    type="button"
                    aria-label=label
                    title=label
                    hidden=move || !hydrated.get()
                    on:click=move |_| self.steer(|view| view.zoomed(percent, MIDDLE, MIDDLE))
                >
                    <Icon glyph />
                </button>
            }
        };
        view! {
            <div class="zoom">
                {button("Zoom in", lu::LuPlus, CLOSER)} {button("Zoom out", lu::LuMinus, FARTHER)}
                {button("Show the whole map", lu::LuMaximize, 0)}
            </div>
        }
        .into_any()
    }

    /// Brings a place on the map into the frame, for a marker reached by keyboard.
    pub fn reveal(self, x: i32, y: i32) {
        if self.fingers.read_value().is_empty() {
            self.steer(|view| Viewport::centred(view.zoom, x, y));
        }
    }

    fn steer(self, change: impl FnOnce(Viewport) -> Viewport) {
        self.viewport.set(change(self.viewport.get_untracked()));
    }

    fn locate(self, event: &MouseEvent) -> (i32, i32) {
        self.frame.get_untracked().map_or((MIDDLE, MIDDLE), |frame| {
            let bounds = frame.get_bounding_client_rect();
            (
                share(event.client_x() - bounds.left() as i32, bounds.width() as i32),
                share(event.client_y() - bounds.top() as i32, bounds.height() as i32),
            )
        })
    }

    pub fn wheel(self, event: &WheelEvent) {
        let pixels_a_step = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1 } else { 30 };
        let turn = (event.delta_y() as i32).clamp(-120, 120) * pixels_a_step;
        // With the whole map in view, the wheel goes on to scroll the page.
        if turn >= 0 && !self.viewport.get_untracked().is_zoomed() {
            return;
        }
        event.prevent_default();
        let (x, y) = self.locate(event);
        self.steer(|view| view.zoomed(100 - (turn / 6 + turn.signum()).clamp(-25, 20), x, y));
    }

    pub fn key(self, event: &KeyboardEvent) {
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let view = self.viewport.get_untracked();
        self.viewport.set(match event.key().as_str() {
            "+" | "=" => view.zoomed(CLOSER, MIDDLE, MIDDLE),
            "-" => view.zoomed(FARTHER, MIDDLE, MIDDLE),
            "0" => Viewport::default(),
            _ if !view.is_zoomed() => return,
            "ArrowLeft" => view.panned(-KEY_STEP, 0),
            "ArrowRight" => view.panned(KEY_STEP, 0),
            "ArrowUp" => view.panned(0, -KEY_STEP),
            "ArrowDown" => view.panned(0, KEY_STEP),
            _ => return,
        });
        event.prevent_default();
    }

    pub fn press(self, event: &PointerEvent) {
        let (x, y) = self.locate(event);
        if event.button() == 0 {
            self.fingers.write_value().push(Finger { id: event.pointer_id(), x, y });
        }
    }

    pub fn lift(self, event: &PointerEvent) {
        self.fingers.write_value().retain(|finger| finger.id != event.pointer_id());
    }

    pub fn drag(self, event: &PointerEvent) {
        let id = event.pointer_id();
        let mut fingers = self.fingers.write_value();
        let other = fingers.iter().find(|finger| finger.id != id).copied();
        let finger = fingers.iter_mut().find(|finger| finger.id == id);
        let (Some(finger), Some(frame)) = (finger, self.frame.get_untracked()) else { return };
        let (x, y) = self.locate(event);
        let (right, down) = (finger.x - x, finger.y - y);
        if !frame.has_pointer_capture(id) {
            if right.abs() + down.abs() < DRAG_BEGINS {
                return;
            }
            _ = frame.set_pointer_capture(id);
        }
        match other {
            Some(other) => {
                let span = |x: i32, y: i32| ((x - other.x).abs() + (y - other.y).abs()).max(1);
                let percent = (span(x, y) * 100 / span(finger.x, finger.y)).clamp(50, 200);
                // Too small a change would be lost to rounding, so it is left to build up.
                if (percent - 100).abs() < 4 {
                    return;
                }
                self.steer(|view| view.zoomed(percent, (x + other.x) / 2, (y + other.y) / 2));
            }
            None => self.steer(|view| view.panned(right, down)),
        }
        *finger = Finger { id, x, y };
    }
}
