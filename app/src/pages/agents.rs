//! Outside AIs: their seats, grants and tasks, and what they have run and said.

use api::{
    DeskTopic, Topic,
    views::{AgentsPage, DescribedRow},
};
use leptos::prelude::*;

use crate::components::{
    NumberedPager, PageHead,
    described::{controls, rows},
    part,
};

pub fn page(page: Memo<Box<AgentsPage>>) -> AnyView {
    let press = controls::asking();
    let panel = move |title, words, of: fn(&AgentsPage) -> &Vec<DescribedRow>| {
        rows::panel(title, words, Signal::derive(move || of(&page.read()).clone()))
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
                {panel("Watchers' runs", "No watcher has started its command yet.", |it| &it.runs)}
                {panel("Party and guild rooms", "No agent's resident is in a party or a guild.", |it| &it.rooms)}
            </div>
        </div>
    }
    .into_any()
}
