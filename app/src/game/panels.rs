//! The lesser panels: warnings, the minimap, the log, meters and orders.

use client::{bindings::Command, hud, record::MemberRow};
use icondata_lu as lu;
use leptos::{html, prelude::*};
use terms::{CombatRole, Keyword};
use wire::fight::{self, Input};

use super::{Sheet, frames::watched, screen};
use crate::components::{Icon, each, forms::toggle, part, redraw};

#[component]
pub fn Warning() -> impl IntoView {
    let hud = screen().hud;
    let words = |warning: Option<hud::Warning>| {
        warning.map(|hud::Warning { title, advice }| {
            view! {
                <p>
                    <b>{title}</b>
                    {advice}
                </p>
            }
        })
    };
    view! {
        <div class="boss-warning" role="alert">
            {redraw(part!(hud.warning), words)}
        </div>
    }
    .into_any()
}

#[component]
pub fn Corner(minimap: NodeRef<html::Canvas>) -> impl IntoView {
    let screen = screen();
    let place = Memo::new(move |_| screen.hud.read().place.map(|at| format!("{} {}", at.x, at.y)));
    let rest = screen.class.map(|_| {
        view! {
            <button type="button" class="button" aria-label="Rest" on:click=move |_| screen.play(|game| game.press(Command::Rest))>
                <Icon glyph=lu::LuCoffee />
            </button>
        }
    });
    let is_practice = matches!(*screen.venue.read_value(), super::Venue::Practice(..));
    view! {
        <div class="corner">
            <canvas node_ref=minimap class="minimap" width="320" height="320" role="img" aria-label="Map" data-place=place></canvas>
            <button type="button" class="button" aria-label="Menu" on:click=move |_| screen.show(Some(Sheet::Menu))>
                <Icon glyph=if is_practice { lu::LuPause } else { lu::LuMenu } />
            </button>
            {rest}
        </div>
    }
    .into_any()
}

#[component]
pub fn Log() -> impl IntoView {
    let hud = screen().hud;
    let line = |line: Memo<hud::Line>| {
        let hud::Line { tint, words, .. } = line.get_untracked();
        view! { <li data-tint=tint>{words}</li> }
    };
    view! {
        <ol class="combat-log" aria-label="Combat log">
            {each(part!(hud.log), |line| line.serial.into(), line)}
        </ol>
    }
    .into_any()
}

#[component]
pub fn Aside() -> impl IntoView {
    let hud = screen().hud;
    view! {
        <div class="game-aside">
            <Meters rows=Signal::derive(part!(hud.meters)) />
            {screen().class.map(|_| view! { <Orders /> })}
        </div>
    }
    .into_any()
}

/// A healer's row shows healing, and the others' damage.
#[component]
pub fn Meters(rows: Signal<Vec<MemberRow>>) -> impl IntoView {
    fn work(row: &MemberRow) -> u32 {
        if row.class.role() == CombatRole::Healer { row.work.healing } else { row.work.damage }
    }
    let shares = move || {
        let rows = rows.get();
        let most = rows.iter().map(work).max().unwrap_or(0).max(1);
        let share = |(seat, row)| (seat, u64::from(work(&row)) * 1_000 / u64::from(most), row);
        (0..).zip(rows).map(share).collect()
    };
    let row = |row: Memo<(u64, u64, MemberRow)>| {
        let class = row.read_untracked().2.class;
        let name = watched(row, |(.., row)| row.name.clone());
        let kind = if class.role() == CombatRole::Healer { " healed" } else { " dealt" };
        view! {
            <li class="cast-bar" data-tint=class.key() style=watched(row, |(_, share, _)| format!("--done:{share}"))>
                <b>{name}</b>
                <span>{watched(row, |(.., row)| work(row).to_string())} {kind}</span>
            </li>
        }
    };
    view! {
        <ul class="meters" aria-label="Meters">
            {each(shares, |(seat, _, row)| seat << 8 | row.class as u64, row)}
        </ul>
    }
    .into_any()
}

#[component]
pub fn Orders() -> impl IntoView {
    let screen = screen();
    let all = fight::Command::ALL;
    let give = move |index: usize| screen.tell(|game| game.give([Input::Order(all[index])]));
    let given = Memo::new(move |_| screen.hud.read().command as usize);
    options("Orders", all.iter().map(|command| command.label().to_owned()), given.into(), give)
}

/// Buttons of which one is pressed.
pub fn options(
    label: &'static str,
    names: impl Iterator<Item = String>,
    chosen: Signal<usize>,
    choose: impl Fn(usize) + Copy + 'static,
) -> AnyView {
    let option = |(index, name): (usize, String)| {
        toggle(&name, move || chosen.get() == index, move || choose(index))
    };
    view! {
        <div class="options" role="group" aria-label=label>
            {names.enumerate().map(option).collect_view()}
        </div>
    }
    .into_any()
}
