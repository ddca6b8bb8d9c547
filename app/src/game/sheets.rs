//! What lies over a fight.

use client::Device;
use leptos::{html, prelude::*};
use terms::{CombatRole, Keyword};
use wire::{
    fight::Input,
    room::{Farewell, ToRoom},
};

use super::{
    Screen, Sheet, Venue, Workbench,
    frames::Marks,
    keys,
    panels::{Orders, options},
    report, room, screen, stored, storm,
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
            stored::guided(screen.device.get_untracked()).set(true);
            ("How to play", guide(screen), vec![to("Begin", None)])
        }
        Sheet::Menu if screen.class.is_none() => {
            let actions =
                vec![to("Resume", None), action("Report", move || screen.show_report()), leave()];
            (
                "Watching",
                (words("Click a frame to follow that member."), sound(screen)).into_any(),
                actions,
            )
        }
        Sheet::Menu => {
            let goes_on =
                screen.hud.read_untracked().room.as_ref().is_some_and(|room| !room.is_lone);
            let has_affixes =
                screen.venue.read_value().storm().is_some_and(|it| !it.affixes.is_empty());
            let ask_ready = move || {
                screen.show(None);
                room::say(screen, ToRoom::AskReady);
            };
            let actions = [
                Some(to("Resume", None)),
                goes_on.then(|| action("Ready check", ask_ready)),
                Some(to("How to play", Some(Sheet::Guide))),
                Some(to("Abilities", Some(Sheet::Abilities))),
                has_affixes.then(|| to("Affixes", Some(Sheet::Affixes))),
                use_context::<Workbench>().map(|_| to("Edit the stage", Some(Sheet::Stage))),
                Some(to("Controls", Some(Sheet::Controls))),
                Some(action("Report", move || screen.show_report())),
                Some(leave()),
            ];
            let title = if goes_on { "The fight goes on" } else { "Paused" };
            (title, settings(screen), actions.into_iter().flatten().collect())
        }
        Sheet::Affixes => ("Affixes", storm::affixes(screen), vec![back()]),
        Sheet::Stage => ("The stage", storm::workbench(screen), vec![to("Resume", None), leave()]),
        Sheet::Chat => {
            ("Party chat", view! { <room::Chat /> }.into_any(), vec![to("Resume", None)])
        }
        Sheet::Parted(farewell) => {
            let remedy = match farewell {
                Farewell::Reload => Some(action("Reload", || _ = location().reload())),
                Farewell::Replaced => Some(action("Play here instead", move || screen.reconnect())),
                _ => None,
            };
            (
                "You have left the room",
                words(farewell.label()),
                remedy.into_iter().chain([leave()]).collect(),
            )
        }
        Sheet::Controls => {
            let reset = action("Reset all", move || screen.reset_bindings());
            ("Controls", keys::table(screen), vec![back(), reset])
        }
        Sheet::Abilities => {
            ("Abilities", entries::abilities(screen.abilities.get_value()), vec![back()])
        }
        Sheet::Report { is_won: true, report } => {
            ("Victory", report::draw(report, "Your abilities"), vec![again(), leave()])
        }
        Sheet::Report { report, .. } => {
            let again = matches!(*screen.venue.read_value(), Venue::Practice(..)).then(again);
            let actions = [Some(to("Resume", None)), again, Some(leave())];
            (
                "The run so far",
                report::draw(report, "Your abilities"),
                actions.into_iter().flatten().collect(),
            )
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
    let skill = Memo::new(move |_| screen.hud.read().skill);
    let vote = move |index: usize| screen.tell(|game| game.give([Input::Vote(index as u8 + 1)]));
    let chosen =
        Signal::derive(move || usize::from(skill.get().1.unwrap_or(skill.get().0).max(1)) - 1);
    let is_shared = screen.hud.read_untracked().room.as_ref().is_some_and(|room| !room.is_lone);
    let heading = move || match is_shared {
        true => format!(
            "Your vote on the companions' skill. The middle vote holds, and is now {}.",
            skill.get().0
        ),
        false => "Companions' skill".to_owned(),
    };
    let dial = screen.venue.read_value().allows_votes().then(|| {
        view! {
            <p class="minor">{heading}</p>
            {options("Companions' skill", (1..=5).map(|dial: u8| dial.to_string()), chosen, vote)}
        }
    });
    let marks = screen.hud.read_untracked().target.is_some().then(|| {
        view! {
            <p class="minor">"Mark the target"</p>
            <Marks />
        }
    });
    let chat = is_shared.then(|| switch("Chat", screen.hides_chat, &stored::HIDES_CHAT));
    view! {
        <p class="minor">"Orders"</p>
        <Orders />
        {dial}
        {marks}
        {sound(screen)}
        {chat}
    }
    .into_any()
}

fn sound(screen: Screen) -> AnyView {
    switch("Sound", screen.is_muted, &stored::MUTED)
}

fn switch(label: &'static str, is_muted: RwSignal<bool>, kept: &'static stored::Flag) -> AnyView {
    let set = move |index: usize| {
        is_muted.set(index == 1);
        kept.set(index == 1);
    };
    let chosen = Signal::derive(move || usize::from(is_muted.get()));
    view! {
        <p class="minor">{label}</p>
        {options(label, ["On", "Muted"].into_iter().map(str::to_owned), chosen, set)}
    }
    .into_any()
}

/// It tells of the usual bindings, since it is shown before any can have been changed.
fn guide(screen: Screen) -> AnyView {
    let (role, device) = (
        screen.class.map_or(CombatRole::Damage, |class| class.role()),
        screen.device.get_untracked(),
    );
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
            "Z rests between fights. Escape opens the menu.",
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
            "Down rests between fights. Start opens the menu.",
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
