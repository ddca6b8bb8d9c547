//! One resident on the map.

use api::views::{Marker, Presence};
use leptos::prelude::*;
use terms::Keyword;

use super::{
    layout::{Layout, Side, Spot},
    mention,
    steering::Steering,
    viewport::WHOLE,
};
use crate::{
    components::{Crest, part, profile, when},
    live::session,
};

#[component]
pub fn Pin(
    marker: Memo<Marker>,
    layout: Memo<Layout>,
    is_followed: bool,
    steering: Option<Steering>,
) -> impl IntoView {
    let who = mention(&marker.read_untracked());
    let (id, class, faction) = (who.id, who.class, who.faction);
    let spot = Memo::new(move |_| layout.read().spots.iter().find(|spot| spot.id == id).copied());
    let style = move || {
        spot.get().map(|Spot { place: (x, y), nudge: (right, down), .. }| {
            format!("--x:{x};--y:{y};--right:{right}px;--down:{down}px")
        })
    };
    let classes = move || {
        let (marker, spot) = (marker.read(), spot.get());
        let (x, y) = spot.map(|spot| spot.place).unwrap_or_default();
        let side = spot.and_then(|spot| spot.name);
        let flags = [
            (true, "pin"),
            (is_followed, " followed"),
            (marker.fighting, " fighting"),
            (marker.presence != Presence::Awake, " resting"),
            (side.is_some(), " named"),
            (side == Some(Side::Left), " named-left"),
            (x > WHOLE / 2, " east"),
            (y > WHOLE / 2, " south"),
        ];
        flags.into_iter().filter_map(|(is_set, class)| is_set.then_some(class)).collect::<String>()
    };
    let label = marker.read_untracked().game.map_or(class.label(), |build| build.class.label());
    let calling = move || format!(" Level {} {label} ", marker.read().level);
    let reveal = move |_| {
        if let (Some(steering), Some(Spot { place: (x, y), .. })) = (steering, spot.get_untracked())
        {
            steering.reveal(x, y);
        }
    };
    view! {
        <div class="walker" style=style>
            <a
                class=classes
                href=session().href_if_shown(&profile(id))
                data-tint=faction.key()
                draggable="false"
                on:focus=reveal
            >
                {when(
                    move || !layout.read().is_crowded,
                    move || view! { <Crest of=who.clone() /> },
                )}
                <span class="pin-name" aria-hidden="true">
                    {part!(marker.name)}
                </span>
                <span class="pin-card">
                    <b>{part!(marker.name)}</b>
                    <span data-tint=class.key()>{calling}</span>
                    <span>{part!(marker.doing)}</span>
                </span>
            </a>
        </div>
    }
    .into_any()
}
