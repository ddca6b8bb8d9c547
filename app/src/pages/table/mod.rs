//! The game master's table. It shows what the server says, offers the controls that it sends, and knows no rule.

mod aiming;
mod bestiary;
mod editor;
mod hand;
mod list;
mod map;
mod people;
mod timeline;

use aiming::Hands;
use api::{
    Topic,
    views::{TablePage, TableRole},
};
pub use bestiary::bestiary;
use client::browser::AmbientLoop;
use icondata_lu as lu;
use leptos::prelude::*;
pub use list::tables;
use serde_json::json;
use terms::Keyword;

use crate::{
    components::{
        Icon,
        described::{controls, fields},
        forms::Button,
        part, redraw, when,
    },
    live::session,
};

type Page = Memo<Box<TablePage>>;

pub fn table(page: Page) -> AnyView {
    let (hands, role) = (Hands::at(page), move || page.read().card.role);
    let card = move || {
        let press = move || hands.send(json!({"type": "raise_safety_card"}));
        view! { <Button label="Safety card" glyph=lu::LuHand look="danger" press /> }
    };
    let pause = || {
        view! { <p class="refusal boxed">"The safety card is up. The last event has been undone, and play waits until the GM resumes it."</p> }
    };
    let replay = session().url(&format!("/tables/{}/replay", hands.table));
    view! {
        <div class="page-head table-head">
            <div class="grown">
                <h1><bdi>{part!(page.card.name)}</bdi></h1>
                <p class="lede" role="status">{move || standing(&page.read())}</p>
            </div>
            <div class="toolbar">
                {sound(page)}
                <a class="button" href=replay download="table-replay.json"><Icon glyph=lu::LuDownload />"Replay"</a>
                <a class="button" href=session().href(&Topic::Tables)>"All tables"</a>
                {when(move || role() != TableRole::Spectator, card)}
            </div>
        </div>
        <div role="alert">{when(move || page.read().is_paused, pause)}</div>
        <div class="tabletop">
            <div class="column">
                {map::panel(hands)}
                {timeline::panel(hands)}
            </div>
            <div class="column">
                {people::order(hands)}
                {hand::panel(hands)}
                {people::guests(hands)}
            </div>
        </div>
    }
    .into_any()
}

fn standing(page: &TablePage) -> String {
    let view = &page.view;
    let turn = view.tokens.iter().find(|it| Some(it.id) == view.turn);
    match (view.round, turn) {
        (None, _) => format!(
            "No combat is under way. You are here as: {}.",
            page.card.role.label().to_lowercase()
        ),
        (Some(round), None) => format!("Round {round}."),
        (Some(round), Some(it)) if it.is_own && page.card.role == TableRole::Player => {
            format!("Round {round}. It is your turn, {}.", it.name)
        }
        (Some(round), Some(it)) => format!("Round {round}. {} has the turn.", it.name),
    }
}

/// Each listener turns it on, since a browser allows sound only after a press.
fn sound(page: Page) -> AnyView {
    let (is_on, ambience) = (RwSignal::new(false), Memo::new(move |_| page.read().ambience));
    Effect::new(move |_: Option<Option<AmbientLoop>>| {
        ambience.get().filter(|_| is_on.get()).and_then(|it| AmbientLoop::start(it as usize))
    });
    let button = move |it: api::views::Ambience| {
        view! {
            <button type="button" class="button" aria-pressed=move || is_on.get().to_string() on:click=move |_| is_on.update(|it| *it = !*it)>
                <Icon glyph=lu::LuVolume2 />
                {format!("Listen: {}", it.label())}
            </button>
        }
    };
    redraw(move || ambience.get(), move |it| it.map(button))
}
