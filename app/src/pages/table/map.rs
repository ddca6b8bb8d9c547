//! The grid, its tokens and the ruler. A pointer or the arrow keys choose a square.

use std::fmt::Write;

use api::views::{Aim, Control, TableRole, TableToken};
use leptos::{prelude::*, svg};
use serde_json::{Value, json};
use terms::Keyword;
use web_sys::{KeyboardEvent, PointerEvent};

use super::{Hands, aiming::Square, controls};
use crate::{
    components::{
        each,
        files::{Wanted, picker},
        forms::Button,
        part, redraw, when,
    },
    live::session,
};

const PICTURE: Wanted = Wanted {
    label: "Upload a picture",
    accept: "image/png,image/jpeg,image/webp",
    is_several: false,
    is_binary: true,
    most_megabytes: 2,
};
const GROUNDS: [(u8, &str); 4] =
    [(b'~', "rough"), (b'#', "wall"), (b'+', "door"), (b'/', "door open")];
const KEYS: [(&str, Square); 4] =
    [("ArrowLeft", [-1, 0]), ("ArrowUp", [0, -1]), ("ArrowDown", [0, 1]), ("ArrowRight", [1, 0])];

fn outline(rows: &[String], wanted: u8) -> String {
    let mut path = String::new();
    for (y, row) in rows.iter().enumerate() {
        row.bytes()
            .enumerate()
            .filter(|it| it.1 == wanted)
            .for_each(|(x, _)| _ = write!(path, "M{x} {y}h1v1h-1z"));
    }
    path
}

fn token(hands: Hands, token: Memo<TableToken>) -> AnyView {
    let id = token.read_untracked().id;
    let class = move || {
        let (it, is_target) =
            (token.read(), hands.aiming.read().as_ref().is_some_and(|it| it.targets.contains(&id)));
        let states = [
            (it.is_foe, " hostile"),
            (it.is_hidden, " veiled"),
            (it.is_down, " down"),
            (it.has_turn, " acting"),
            (is_target || hands.creature() == Some(id), " held"),
        ];
        String::from_iter(
            ["token"].into_iter().chain(states.into_iter().filter(|it| it.0).map(|it| it.1)),
        )
    };
    let place = move || {
        token.with(|it| {
            format!("transform:translate({}px,{}px) scale({})", it.at[0], it.at[1], it.span)
        })
    };
    let letters = move || {
        let name = token.get().name;
        let number = name.rsplit_once(' ').map(|it| it.1).filter(|it| it.len() <= 2);
        String::from_iter(name.chars().take(if number.is_some() { 1 } else { 2 }))
            + number.unwrap_or_default()
    };
    let health = move || {
        token
            .read()
            .hit_points
            .map(|[now, most]| format!("M.12 .93h{:.2}", 0.76 * f32::from(now) / f32::from(most)))
    };
    view! {
        <g class=class style=place data-name=part!(token.name)>
            <circle cx="0.5" cy="0.5" r="0.42"></circle>
            <text x="0.5" y="0.5">{letters}</text>
            <path d=health></path>
        </g>
    }
    .into_any()
}

