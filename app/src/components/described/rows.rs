//! Panels of rows that the server has worded.

use api::views::{Control, DescribedRow};
use leptos::prelude::*;

use super::controls;
use crate::{
    components::{Empty, Meter, Panel, date, each_fixed},
    live::session,
};

/// `words` are shown while it is empty.
pub fn panel(title: &'static str, words: &'static str, rows: Signal<Vec<DescribedRow>>) -> AnyView {
    let press = controls::asking();
    view! {
        <Panel title class="described">
            <Empty when_true=move || rows.read().is_empty() words />
            <ul class="rows">{each_fixed(move || rows.get(), move |it| row(it, press))}</ul>
        </Panel>
    }
    .into_any()
}

fn row(
    DescribedRow { title, href, state, at, facts, text, used, controls }: DescribedRow,
    press: Callback<Control>,
) -> AnyView {
    // A dialog hides the row, so one that warns says what it is about.
    let subject = title.clone();
    let press = Callback::new(move |mut control: Control| {
        if control.warning.is_some() {
            control.label = format!("{}: {subject}", control.label);
        }
        press.run(control);
    });
    let state = state
        .map(|[key, label]| view! { <span class="badge" data-tint=key>{label}</span> }.into_any());
    let facts =
        facts.into_iter().chain(at.map(date)).map(|fact| view! { <span>{fact}</span> }.into_any());
    let text = text.map(|text| view! { <p class="written" dir="auto">{text}</p> }.into_any());
    let used = used.map(|[value, max]| view! { <Meter label="Runs used" value max /> }.into_any());
    view! {
        <li>
            <p class="now"><b dir="auto"><a href=href.map(|path| session().url(&path))>{title}</a></b>{state}</p>
            <p class="meta">{Vec::from_iter(facts)}</p>
            {text}
            {used}
            <div class="options">{controls::buttons(move || controls.clone(), press)}</div>
        </li>
    }
    .into_any()
}
