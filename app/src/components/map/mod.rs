//! The live map: the drawn land, with residents walking over it.

mod layout;
mod pin;
mod steering;
mod viewport;

use api::{
    Topic,
    views::{MapTab, MapView, Marker, Mention, Presence},
};
use layout::Sheet;
use leptos::{ev, html, prelude::*};
use pin::Pin;
use steering::Steering;
use terms::{MapId, ResidentId};
use viewport::Viewport;

use super::{Crest, Empty, ResidentLink, Tab, each, part, redraw, steady};
use crate::live::session;

/// In pixels. The server cannot measure the window, so it lays markers out for this width.
const USUAL_WIDTH: i32 = 860;
const FOLLOWING_ZOOM: i32 = 260;

#[derive(Clone, Copy, PartialEq)]
pub enum Camera {
    Whole,
    /// The reader zooms and pans.
    Free,
    Following(ResidentId),
}

#[component]
pub fn LiveMap(map: Memo<MapView>, camera: Camera) -> impl IntoView {
    redraw(part!(map.id), move |id| view! { <Chart id map camera /> })
}

#[component]
fn Chart(id: MapId, map: Memo<MapView>, camera: Camera) -> impl IntoView {
    let session = session();
    let (name, width, height) = map.with_untracked(|map| {
        (map.name.clone(), map.width.max(1) as i32, map.height.max(1) as i32)
    });
    let frame = NodeRef::<html::Div>::new();
    let frame_width = RwSignal::new(USUAL_WIDTH);
    Effect::new(move || {
        let measure = move || {
            if let Some(frame) = frame.get_untracked() {
                frame_width.set(frame.client_width().max(1));
            }
        };
        measure();
        let listener = window_event_listener(ev::resize, move |_| measure());
        on_cleanup(move || listener.remove());
    });

    let steering = Steering::new(frame);
    let followed = match camera {
        Camera::Following(id) => Some(id),
        Camera::Whole | Camera::Free => None,
    };
    let viewport = Memo::new(move |_| {
        let Some(followed) = followed else { return steering.viewport.get() };
        let map = map.read();
        let marker = map.markers.iter().find(|marker| marker.id == followed);
        marker.map_or_else(Viewport::default, |marker| {
            let at = marker.motion.position_at(session.now.get());
            Viewport::centred(
                FOLLOWING_ZOOM,
                viewport::share(at.x, width),
                viewport::share(at.y, height),
            )
        })
    });
    let sheet = Memo::new(move |_| Sheet {
        width,
        height,
        pixels: frame_width.get() * viewport.read().zoom / 100,
    });
    let layout = Memo::new(move |_| {
        layout::arrange(&map.read().markers, session.now.get(), sheet.get(), followed)
    });

    let is_free = camera == Camera::Free;
    let pin = move |marker: Memo<Marker>| {
        let is_followed = Some(marker.read_untracked().id) == followed;
        view! { <Pin marker layout is_followed steering=is_free.then_some(steering) /> }
    };
    let class = match camera {
        Camera::Whole => "map",
        Camera::Free => "map free",
        Camera::Following(_) => "map following",
    };
    let style = move || {
        let Viewport { zoom, left, top } = viewport.get();
        let pin = layout.read().pin;
        format!(
            "aspect-ratio:{width}/{height};--zoom:{zoom};--left:{left};--top:{top};--pin:{pin}px"
        )
    };
    view! {
        <div class="map-frame">
            <div
                class=class
                style=style
                node_ref=frame
                role="group"
                aria-label=format!("Map of {name}")
                tabindex=is_free.then_some("0")
                data-zoomed=move || viewport.read().is_zoomed()
                data-crowded=move || layout.read().is_crowded
                on:wheel=move |event| {
                    if is_free {
                        steering.wheel(&event)
                    }
                }
                on:keydown=move |event| {
                    if is_free {
                        steering.key(&event)
                    }
                }
                on:pointerdown=move |event| {
                    if is_free {
                        steering.press(&event)
                    }
                }
                on:pointermove=move |event| steering.drag(&event)
                on:pointerup=move |event| steering.lift(&event)
                on:pointerleave=move |event| steering.lift(&event)
            >
                <div class="stage">
                    <img
                        class="land"
                        src=session.art(&format!("maps/{id}"))
                        alt=""
                        draggable="false"
                    />
                    <div class="pins">
                        {each(part!(map.markers), |marker| marker.id.0.into(), pin)}
                    </div>
                </div>
            </div>
            {is_free.then(|| steering.buttons())}
        </div>
    }
    .into_any()
}

/// A link to each of the realm's maps, on the page that `topic` makes.
#[component]
pub fn MapTabs(map: Memo<MapView>, topic: fn(Option<MapId>) -> Topic) -> impl IntoView {
    let session = session();
    let tab = move |tab: Memo<MapTab>| {
        let MapTab { id, name, .. } = tab.get_untracked();
        view! {
            <Tab href=session.href(&topic(Some(id))) current=move || map.read().id == id>
                {name}
                <span class="tally" title="Residents there">
                    {move || tab.read().residents.to_string()}
                </span>
            </Tab>
        }
    };
    view! {
        <nav class="tabs" aria-label="Maps">
            {each(part!(map.maps), |tab| tab.id.0.into(), tab)}
        </nav>
    }
    .into_any()
}

/// The map in words: who is on it and what they are doing, the waking first.
#[component]
pub fn Whereabouts(map: Memo<MapView>, most: usize) -> impl IntoView {
    let listed = move || {
        let map = map.read();
        let waking = |wanted: bool| {
            map.markers.iter().filter(move |marker| (marker.presence == Presence::Awake) == wanted)
        };
        waking(true).chain(waking(false)).take(most).cloned().collect()
    };
    let row = |marker: Memo<Marker>| {
        let of = mention(&marker.read_untracked());
        let id = of.id;
        view! {
            <li>
                <Crest of />
                <p>
                    {redraw(part!(marker.name), move |name| view! { <ResidentLink id name /> })}
                    <span class="doing">{part!(marker.doing)}</span>
                </p>
            </li>
        }
    };
    view! {
        <Empty
            when_true=move || map.read().markers.is_empty()
            words="Nobody is in this land just now. Try another map."
        />
        <ul class="whereabouts">
            {each(steady(".whereabouts", listed), |marker| marker.id.0.into(), row)}
        </ul>
    }
    .into_any()
}

fn mention(marker: &Marker) -> Mention {
    let Marker { id, class, faction, .. } = *marker;
    Mention { id, name: marker.name.clone(), class, faction }
}
