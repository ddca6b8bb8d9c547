//! The player's own cast, resources and action bar.

use client::{
    bindings::Command,
    hud::{Gauge, Purpose, Slot},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;
use web_sys::{MouseEvent, PointerEvent};

use super::{
    frames::{cast_bar, classes, watched},
    input, screen,
};
use crate::components::{Glyph, Icon, each, entries, optional, part, redraw};

/// A finger must travel this many pixels before a tap becomes a drag.
const DRAG_FROM: f64 = 14.0;
const PIXELS_TO_A_METRE: f64 = 3.5;

#[component]
pub fn Actions() -> impl IntoView {
    let screen = screen();
    let (hud, tip) = (screen.hud, RwSignal::new(None::<String>));
    let tooltip = move |name: Option<String>| {
        let ability = screen
            .abilities
            .read_value()
            .iter()
            .find(|it| Some(&it.name) == name.as_ref())
            .cloned();
        ability.map(|ability| {
            view! {
                <div class="tooltip" role="tooltip">
                    {entries::abilities(vec![ability])}
                </div>
            }
        })
    };
    let gauges = move || hud.read().gauges.iter().cloned().enumerate().collect();
    let notice = Memo::new(move |_| hud.read().notice);
    view! {
        <div class="own-bars">
            <p class="notice" role="status">
                {move || notice.get()}
            </p>
            {optional(part!(hud.cast), cast_bar)}
            <ul class="gauges">{each(gauges, |&(index, _)| index as u64, gauge)}</ul>
        </div>
        <div class="slots" role="group" aria-label="Abilities">
            {each(part!(hud.slots), |slot| slot.index.into(), move |it| slot(it, tip))}
        </div>
        {redraw(move || tip.get(), tooltip)}
    }
    .into_any()
}

fn gauge(gauge: Memo<(usize, Gauge)>) -> AnyView {
    let done =
        watched(gauge, |(_, gauge)| format!("--done:{}", gauge.held * 1_000 / gauge.size.max(1)));
    view! {
        <li class="cast-bar" data-tint=gauge.read_untracked().1.tint style=done>
            {watched(gauge, |(_, gauge)| format!("{} {}", gauge.name, gauge.held))}
        </li>
    }
    .into_any()
}

fn slot(slot: Memo<Slot>, tip: RwSignal<Option<String>>) -> AnyView {
    let screen = screen();
    let Slot { index, name, school, purpose, is_placed, .. } = slot.get_untracked();
    let press = move || screen.play(|game| game.press(Command::Slot(index)));
    // A finger on an ability that is placed: where it came down, and whether it has been dragged.
    let finger = StoredValue::new(None::<([f64; 2], bool)>);
    let down = move |event: PointerEvent| {
        input::clicked(screen, &event);
        if is_placed && !input::is_mouse(&event) {
            input::capture(&event);
            finger.set_value(Some((input::pixel(&event), false)));
        } else if event.button() == 0 {
            press();
        }
    };
    let moved = move |event: PointerEvent| {
        let Some((start, is_dragged)) = finger.get_value() else { return };
        let [x, y] = [0, 1].map(|axis| input::pixel(&event)[axis] - start[axis]);
        if is_dragged || x.hypot(y) > DRAG_FROM {
            finger.set_value(Some((start, true)));
            screen
                .play(|game| game.drag_aim(index, [x, y].map(|pixels| pixels / PIXELS_TO_A_METRE)));
        }
    };
    let up = move |_| match finger.try_update_value(Option::take).flatten() {
        Some((_, true)) => screen.play(|game| _ = game.place()),
        Some((_, false)) => press(),
        None => {}
    };
    let cancelled = move |_| {
        finger.set_value(None);
        screen.play(|game| _ = game.stop_aiming());
    };
    let states = watched(slot, |slot| {
        classes(
            "slot",
            [(!slot.can_pay, "poor"), (!slot.is_in_range, "far"), (slot.is_aiming, "chosen")],
        )
    });
    let hovered = name.clone();
    view! {
        <button
            type="button"
            tabindex="-1"
            class=states
            data-tint=school.key()
            aria-label=name.clone()
            style=watched(slot, |slot| format!("--waiting:{}%", slot.waiting))
            on:pointerdown=down
            on:pointermove=moved
            on:pointerup=up
            on:pointercancel=cancelled
            on:pointerenter=move |event| tip.set(input::is_mouse(&event).then(|| hovered.clone()))
            on:pointerleave=move |_| tip.set(None)
            // Assistive technology clicks with no pointer.
            on:click=move |event: MouseEvent| if event.detail() == 0 { press() }
        >
            <kbd>{watched(slot, |slot| slot.chord.clone())}</kbd>
            <Icon glyph=glyph(purpose) />
            <span>{name.clone()}</span>
            <b>{watched(slot, |slot| slot.seconds.map(|seconds| seconds.to_string()).unwrap_or_default())}</b>
        </button>
    }
    .into_any()
}

fn glyph(purpose: Purpose) -> Glyph {
    match purpose {
        Purpose::Strike => lu::LuSword,
        Purpose::Sweep => lu::LuCircleDot,
        Purpose::Heal => lu::LuHeart,
        Purpose::HealMany => lu::LuHeartPulse,
        Purpose::Mend => lu::LuSprout,
        Purpose::Guard => lu::LuShield,
        Purpose::Dispel => lu::LuSparkles,
        Purpose::Interrupt => lu::LuHand,
        Purpose::Taunt => lu::LuMegaphone,
        Purpose::Raise => lu::LuSunrise,
        Purpose::Control => lu::LuLink,
        Purpose::Afflict => lu::LuSkull,
        Purpose::Empower => lu::LuChevronsUp,
        Purpose::Restore => lu::LuDroplet,
        Purpose::Summon => lu::LuPawPrint,
        Purpose::Move => lu::LuFootprints,
        Purpose::Hide => lu::LuEyeOff,
    }
}
