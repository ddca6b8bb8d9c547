//! One class, at a level of the reader's choosing.

use api::{CodexEntry, views::ClassPage};
use leptos::prelude::*;
use terms::{Keyword, LEVEL_CAP};

use super::{emblem, heading, href};
use crate::components::{
    Panel, Tab,
    entries::{abilities, notes},
    redraw,
};

const LEVELS: [u8; 7] = [1, 5, 10, 15, 20, 25, LEVEL_CAP];

pub fn page(page: Memo<ClassPage>) -> AnyView {
    let card = page.read_untracked().card.clone();
    let class = card.class;
    let tab = move |level: u8| {
        let current = Signal::derive(move || page.read().level == level);
        view! {
            <Tab href=href(CodexEntry::Class { class, level }) current>
                {level.to_string()}
            </Tab>
        }
    };
    let tabs = view! {
        <nav class="tabs" aria-label="Level">
            <span class="minor">"Level"</span>
            {LEVELS.into_iter().map(tab).collect_view()}
        </nav>
    };
    let (role, name) = (class.role().label().to_owned(), class.label().to_owned());
    view! {
        <div class="folio" data-tint=class.key()>
            {heading(Some(emblem(class)), role, name, card.about, tabs.into_any())}
            {redraw(move || page.get(), sheet)}
        </div>
    }
    .into_any()
}

fn sheet(page: ClassPage) -> AnyView {
    let basis = format!("At level {}, with no gear", page.level);
    let basis = view! { <span class="hint">{basis}</span> }.into_any();
    let passives = (!page.passives.is_empty())
        .then(|| view! { <Panel title="Always on">{notes("notes", page.passives)}</Panel> });
    view! {
        <div class="columns">
            <div class="column wide">
                <Panel title="Abilities" class="later">
                    {abilities(page.abilities)}
                </Panel>
            </div>
            <div class="column">
                <Panel title="Figures" actions=Some(basis)>
                    {notes("ledger", page.stats)}
                    {notes("ledger", page.attributes)}
                </Panel>
                <Panel title="Resources">{notes("notes", page.resources)}</Panel>
                {passives}
            </div>
        </div>
    }
    .into_any()
}
