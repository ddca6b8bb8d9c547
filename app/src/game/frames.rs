//! The party's frames and the target's.

use client::{
    browser::mark_glyph,
    hud::{AuraChip, CastBar, UnitFrame},
};
use leptos::prelude::*;
use terms::Keyword;
use web_sys::PointerEvent;
use wire::{fight::Mark, room::Readiness};

use super::{input, screen};
use crate::{
    components::{each, optional, part, when},
    live::session,
};

#[component]
pub fn Party() -> impl IntoView {
    let hud = screen().hud;
    let row = |frame| view! { <li>{unit(frame)}</li> };
    // A friend of another class may take a seat.
    let key = |frame: &UnitFrame| {
        u64::from(frame.id.0) << 8 | frame.class.map_or(0, |class| class as u64)
    };
    view! {
        <ul class="party-frames" aria-label="Party">
            {each(part!(hud.party), key, row)}
        </ul>
    }
    .into_any()
}

#[component]
pub fn Target() -> impl IntoView {
    let (hud, is_seated) = (screen().hud, screen().class.is_some());
    let target = move || Vec::from_iter(hud.read().target.clone());
    let row = |frame: Memo<UnitFrame>| (unit(frame), optional(part!(frame.cast), cast_bar));
    view! {
        <section class="target-frame" aria-label="Target">
            {each(target, |frame| frame.id.0.into(), row)}
            {when(move || is_seated && hud.read().target.is_some(), || view! { <Marks /> })}
        </section>
    }
    .into_any()
}

#[component]
pub fn Marks() -> impl IntoView {
    let screen = screen();
    let button = move |&mark: &Mark| {
        let (glyph, colour) = mark_glyph(mark);
        let is_on = Memo::new(move |_| {
            screen.hud.read().target.as_ref().is_some_and(|it| it.mark == Some(mark))
        });
        view! {
            <button
                type="button"
                class="button small"
                style=format!("color:{colour}")
                aria-label=mark.label()
                aria-pressed=move || is_on.get().to_string()
                on:click=move |_| screen.tell(|game| game.mark_target(mark))
            >
                {glyph}
            </button>
        }
    };
    view! {
        <div class="options marks" role="group" aria-label="Mark the target">
            {Mark::ALL.iter().map(button).collect_view()}
        </div>
    }
    .into_any()
}

/// A memo of one part, so that the page is touched only when that changes.
pub fn watched<T: Send + Sync + 'static>(whole: Memo<T>, part: fn(&T) -> String) -> Memo<String> {
    Memo::new(move |_| whole.with(part))
}

/// Joins the names of the states that hold.
pub fn classes<const N: usize>(base: &str, states: [(bool, &str); N]) -> String {
    let holding = states.into_iter().filter(|&(holds, _)| holds);
    holding.fold(base.to_owned(), |classes, (_, name)| classes + " " + name)
}

fn unit(frame: Memo<UnitFrame>) -> AnyView {
    let screen = screen();
    let UnitFrame { id, class, tint, .. } = frame.get_untracked();
    let down = move |event: PointerEvent| {
        let chord = input::clicked(screen, &event);
        screen.play(|game| {
            if class.is_some() {
                game.click_frame(id, &chord)
            }
        });
    };
    let hover = move |event: PointerEvent, id| {
        screen.drive(|driver| driver.game.hover(Option::filter(id, |_| input::is_mouse(&event))));
    };
    let emblem = class.map(|class| {
        let source = session().art(&format!("emblems/{}", class.key()));
        view! { <img src=source alt=class.label() draggable="false" /> }
    });
    let states = watched(frame, |frame| {
        classes(
            "unit",
            [
                (frame.has_aggro, "hunted"),
                (!frame.is_in_range, "far"),
                (frame.is_chosen, "chosen"),
                (frame.auras.iter().any(|chip| chip.can_dispel), "cursed"),
            ],
        )
    });
    let bars = watched(frame, |frame| {
        let UnitFrame { health, incoming, absorb, mana, .. } = frame;
        format!(
            "--health:{health};--incoming:{incoming};--absorb:{absorb};--mana:{}",
            mana.unwrap_or(0)
        )
    });
    let figure = watched(frame, |frame| match frame.class {
        _ if frame.health == 0 => "Dead".to_owned(),
        None => format!("{}%", frame.health.div_ceil(10)),
        Some(_) if frame.missing > 0 => format!("−{}", frame.missing),
        Some(_) => String::new(),
    });
    let name = watched(frame, |frame| match frame.mark {
        Some(mark) => format!("{} {}", mark_glyph(mark).0, frame.name),
        None => frame.name.clone(),
    });
    let label = watched(frame, |frame| {
        let readiness = frame.readiness.map(|readiness| match readiness {
            Readiness::Asked => "Ready?",
            Readiness::Ready => "Ready",
            Readiness::NotReady => "Not ready",
        });
        let labels = [frame.is_ai.then_some("AI"), frame.is_away.then_some("Away"), readiness];
        Vec::from_iter(labels.into_iter().flatten()).join(" · ")
    });
    let has_label = move || !label.read().is_empty();
    view! {
        <div
            class=states
            style=bars
            title=watched(frame, |frame| format!("{} health when whole", frame.most_health))
            data-tint=tint
            on:pointerdown=down
            on:pointerenter=move |event| hover(event, Some(id))
            on:pointerleave=move |event| hover(event, None)
        >
            <p class="unit-line">
                {emblem} <b>{name}</b> {when(has_label, move || view! { <span class="ai">{label}</span> })}
                <span class="missing">{figure}</span>
            </p>
            <ul class="chips">{each(part!(frame.auras), |chip| chip.id, chip)}</ul>
        </div>
    }
    .into_any()
}

fn chip(chip: Memo<AuraChip>) -> AnyView {
    let AuraChip { name, is_harmful, is_own, can_dispel, .. } = chip.get_untracked();
    let figures = watched(chip, |chip| {
        let stacks = (chip.stacks > 1).then(|| format!("×{} ", chip.stacks));
        stacks.unwrap_or_default()
            + &chip.seconds.map(|seconds| seconds.to_string()).unwrap_or_default()
    });
    view! {
        <li class=classes("chip", [(is_harmful, "harmful"), (is_own, "mine"), (can_dispel, "dispel")])>
            <span>{name}</span>
            <b>{figures}</b>
        </li>
    }
    .into_any()
}

pub fn cast_bar(cast: Memo<CastBar>) -> AnyView {
    let words = watched(cast, |cast| {
        format!("{}{}", cast.name, if cast.can_interrupt { " · interrupt it" } else { "" })
    });
    view! {
        <p
            class="cast-bar"
            data-tint=watched(cast, |cast| cast.tint.to_owned())
            style=watched(cast, |cast| format!("--done:{}", cast.done))
        >
            {words}
        </p>
    }
    .into_any()
}
