//! The keyboard, the pointer over the canvas, and the thumb stick.

use client::{
    Device,
    bindings::{self, key_name},
};
use leptos::{ev, html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement, KeyboardEvent, PointerEvent};

use super::{Screen, Sheet, room, screen};

/// Pixels from where the thumb came down to the stick's full reach.
const STICK_REACH: f64 = 44.0;

pub fn listen(screen: Screen) {
    let handles = [
        window_event_listener(ev::keydown, move |event| key_down(screen, &event)),
        window_event_listener(ev::keyup, move |event| release(screen, key_name(&event.code()))),
        window_event_listener(ev::blur, move |_| {
            _ = screen.drive(|driver| driver.game.release_all())
        }),
        // No frames come to a hidden tab, so a companion takes the seat at once.
        window_event_listener(ev::visibilitychange, move |_| {
            _ = document().hidden().then(|| screen.drive(|driver| driver.hang_up()))
        }),
        window_event_listener(ev::resize, move |_| {
            _ = screen.drive(|driver| driver.needs_resize = true)
        }),
        window_event_listener(ev::contextmenu, move |event| {
            if !screen.is_paused() || screen.sheet.get_untracked() == Some(Sheet::Controls) {
                event.prevent_default();
            }
        }),
    ];
    on_cleanup(move || handles.into_iter().for_each(WindowListenerHandle::remove));
}

fn key_down(screen: Screen, event: &KeyboardEvent) {
    if event.meta_key() || ["Shift", "Control", "Alt"].contains(&event.key().as_str()) {
        return;
    }
    let chord = bindings::chord(
        [event.ctrl_key(), event.alt_key(), event.shift_key()],
        key_name(&event.code()),
    );
    let typed_into = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok());
    if let Some(field) = typed_into.filter(|field| field.type_() == "text") {
        if event.key() == "Escape" {
            event.prevent_default();
            _ = field.blur();
        }
    } else if event.key() == "Enter" && !screen.is_paused() && room::begin_chat(screen, event) {
        event.prevent_default();
    } else if event.key() == "Escape" {
        event.prevent_default();
        if !event.repeat() {
            go_back(screen);
        }
    } else if !screen.is_paused() || screen.binding.read_untracked().is_some() {
        // A key that does nothing here is left to the browser.
        if screen.is_paused() || screen.bindings.read_untracked().command(&chord).is_some() {
            event.prevent_default();
        }
        if !event.repeat() {
            screen.note_device(Device::Mouse);
            press(screen, &chord);
        }
    }
}

pub fn press(screen: Screen, chord: &str) {
    if let Some(command) = screen.binding.get_untracked() {
        return screen.rebind(|bindings| bindings.bind(chord, command));
    }
    screen.play(|game| {
        game.bindings.command(chord).into_iter().for_each(|command| game.press(command))
    });
}

/// Whatever else was held with it.
pub fn release(screen: Screen, pressed: &str) {
    screen.play(|game| {
        for (command, ..) in bindings::Command::FIXED {
            if game.bindings.chords(command).any(|chord| chord.rsplit('+').next() == Some(pressed))
            {
                game.release(command);
            }
        }
    });
}

/// Undoes the latest thing that is open, or else opens the menu.
pub fn go_back(screen: Screen) {
    match screen.sheet.get_untracked() {
        _ if screen.binding.read_untracked().is_some() => screen.binding.set(None),
        None if screen.drive(|driver| driver.game.stop_aiming()) == Some(true) => {}
        None | Some(Sheet::Controls | Sheet::Abilities | Sheet::Affixes | Sheet::Stage) => {
            screen.show(Some(Sheet::Menu))
        }
        Some(Sheet::Menu | Sheet::Guide | Sheet::Chat | Sheet::Report { is_won: false, .. }) => {
            screen.show(None)
        }
        Some(Sheet::Loading | Sheet::Failed | Sheet::Parted(_) | Sheet::Report { .. }) => {
            screen.is_playing.set(false)
        }
    }
}

/// Notes which kind of pointer it is, and returns its chord. A tap is a left click.
pub fn clicked(screen: Screen, event: &PointerEvent) -> String {
    screen.note_device(if is_mouse(event) { Device::Mouse } else { Device::Touch });
    bindings::chord(
        [event.ctrl_key(), event.alt_key(), event.shift_key()],
        bindings::click_name(event.button()),
    )
}

pub fn is_mouse(event: &PointerEvent) -> bool {
    event.pointer_type() == "mouse"
}

pub fn pixel(event: &PointerEvent) -> [f64; 2] {
    [event.client_x(), event.client_y()].map(f64::from)
}

/// Follows this pointer even after it has left the element.
pub fn capture(event: &PointerEvent) {
    if let Some(element) = event.target().and_then(|target| target.dyn_into::<Element>().ok()) {
        _ = element.set_pointer_capture(event.pointer_id());
    }
}

#[component]
pub fn Stage(canvas: NodeRef<html::Canvas>) -> impl IntoView {
    let screen = screen();
    let down = move |event: PointerEvent| {
        clicked(screen, &event);
        let under =
            screen.drive(|driver| driver.scene.figure_at(&driver.game, pixel(&event))).flatten();
        screen.play(|game| {
            let is_spent = if event.button() == 0 {
                is_mouse(&event) && game.place()
            } else {
                game.stop_aiming()
            };
            under.filter(|_| !is_spent).into_iter().for_each(|id| game.choose(id));
        });
    };
    let moved = move |event: PointerEvent| {
        screen.drive(|driver| driver.mouse = is_mouse(&event).then(|| pixel(&event)));
    };
    let left = move |_| {
        screen.drive(|driver| {
            driver.mouse = None;
            driver.game.hover(None);
        });
    };
    view! { <canvas node_ref=canvas class="arena" on:pointerdown=down on:pointermove=moved on:pointerleave=left></canvas> }
        .into_any()
}

/// Its centre is wherever the thumb comes down.
#[component]
pub fn Stick() -> impl IntoView {
    let screen = screen();
    let (thumb, push) = (StoredValue::new(None::<(i32, [f64; 2])>), RwSignal::new([0.0; 2]));
    let tilt = move |stick: [f64; 2]| {
        push.set(stick);
        screen.play(|game| game.push_stick(stick));
    };
    let down = move |event: PointerEvent| {
        capture(&event);
        thumb.set_value(Some((event.pointer_id(), pixel(&event))));
    };
    let moved = move |event: PointerEvent| {
        if let Some((_, start)) = thumb.get_value().filter(|&(id, _)| id == event.pointer_id()) {
            let [x, y] = [0, 1].map(|axis| (pixel(&event)[axis] - start[axis]) / STICK_REACH);
            tilt([x, y].map(|part| part / x.hypot(y).max(1.0)));
        }
    };
    let up = move |_| {
        thumb.set_value(None);
        tilt([0.0; 2]);
    };
    let style = move || {
        let [x, y] = push.get().map(|part| (part * STICK_REACH) as i32);
        format!("--east:{x}px;--south:{y}px")
    };
    view! { <div class="stick" style=style on:pointerdown=down on:pointermove=moved on:pointerup=up on:pointercancel=up></div> }
        .into_any()
}
