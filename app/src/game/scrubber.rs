//! A replay's controls.

use client::source::{Reel, Source};
use combat::{Tick, Ticks};
use icondata_lu as lu;
use leptos::prelude::*;

use super::{frames::watched, panels::options, report::clock, screen};
use crate::components::{Icon, optional, part, redraw};

const SPEEDS: [u8; 3] = [1, 2, 4];

#[component]
pub fn Scrubber() -> impl IntoView {
    let hud = screen().hud;
    optional(part!(hud.reel), controls)
}

fn controls(reel: Memo<Reel>) -> AnyView {
    let (screen, chosen) = (screen(), RwSignal::new(0));
    let set_speed = move |speed| {
        screen.tell(|game| {
            if speed > 0 && reel.with_untracked(|reel| reel.at == reel.length) {
                game.seek(Tick(0));
            }
            if let Source::Replay(playback) = &mut game.source {
                playback.set_speed(speed);
            }
        });
    };
    let is_playing = Memo::new(move |_| reel.read().speed > 0);
    let toggle = move |_| {
        set_speed(if is_playing.get_untracked() { 0 } else { SPEEDS[chosen.get_untracked()] })
    };
    let choose = move |index| {
        chosen.set(index);
        set_speed(SPEEDS[index]);
    };
    let seek = move |event| {
        let seconds = event_target_value(&event).parse().unwrap_or(0);
        screen.tell(|game| game.seek(Tick(0) + Ticks::seconds(seconds)));
    };
    let time = watched(reel, |reel| {
        format!("{} / {}", clock(Ticks(reel.at.0)), clock(Ticks(reel.length.0)))
    });
    view! {
        <div class="scrubber">
            <button type="button" class="button" aria-label=move || if is_playing.get() { "Pause" } else { "Play" } on:click=toggle>
                {redraw(move || is_playing.get(), |is_playing| view! { <Icon glyph=if is_playing { lu::LuPause } else { lu::LuPlay } /> })}
            </button>
            <input
                type="range"
                min="0"
                max=reel.read_untracked().length.0.div_ceil(Ticks::PER_SECOND).to_string()
                aria-label="Time in the replay"
                aria-valuetext=time
                prop:value=watched(reel, |reel| Ticks(reel.at.0).whole_seconds().to_string())
                on:input=seek
            />
            <span>{time}</span>
            {options("Speed", SPEEDS.iter().map(|speed| format!("{speed}×")), chosen.into(), choose)}
        </div>
    }
    .into_any()
}
