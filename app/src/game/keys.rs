//! Choosing which key, click or button does what.

use client::bindings::Command;
use leptos::prelude::*;
use web_sys::PointerEvent;

use super::{Screen, input};
use crate::components::when;

pub fn table(screen: Screen) -> AnyView {
    let slots = screen.hud.read_untracked().slots.clone();
    let slots = slots.into_iter().map(|slot| (Command::Slot(slot.index), slot.name));
    let fixed = Command::FIXED.map(|(command, _, label)| (command, label.to_owned()));
    let rows = slots.chain(fixed).map(|(command, name)| row(screen, command, name));
    view! {
        <p class="hint">
            "A click works on a party frame. These are kept for this class: with your account, or without one in this browser."
        </p>
        <ul class="rows">{rows.collect_view()}</ul>
    }
    .into_any()
}

fn row(screen: Screen, command: Command, name: String) -> AnyView {
    let chords = move || Vec::from_iter(screen.bindings.read().chords(command)).join(", ");
    let takes_clicks = matches!(command, Command::Slot(_));
    let clicked = move |event: PointerEvent| {
        if takes_clicks {
            input::press(screen, &input::clicked(screen, &event));
        }
    };
    let prompt = move || {
        view! {
            <p class="capture" role="status" on:pointerdown=clicked>
                {if takes_clicks { "Press a key or button, or click here." } else { "Press a key or button." }}
            </p>
        }
    };
    view! {
        <li class="stacked binding">
            <b>{name.clone()}</b>
            <span class="hint">{chords}</span>
            <button type="button" class="button small" aria-label=format!("Add to {name}") on:click=move |_| screen.binding.set(Some(command))>
                "Add"
            </button>
            <button type="button" class="button small" aria-label=format!("Clear {name}") on:click=move |_| screen.rebind(|bindings| bindings.clear(command))>
                "Clear"
            </button>
            {when(move || screen.binding.get() == Some(command), prompt)}
        </li>
    }
    .into_any()
}
