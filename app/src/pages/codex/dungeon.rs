//! One dungeon and all who wait in it, at a difficulty of the reader's choosing.

use api::{
    CodexEntry,
    views::{CodexCreature, DungeonPage},
};
use leptos::prelude::*;
use terms::{Difficulty, Keyword};

use super::{heading, href, plan};
use crate::components::{
    Panel, Tab,
    entries::{abilities, notes},
    redraw,
};
use crate::live::session;

pub fn page(page: Memo<DungeonPage>) -> AnyView {
    let card = page.read_untracked().card.clone();
    let tab = |&difficulty: &Difficulty| {
        let current = Signal::derive(move || page.read().difficulty == difficulty);
        let href = href(CodexEntry::dungeon(&card.id, difficulty));
        view! {
            <Tab href current>
                {difficulty.label()}
            </Tab>
        }
    };
    let tabs = view! {
        <nav class="tabs" aria-label="Difficulty">
            {Difficulty::ALL.iter().map(tab).collect_view()}
        </nav>
    };
    let kicker = format!("Level {} dungeon", card.level);
    view! {
        <div class="folio">
            {heading(None, kicker, card.name, card.about, tabs.into_any())}
            {redraw(move || page.get(), guide)}
        </div>
    }
    .into_any()
}

fn guide(DungeonPage { card, bosses, others, parts, .. }: DungeonPage) -> AnyView {
    let link = |[id, name]: [String; 2]| {
        view! { <li><a href=session().gallery_url(&format!("{id}/"))>{name}</a></li> }.into_any()
    };
    let parts = (!parts.is_empty()).then(|| {
        let links = Vec::from_iter(parts.into_iter().map(link));
        view! { <Panel title="Its shared parts"><ul class="rows">{links}</ul></Panel> }.into_any()
    });
    let bosses = (1..).zip(bosses).map(|(number, boss)| creature(boss, Some(number)));
    view! {
        <div class="columns">
            <div class="column wide">
                <div class="later folio">{bosses.collect_view()}</div>
            </div>
            <div class="column pinned">
                <Panel title="Plan">
                    {plan::drawing(&card.name, &card.plan)}
                    <p class="hint">
                        "The ring is the entrance, numbers are bosses, and dots are the rest. Not \
                        everything here can be seen. Figures are for a party of five, before armour."
                    </p>
                </Panel>
                {parts}
            </div>
        </div>
        <h2 class="section-title">"On the way"</h2>
        <div class="cards denizens">
            {others.into_iter().map(|other| creature(other, None)).collect_view()}
        </div>
    }
    .into_any()
}

/// A boss has a number, as on the plan.
fn creature(creature: CodexCreature, number: Option<u32>) -> AnyView {
    let name = creature.name.clone();
    let title = match number {
        Some(number) => view! {
            <h2>
                <span class="ordinal">{number.to_string()}</span>
                {name}
            </h2>
        }
        .into_any(),
        None => view! { <h3>{name}</h3> }.into_any(),
    };
    view! {
        <section class="card creature" aria-label=creature.name>
            <div class="card-head">
                {title} <p class="meta">
                    <b>{creature.health}</b>
                    <span>{creature.stats}</span>
                </p>
            </div>
            {(!creature.about.is_empty()).then(|| view! { <p class="lore">{creature.about}</p> })}
            {notes("signature", creature.signature.into_iter().collect())}
            {abilities(creature.abilities)}
            {notes("notes", creature.traits)}
        </section>
    }
    .into_any()
}
