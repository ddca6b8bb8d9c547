//! The tables that someone sits at.

use api::{
    Topic,
    views::{TableCard, TablesPage},
};
use leptos::prelude::*;

use super::{bestiary::BESTIARY, controls};
use crate::{
    components::{Empty, PageHead, Panel, badge, each_fixed, part},
    live::session,
};

/// The licences require these words.
const NOTICES: [&str; 2] = [
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at https://creativecommons.org/licenses/by/4.0/legalcode.",
    "This work includes material from the System Reference Document 5.2.1 (\"SRD 5.2.1\") by Wizards of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.",
];

pub fn notices() -> AnyView {
    view! { <div class="notices">{NOTICES.map(|words| view! { <p class="hint">{words}</p> })}</div> }.into_any()
}

pub fn tables(page: Memo<TablesPage>) -> AnyView {
    let row = |TableCard { id, name, role }| {
        view! { <li><a class="name" href=session().href(&Topic::Table { id, creature: None, before: None })><bdi>{name}</bdi></a>{badge(role)}</li> }
    };
    let actions = view! {
        <div class="toolbar">
            <a class="button small" href=session().href(&BESTIARY)>"Sheets and bestiary"</a>
            {controls::buttons(part!(page.controls), controls::asking())}
        </div>
    };
    let words = if page.read_untracked().controls.is_empty() {
        "You sit at no table yet. A game master makes one, and invites you by name."
    } else {
        "You have no table yet. Press New table, and then invite your players by name."
    };
    view! {
        <PageHead title="Tables" lede="Turn-based encounters on a grid, with a game master. A table keeps from one night to the next." actions=Some(actions.into_any()) />
        <Panel title="Your tables">
            <Empty when_true=move || page.read().tables.is_empty() words />
            <ul class="rows">{each_fixed(part!(page.tables), row)}</ul>
        </Panel>
        {notices()}
    }
    .into_any()
}
