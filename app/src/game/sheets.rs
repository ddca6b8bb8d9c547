//! What lies over a paused fight.

use client::Device;
use combat::companion::Skill;
use leptos::{html, prelude::*};
use terms::CombatRole;

use super::{
    Screen, Sheet, keys,
    panels::{Orders, options},
    report, screen, stored,
};
use crate::components::{entries, redraw};

#[component]
pub fn Sheets() -> impl IntoView {
    let screen = screen();
    redraw(move || screen.sheet.get(), move |sheet| sheet.map(|sheet| draw(screen, sheet)))
}

pub fn action(label: &'static str, act: impl Fn() + 'static) -> AnyView {
    view! {
        <button type="button" class="button" on:click=move |_| act()>
            {label}
        </button>
    }
    .into_any()
}

fn draw(screen: Screen, sheet: Sheet) -> AnyView {
    let to = move |label, sheet: Option<Sheet>| action(label, move || screen.show(sheet.clone()));
    let leave = || action("Leave", move || screen.is_playing.set(false));
    let again = || action("Play again", move || screen.start_again());
    let back = || to("Back", Some(Sheet::Menu));
    let words = |words: &'static str| view! { <p>{words}</p> }.into_any();
    let (title, body, actions) = match sheet {
        Sheet::Loading => ("Lighting the lamps…", ().into_any(), vec![leave()]),
        Sheet::Failed => (
            "The dungeon did not load",
            words("Check the connection. If the realm has been updated, reload the page."),
            vec![leave()],
        ),
        Sheet::Guide => {
            stored::GUIDED.set(true);
            ("How to play", guide(screen), vec![to("Begin", None)])
        }
        Sheet::Menu => {
            let actions = vec![
                to("Resume", None),
                to("How to play", Some(Sheet::Guide)),
                to("Abilities", Some(Sheet::Abilities)),
                to("Controls", Some(Sheet::Controls)),
                action("Report", move || screen.show_report()),
                leave(),
            ];
            ("Paused", settings(screen), actions)
        }
        Sheet::Controls => {
            let reset = action("Reset all", move || screen.reset_bindings());
            ("Controls", keys::table(screen), vec![back(), reset])
        }
        Sheet::Abilities => {
            ("Abilities", entries::abilities(screen.abilities.get_value()), vec![back()])
        }
        Sheet::Report { is_won: true, report } => {
            ("Victory", report::draw(report), vec![again(), leave()])
        }
        Sheet::Report { report, .. } => {
            ("The run so far", report::draw(report), vec![to("Resume", None), again(), leave()])
        }
    };
    let bar = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let first = bar.get().and_then(|bar| bar.first_element_child());
        _ = first.map(|first| {
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(first).focus()
        });
    });
    view! {
        <div class="scrim">
            <section class="sheet" aria-label=title>
                <h2>{title}</h2>
                <div class="sheet-body" tabindex="0">
                    {body}
                </div>
                <div class="toolbar" node_ref=bar>
                    {actions}
                </div>
            </section>
        </div>
    }
    .into_any()
}

fn settings(screen: Screen) -> AnyView {
    let set_skill = move |index: usize| {
        if let Ok(skill) = Skill::try_from(index as u8 + 1) {
            screen.skill.set(skill.dial());
            screen.drive(|driver| driver.game.set_skill(skill));
        }
    };
    let set_sound = move |index: usize| {
        screen.is_muted.set(index == 1);
        stored::MUTED.set(index == 1);
    };
    let skill = Signal::derive(move || usize::from(screen.skill.get()) - 1);
    let sound = Signal::derive(move || usize::from(screen.is_muted.get()));
    view! {
        <p class="minor">"Orders"</p>
        <Orders />
        <p class="minor">"Companions' skill"</p>
        {options("Companions' skill", (1..=5).map(|dial: u8| dial.to_string()), skill, set_skill)}
        <p class="minor">"Sound"</p>
        {options("Sound", ["On", "Muted"].into_iter().map(str::to_owned), sound, set_sound)}
    }
    .into_any()
}

/// It tells of the usual bindings, since it is shown before any can have been changed.
fn guide(screen: Screen) -> AnyView {
    let (role, device) = (screen.class.role(), screen.device.get_untracked());
    let task = match role {
        CombatRole::Tank => {
            "You lead. Find the next red dots on the map, strike first, and keep every enemy on you."
        }
        CombatRole::Healer => {
            "Follow the tank, and keep everyone standing. Slow heals cost less mana than quick ones."
        }
        CombatRole::Damage => "Follow the tank, and strike once it has. Interrupt what you can.",
    };
    let (walk, act, heal, pause) = match device {
        Device::Mouse => (
            "W, A, S and D, or the arrows.",
            "The keys on the bar. Click an enemy or press Tab to target it.",
            "Click a frame on the left, or point at it and press a key. A glowing frame has something to dispel.",
            "Z rests between fights. Escape pauses.",
        ),
        Device::Touch => (
            "Drag your left thumb. Hold the phone sideways.",
            "Tap a button. It finds an enemy by itself, and one that is placed on the floor can be dragged.",
            "Tap a frame on the left. Your buttons then go to them too. A glowing frame has something to dispel.",
            "The cup rests between fights.",
        ),
        Device::Pad => (
            "The left stick.",
            "A, B, X and Y, with the triggers for more. RB targets an enemy.",
            "LB chooses a friend. A glowing frame has something to dispel.",
            "Down rests between fights. Start pauses.",
        ),
    };
    let lines = [
        Some(("Your part", task)),
        Some(("Walk", walk)),
        Some(("Act", act)),
        (role == CombatRole::Healer).then_some(("Heal", heal)),
        Some((
            "Beware",
            "Red on the floor is about to hurt. Walking ends a cast, and is still worth it.",
        )),
        Some(("Rest", pause)),
    ];
    let note =
        |(name, text): (&str, &str)| api::views::CodexNote { name: name.into(), text: text.into() };
    entries::notes("guide", lines.into_iter().flatten().map(note).collect())
}
