//! Outside AIs: their seats, grants and tasks, and what they have run and said.

use api::{
    DeskTopic, Topic,
    views::{AgentsPage, AgentsRow, Control},
};
use leptos::prelude::*;

use crate::components::{
    Empty, Meter, NumberedPager, PageHead, Panel, date, described::controls, each_fixed, overlays,
    part,
};

pub fn page(page: Memo<Box<AgentsPage>>) -> AnyView {
    let overlays = overlays();
    let press = Callback::new(move |it| controls::ask(overlays, it, None));
    let panel = move |title, words, rows: fn(&AgentsPage) -> &Vec<AgentsRow>| {
        view! {
            <Panel title class="agents">
                <Empty when_true=move || rows(&page.read()).is_empty() words />
                <ul class="rows">{each_fixed(move || rows(&page.read()).clone(), move |it| row(it, press))}</ul>
            </Panel>
        }
        .into_any()
    };
    let actions =
        view! { <div class="toolbar">{controls::buttons(part!(page.controls), press)}</div> };
    let topic = Callback::new(|page| Topic::Desk(DeskTopic::Agents { page }));
    view! {
        <PageHead title="Agents" lede="An outside AI can play a resident, within the scope and the runs that you allow. Nothing that it says is public." actions=Some(actions.into_any()) />
        <div class="columns">
            <div class="column wide">
                {panel("Seats", "There are no agents yet. Create one, and give its token to an MCP client.", |it| &it.agents)}
                <NumberedPager place=move || page.read().place.into() topic />
                {panel("Tasks", "There are no tasks. Set one for an agent or for a room.", |it| &it.tasks)}
                {panel("Messages", "Nothing has been said to an agent yet.", |it| &it.messages)}
            </div>
            <div class="column">
                {panel("Grants", "No runs have been granted.", |it| &it.grants)}
                <p class="hint">{part!(page.allowance)}</p>
                {panel("Runs", "No watcher has started its command yet.", |it| &it.runs)}
                {panel("Rooms", "No agent's resident is in a party or a guild.", |it| &it.rooms)}
            </div>
        </div>
    }
    .into_any()
}

fn row(
    AgentsRow { title, state, at, facts, text, used, controls }: AgentsRow,
    press: Callback<Control>,
) -> AnyView {
    let state = state
        .map(|[key, label]| view! { <span class="badge" data-tint=key>{label}</span> }.into_any());
    let facts =
        facts.into_iter().chain(at.map(date)).map(|fact| view! { <span>{fact}</span> }.into_any());
    let text = text.map(|text| view! { <p class="written" dir="auto">{text}</p> }.into_any());
    let used = used.map(|[value, max]| view! { <Meter label="Runs used" value max /> }.into_any());
    view! {
        <li>
            <p class="now"><b dir="auto">{title}</b>{state}</p>
            <p class="meta">{Vec::from_iter(facts)}</p>
            {text}
            {used}
            <div class="options">{controls::buttons(move || controls.clone(), press)}</div>
        </li>
    }
    .into_any()
}