pub fn panel(hands: Hands) -> AnyView {
    let (page, session, canvas) = (hands.page, session(), NodeRef::<svg::Svg>::new());
    let size = Memo::new(move |_| {
        page.with(|it| {
            [it.view.rows.first().map_or(1, String::len), it.view.rows.len()].map(|it| it as i16)
        })
    });
    let (cursor, anchor) = (RwSignal::new(None::<Square>), RwSignal::new(None::<Square>));
    let aim = Memo::new(move |_| {
        hands.aiming.read().as_ref().map(|it| (it.control.aim, it.control.command.is_null()))
    });
    let is_dragged = move || aim.get().is_some_and(|it| it.0 == Aim::Rectangle);
    let within = move |square: Square| {
        [0, 1].map(|axis| square[axis].clamp(0, size.get_untracked()[axis] - 1))
    };
    let point = move |event: &PointerEvent| {
        let Some(bounds) = canvas.get_untracked().map(|it| it.get_bounding_client_rect()) else {
            return;
        };
        let side = bounds.width() / f64::from(size.get_untracked()[0]);
        let pixels = [
            f64::from(event.client_x()) - bounds.left(),
            f64::from(event.client_y()) - bounds.top(),
        ];
        cursor.set(Some(within(pixels.map(|it| (it / side) as i16))));
    };
    let release = move || {
        if let Some((from, to)) =
            anchor.try_update(Option::take).flatten().zip(cursor.get_untracked())
        {
            hands.press_squares(from, to);
        }
    };
    let key = move |event: KeyboardEvent| {
        let here = cursor.get_untracked().unwrap_or_default();
        match &*event.key() {
            "Escape" => (anchor.set(None), hands.aiming.set(None)).0,
            "Enter" | " " if untrack(is_dragged) && anchor.read_untracked().is_none() => {
                anchor.set(Some(here))
            }
            "Enter" | " " => (anchor.update(|it| *it = it.or(Some(here))), release()).0,
            key if let Some((_, [x, y])) = KEYS.iter().find(|it| it.0 == key) => {
                cursor.set(Some(within([here[0] + x, here[1] + y])))
            }
            _ => return,
        }
        event.prevent_default();
    };
    let span =
        move || cursor.get().map(|to| (anchor.get().filter(|_| is_dragged()).unwrap_or(to), to));
    let marking = move || {
        span().map(|([x, y], [to_x, to_y])| match aim.get() {
            Some((_, true)) => format!("M{x}.5 {y}.5L{to_x}.5 {to_y}.5M{to_x} {to_y}h1v1h-1z"),
            _ => format!(
                "M{} {}H{}V{}H{}z",
                x.min(to_x),
                y.min(to_y),
                x.max(to_x) + 1,
                y.max(to_y) + 1,
                x.min(to_x)
            ),
        })
    };
    let reading = move || {
        let ((from, to), page) = (span()?, page.read());
        let feet = |from: Square| 5 * (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        let there = page
            .view
            .tokens
            .iter()
            .find(|it| it.at == to)
            .map(|it| format!("{}, ", it.name))
            .unwrap_or_default();
        let own = page.view.tokens.iter().find(|it| Some(it.id) == hands.creature() && it.at != to);
        let distance = if from == to {
            own.map(|it| format!(": {} ft from {}", feet(it.at), it.name))
        } else {
            Some(format!(": {} ft", feet(from)))
        };
        Some(format!("{there}{}, {}{}", to[0], to[1], distance.unwrap_or_default()))
    };
    let instruction = move || match &*hands.aiming.read() {
        Some(it) if it.control.command.is_null() => {
            "Ruler: drag from one square to another.".to_owned()
        }
        Some(it) if it.control.most_targets > 1 => format!(
            "{}: {} of up to {} targets chosen.",
            it.control.label,
            it.targets.len(),
            it.control.most_targets
        ),
        Some(it) => format!("{}: {}", it.control.label, it.control.aim.label()),
        None if hands.can_move() => {
            "Press a square to move there, or a door to open it.".to_owned()
        }
        None => String::new(),
    };
    let ruler = move || {
        hands.aiming.set(Some(super::aiming::Aiming {
            control: Control::new("", "Ruler", Value::Null).aimed(Aim::Rectangle),
            targets: Vec::new(),
        }))
    };
    let picture = move |version: Option<u32>| {
        version.map(|it| view! { <image href=session.url(&format!("/tables/{}/picture?v={it}", hands.table)) width="100%" height="100%" preserveAspectRatio="none"></image> })
    };
    let lines = move || {
        let [width, height] = size.get();
        String::from_iter(
            (1..width)
                .map(|x| format!("M{x} 0V{height}"))
                .chain((1..height).map(|y| format!("M0 {y}H{width}"))),
        )
    };
    let (rows, fog) = (
        Memo::new(move |_| page.read().view.rows.clone()),
        Memo::new(move |_| page.read().view.fog.clone()),
    );
    let (all, press) = (
        Memo::new(move |_| page.read().view.controls.clone()).into(),
        Callback::new(move |it| hands.press(it)),
    );
    let is_gm = move || page.read().card.role == TableRole::Gm;
    let upload = Callback::new(move |files: Vec<(String, String)>| {
        hands.send(json!({"type": "set_table_picture", "picture": files[0].1}))
    });
    view! {
        <section class="panel table-map" aria-label="Map" aria-busy=move || hands.is_busy.get().to_string()>
            {controls::group("Play", all, press)}
            <div class="toolbar prompt" class:aiming=move || aim.get().is_some()>
                <span class="grown" role="status">{instruction}</span>
                {when(move || hands.aiming.read().as_ref().is_some_and(|it| !it.targets.is_empty()), move || view! { <Button label="No more targets" look="small primary" press=move || hands.finish() /> })}
                {when(move || aim.get().is_some(), move || view! { <Button label="Never mind" look="small" press=move || hands.aiming.set(None) /> })}
                <Button label="Ruler" look="small" press=ruler />
            </div>
            <div class="map-scroll">
                <svg node_ref=canvas class="squares" class:dragged=is_dragged class:through=is_gm tabindex="0" role="application" aria-label="The map. Arrows choose a square, and Enter presses it."
                    viewBox=move || size.with(|[x, y]| format!("0 0 {x} {y}")) style=move || size.with(|[x, y]| format!("--across:{x};--down:{y}"))
                    on:pointerdown=move |event| (point(&event), anchor.set(cursor.get_untracked().filter(|_| event.button() == 0))).0
                    on:pointermove=move |event| point(&event)
                    on:pointerup=move |event| (point(&event), release()).0
                    on:pointerleave=move |_| (anchor.set(None), cursor.set(None)).0
                    on:keydown=key>
                    {redraw(part!(page.picture), picture)}
                    {GROUNDS.map(|(ground, class)| view! { <path class=class d=move || outline(&rows.read(), ground)></path> })}
                    <path class="lines" d=lines></path>
                    <path class="fog" d=move || outline(&fog.read(), b'?')></path>
                    {each(move || Vec::from_iter(page.with(|it| [true, false].map(|is_down| Vec::from_iter(it.view.tokens.iter().filter(|it| it.is_down == is_down).cloned()))).concat()), |it| it.id.into(), move |it| token(hands, it))}
                    <path class="cursor" d=marking></path>
                </svg>
            </div>
            <p class="hint measure" aria-live="polite">{reading}</p>
            {when(is_gm, move || view! { <div class="toolbar">{controls::group("Map", all, press)}{picker(PICTURE, upload)}</div> })}
        </section>
    }
    .into_any()
}
