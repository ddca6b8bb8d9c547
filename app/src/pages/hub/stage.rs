//! A boss's stage on the map: where the party, the boss and the portal are, and who is linked.

use std::f64::consts::TAU;

use api::{
    storm::{Metres, Stage},
    views::Site,
};
use leptos::prelude::*;
use terms::Point;

use super::{
    board::{Marker, board},
    boss::Subject,
    controls,
};
use crate::game::Positions;

/// Metres from the spawn to the marker of its facing, and from a pack's leader to the rest.
const ARM: f64 = 9.0;
const RING: f64 = 3.6;
const DEGREES_A_STEP: i32 = 15;

#[derive(Clone)]
struct Enemy {
    id: String,
    label: String,
    at: Signal<[f64; 2]>,
}

fn enemies(subject: Subject, site: &Site) -> Vec<Enemy> {
    let mut all = Vec::new();
    for (pack, (names, plan)) in (1..).zip(site.enemies.iter().zip(&site.plan.packs)) {
        for (place, name) in
            (0..).zip(names).filter_map(|(place, name): (u32, _)| Some((place, name.as_ref()?)))
        {
            let (spawn, usual, turn) = (
                format!("{}/{pack}", site.id),
                plan.at,
                TAU * f64::from(place) / names.len() as f64,
            );
            let (id, label) =
                (format!("{spawn}/{}", place + 1), format!("{name}, {pack}/{}", place + 1));
            let at = Signal::derive(move || {
                let [x, y] = subject.draft.spawn(&spawn, usual).map(f64::from);
                [x + RING * turn.cos(), y + RING * turn.sin()]
            });
            all.push(Enemy { id, label, at });
        }
    }
    all
}

fn markers(subject: Subject) -> Vec<Marker> {
    let stage = subject.stage;
    let point = |name: &str, class, field: fn(&mut Stage) -> &mut Option<Metres>| Marker {
        name: name.to_owned(),
        class,
        letter: class[..1].to_ascii_uppercase(),
        at: Signal::derive(move || field(&mut stage.get()).unwrap_or_default()),
        put: Callback::new(move |to| subject.restage(|stage| *field(stage) = Some(to))),
        turn: None,
    };
    let spawn = point("The party's spawn", "spawn", |stage| &mut stage.spawn);
    let (from, degrees) = (spawn.at, move || i32::from(stage.read().facing.unwrap_or(0)));
    let face = move |degrees: i32| {
        subject.restage(|stage| stage.facing = Some(degrees.rem_euclid(360) as u16))
    };
    let facing = Marker {
        name: "The party's facing".to_owned(),
        class: "facing",
        letter: "F".to_owned(),
        at: Signal::derive(move || {
            let ([x, y], turn) = (from.get(), f64::from(degrees()).to_radians());
            [x + (ARM * turn.sin()).round() as i32, y - (ARM * turn.cos()).round() as i32]
        }),
        put: Callback::new(move |[x, y]: Metres| {
            let [from_x, from_y] = from.get_untracked();
            face(f64::from(x - from_x).atan2(f64::from(from_y - y)).to_degrees().round() as i32);
        }),
        turn: Some(Callback::new(move |steps: i32| {
            face(untrack(degrees) + steps * DEGREES_A_STEP)
        })),
    };
    vec![
        spawn,
        facing,
        point("The boss", "boss", |stage| &mut stage.boss),
        point("The portal", "portal", |stage| &mut stage.portal),
    ]
}

/// A line of no length is drawn as its round cap.
fn dots(points: &[Point]) -> String {
    points.iter().map(|point| format!("M{} {}h0", point.x / 100, point.y / 100)).collect()
}

/// `positions` are those of a running test.
pub fn editor(subject: Subject, site: Site, positions: Positions) -> AnyView {
    let (stage, enemies, markers) = (subject.stage, enemies(subject, &site), markers(subject));
    let links = Memo::new(move |_| stage.get().links.unwrap_or_default());
    let flip = move |id: &String| {
        let (mut links, kills) =
            (links.get_untracked(), stage.read_untracked().kills_required.unwrap_or(0));
        match links.iter().position(|link| link == id) {
            Some(index) => drop(links.remove(index)),
            None => links.push(id.clone()),
        }
        subject.restage(|stage| {
            (stage.kills_required, stage.links) = (Some(kills.min(links.len() as u16)), Some(links))
        });
    };
    let [spawn, facing, boss] = [0, 1, 2].map(|index| markers[index].at);
    let dot = move |Enemy { id, at, .. }| {
        let id = StoredValue::new(id);
        let is_linked = move || links.read().contains(&id.read_value());
        let tie = move || {
            boss.with(|[x, y]| {
                at.with(|[from_x, from_y]| {
                    if is_linked() {
                        format!("M{from_x:.1} {from_y:.1}L{x} {y}")
                    } else {
                        String::new()
                    }
                })
            })
        };
        let along = move |axis: usize| move || format!("{:.1}", at.get()[axis]);
        view! {
            <path class="tie" d=tie></path>
            <circle class="enemy" class:linked=is_linked cx=along(0) cy=along(1) r="2" on:click=move |_| flip(&id.get_value())></circle>
        }
    };
    let check = move |Enemy { id, label, .. }| {
        let id = StoredValue::new(id);
        let is_linked = move || links.read().contains(&id.read_value());
        view! { <label class="check"><input type="checkbox" checked=untrack(is_linked) prop:checked=is_linked on:change=move |_| flip(&id.get_value()) />{label}</label> }
    };
    let under = view! {
        <g>{enemies.iter().cloned().map(dot).collect_view()}</g>
        <path class="arm" d=move || format!("M{} {}L{} {}", spawn.get()[0], spawn.get()[1], facing.get()[0], facing.get()[1])></path>
        <path class="live party" d=dots(&positions.party)></path>
        <path class="live" d=dots(&positions.enemies)></path>
    };
    let own = positions.own.map(|own| [own.x / 100, own.y / 100]);
    let kills = move || stage.read().kills_required.unwrap_or(0).into();
    let require =
        move |kills: u32| subject.restage(|stage| stage.kills_required = Some(kills as u16));
    view! {
        <p class="hint">"Drag a marker, or choose it and use the arrows. Only the boss and the linked enemies are in the fight."</p>
        {board(&site.name, site.plan.clone(), markers, under.into_any(), own)}
        <p class="legend">"S is the party's spawn and F its facing, B the boss and P the portal. Press an enemy's dot to link it."</p>
        <div role="group" aria-label="Linked enemies" class="run-choice">
            <p class="minor">"Linked enemies, by pack and place"</p>
            <div class="checks">{enemies.into_iter().map(check).collect_view()}</div>
        </div>
        {controls::number("Kills required", kills, move || [0, links.read().len() as u32], require)}
    }
    .into_any()
}
