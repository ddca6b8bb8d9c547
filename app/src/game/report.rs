//! How a run went.

use client::record::{AbilityRow, Death, Report, SPAN, Work};
use combat::Ticks;
use leptos::prelude::*;

use super::panels::Meters;
use crate::components::{count, minutes};

pub fn clock(span: Ticks) -> String {
    minutes(span.whole_seconds() as u32)
}

/// `part / whole` to one decimal place, rounded down.
fn tenths(part: u32, whole: u32) -> String {
    let tenths = u64::from(part) * 10 / u64::from(whole.max(1));
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// `whose` heads the table of abilities.
pub fn draw(report: Report, whose: &str) -> AnyView {
    let Report { lasted, wipes, members, timeline, abilities, deaths } = report;
    let summary = format!(
        "{} · {} · {}",
        clock(lasted),
        count(deaths.len() as u32, "death", "deaths"),
        count(wipes, "wipe", "wipes")
    );
    let own = (!abilities.is_empty()).then(|| table(abilities, whose));
    view! {
        <p class="lede">{summary}</p>
        <div class="report-top">{chart(&timeline)} <Meters rows=Signal::stored(members) /></div>
        {own}
        {deaths.into_iter().map(death).collect_view()}
    }
    .into_any()
}

fn chart(timeline: &[Work]) -> AnyView {
    // The last span is only part of one, and would read as a slump.
    let timeline = &timeline[..timeline.len().saturating_sub(1)];
    let most = timeline.iter().map(|work| work.damage.max(work.healing)).max().unwrap_or(0).max(1);
    let line = |part: fn(&Work) -> u32| -> String {
        let point = |(index, work)| {
            format!("{index},{} ", 100 - u64::from(part(work)) * 100 / u64::from(most))
        };
        timeline.iter().enumerate().map(point).collect()
    };
    let top = format!("The party's, up to {} a second", most / SPAN.whole_seconds() as u32);
    view! {
        <figure class="run-chart">
            <svg
                viewBox=format!("0 -2 {} 104", timeline.len().max(2) - 1)
                preserveAspectRatio="none"
                role="img"
                aria-label="Damage and healing over time"
            >
                <polyline data-tint="fight" points=line(|work| work.damage)></polyline>
                <polyline data-tint="fine" stroke-dasharray="5 3" points=line(|work| work.healing)></polyline>
            </svg>
            <figcaption class="legend">
                <span data-tint="fight">"— Damage"</span>
                <span data-tint="fine">"- - Healing"</span>
                {top}
            </figcaption>
        </figure>
    }
    .into_any()
}

fn table(abilities: Vec<AbilityRow>, whose: &str) -> AnyView {
    let row = |AbilityRow { name, uses, work, overheal, mana }: AbilityRow| {
        let raw = u64::from(work.healing) + u64::from(overheal);
        let figure = |number: u32| (number > 0).then(|| number.to_string());
        let cells = [
            figure(uses),
            figure(work.damage),
            figure(work.healing),
            (raw > 0).then(|| format!("{}%", u64::from(overheal) * 100 / raw)),
            (raw > 0 && mana > 0).then(|| tenths(work.healing, mana)),
        ];
        let cells = cells.into_iter().map(|cell| view! { <td>{cell.unwrap_or("–".into())}</td> });
        view! {
            <tr>
                <th scope="row">{name}</th>
                {cells.collect_view()}
            </tr>
        }
    };
    let headings =
        [whose, "Uses", "Damage", "Healing", "Overheal", "Healing per mana"].map(str::to_owned);
    view! {
        <table class="figures-table">
            <thead>
                <tr>{headings.into_iter().map(|name| view! { <th scope="col">{name}</th> }).collect_view()}</tr>
            </thead>
            <tbody>{abilities.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn death(Death { name, at, moments }: Death) -> AnyView {
    let moment = |(before, tint, words): (Ticks, &'static str, String)| {
        view! { <li data-tint=tint>{format!("−{} s  {words}", tenths(before.as_millis(), 1_000))}</li> }
    };
    view! {
        <details class="death">
            <summary>{format!("{name} fell at {}", clock(Ticks(at.0)))}</summary>
            <ol>{moments.into_iter().map(moment).collect_view()}</ol>
        </details>
    }
    .into_any()
}
