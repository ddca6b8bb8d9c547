//! Word that what a page shows is behind the realm, or behind its game.

use api::views::{GameTrouble, Page};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{Icon, count, redraw},
    live::{Link, Session, session},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Live,
    Reconnecting,
    Delayed,
}

pub fn freshness(session: Session) -> Freshness {
    let is_delayed = session.shown.read().realm.as_ref().is_some_and(|realm| realm.delayed);
    match session.link.get() {
        Link::Reconnecting => Freshness::Reconnecting,
        Link::Following if !is_delayed => Freshness::Live,
        Link::Following | Link::Silent => Freshness::Delayed,
    }
}

#[component]
pub fn Staleness() -> impl IntoView {
    let session = session();
    let trouble = move || session.shown.read().realm.as_ref()?.game?.trouble;
    let notice = |(freshness, trouble): (_, Option<GameTrouble>)| {
        let (glyph, words) = match freshness {
            Freshness::Live => return None,
            Freshness::Reconnecting => {
                (lu::LuWifiOff, "Reconnecting to the realm. This is the last known state.")
            }
            Freshness::Delayed => (
                lu::LuClock,
                trouble.map_or("Delayed: no word from the world for over two minutes. This is the last known state.", Keyword::label),
            ),
        };
        Some(view! {
            <p>
                <Icon glyph />
                {words}
            </p>
        })
    };
    view! {
        <div class="staleness" role="status">
            {redraw(move || (freshness(session), trouble()), notice)}
        </div>
    }
    .into_any()
}

/// Without its script, a game tells of a bot only when it saves it.
#[component]
pub fn AsSaved() -> impl IntoView {
    let session = session();
    let minutes = move || session.shown.read().realm.as_ref()?.game?.saved_every_minutes;
    let is_about_bots = move || {
        let page = &session.shown.read().page;
        matches!(
            page,
            Some(Page::Overview(_) | Page::Residents(_) | Page::Profile(_) | Page::World(_))
        )
    };
    let notice = |minutes: Option<u32>| {
        let words = format!(
            "Levels and places are as the game last saved them, up to {} ago.",
            count(minutes?, "minute", "minutes")
        );
        Some(view! { <p class="as-saved"><Icon glyph=lu::LuClock />{words}</p> })
    };
    redraw(move || minutes().filter(|_| is_about_bots()), notice)
}
