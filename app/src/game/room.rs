//! The panels that only a room has: how the connection stands, chat and ready checks.

use client::source::{ChatLine, RoomStatus};
use icondata_lu as lu;
use leptos::{ev::SubmitEvent, html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};
use wire::room::{CHAT_CHARACTERS, Standing, ToRoom};

use super::{Screen, Sheet, frames::watched, screen, sheets::action};
use crate::components::{Icon, count, each, optional, part, when};

pub fn say(screen: Screen, frame: ToRoom<'_>) {
    screen.tell(|game| game.source.as_room_mut().into_iter().for_each(|room| room.say(&frame)));
}

/// For Enter. Returns whether there is a chat, and the key was not meant for a button.
pub fn begin_chat(screen: Screen, key: &KeyboardEvent) -> bool {
    let is_for_button = key.target().is_some_and(|it| it.has_type::<web_sys::HtmlButtonElement>());
    let field = document().query_selector(".hud .chat input").ok().flatten();
    let Some(field) = field.filter(|_| !is_for_button) else { return false };
    screen.drive(|driver| driver.game.release_all());
    match field.unchecked_into::<HtmlElement>() {
        field if field.offset_parent().is_some() => _ = field.focus(),
        _ => screen.show(Some(Sheet::Chat)),
    }
    true
}

#[component]
pub fn Panels() -> impl IntoView {
    let screen = screen();
    let hud = screen.hud;
    optional(part!(hud.room), move |room| panels(screen, room))
}

fn panels(screen: Screen, room: Memo<RoomStatus>) -> AnyView {
    let standing = watched(room, |room| {
        match room.standing {
            None if room.has_ended => "",
            None => "Reconnecting…",
            Some(Standing::Waiting) => "Waiting for the players…",
            Some(Standing::Saving) => "Waiting for the realm to save…",
            Some(Standing::Paused) => "Paused",
            Some(Standing::Running) => "",
        }
        .to_owned()
    });
    let figures = watched(room, |room| {
        let figures = [
            room.round_trip_millis.map(|millis| format!("{millis} ms")),
            (room.players > 0).then(|| count(room.players as u32, "player", "players")),
            (room.watchers > 0).then(|| format!("{} watching", room.watchers)),
        ];
        Vec::from_iter(figures.into_iter().flatten()).join(" · ")
    });
    let corrections = watched(room, |room| {
        format!("Your position was corrected {}", count(room.corrections, "time", "times"))
    });
    let is_seated = screen.class.is_some();
    let has_company =
        Memo::new(move |_| is_seated && room.with(|it| !it.is_lone || !it.chat.is_empty()));
    let chat = move || {
        view! {
            <Chat />
            <button type="button" class="button chat-button" aria-label="Chat" on:click=move |_| screen.show(Some(Sheet::Chat))>
                <Icon glyph=lu::LuMessageCircle />
            </button>
        }
    };
    let ready_check = move || {
        view! {
            <div class="ready-check" role="alertdialog" aria-label="Ready check">
                <b>"Are you ready?"</b>
                {action("Ready", move || say(screen, ToRoom::Ready(true)))}
                {action("Not yet", move || say(screen, ToRoom::Ready(false)))}
            </div>
        }
    };
    view! {
        <p class="room-standing" class:silent=move || standing.read().is_empty() role="status">{standing}</p>
        <p class="room-figures" title=corrections>{figures}</p>
        {when(move || has_company.get(), chat)}
        {when(part!(room.asks_if_ready), ready_check)}
    }
    .into_any()
}

#[component]
pub fn Chat() -> impl IntoView {
    let (screen, field) = (screen(), NodeRef::<html::Input>::new());
    let all = Memo::new(move |_| screen.hud.read().room.as_ref().map(|room| room.chat.clone()));
    // The latest first, in a list that is laid out from the bottom, so that it needs no scrolling.
    let lines = move || {
        let (all, hides_chat) = (all.get().unwrap_or_default(), screen.hides_chat.get());
        all.iter().rev().filter(|line| line.speaker.is_none() || !hides_chat).cloned().collect()
    };
    let line = |line: Memo<ChatLine>| {
        let ChatLine { speaker, text, .. } = line.get_untracked();
        view! { <li>{speaker.map(|name| view! { <b><bdi>{name}</bdi>": "</b> })}<bdi>{text}</bdi></li> }
    };
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(field) = field.get_untracked() else { return };
        // With no connection it would be lost, so it stays typed.
        if screen.hud.read_untracked().room.as_ref().is_some_and(|room| room.standing.is_some()) {
            say(screen, ToRoom::Chat(&field.value()));
            field.set_value("");
            _ = field.blur();
        }
    };
    view! {
        <form class="chat" on:submit=send>
            <ul aria-label="Chat" aria-live="polite">{each(lines, |line| line.serial.into(), line)}</ul>
            <input
                type="text"
                node_ref=field
                maxlength=CHAT_CHARACTERS.to_string()
                aria-label="Say to the party"
                placeholder="Say to the party (Enter)"
                autocomplete="off"
                enterkeyhint="send"
            />
        </form>
    }
    .into_any()
}
