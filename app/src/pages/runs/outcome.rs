//! What a run gave its viewer, and its place in a climb.

use api::{
    Topic,
    views::{RunCard, RunPage, StormCard},
};
use leptos::prelude::*;
use terms::{Keyword, RunId};

use crate::{
    components::{Panel, each_fixed, entries, facts, redraw, when},
    live::session,
};

pub fn rewards(page: Memo<Box<RunPage>>) -> AnyView {
    let all = move || page.read().own.as_ref().map(|own| own.rewards.clone()).unwrap_or_default();
    let character = page.read_untracked().own.as_ref().and_then(|own| own.character);
    let panel = move || {
        let link = character.map(|id| view! { <a class="button small" href=session().href(&Topic::Character(id))>"Your character"</a> }.into_any());
        view! { <Panel title="Your rewards" actions=link><ul class="rows">{each_fixed(all, |words| view! { <li>{words}</li> })}</ul></Panel> }
    };
    when(move || !all().is_empty(), panel)
}

pub fn climb(card: Memo<RunCard>) -> AnyView {
    redraw(move || card.read().storm.clone(), |storm| storm.map(|storm| level(*storm)))
}

fn level(
    StormCard { level, mode, is_milestone, resurrections, affixes, previous, next, ending }: StormCard,
) -> AnyView {
    let link = |run: Option<RunId>, level: u32| {
        run.map(|run| view! { <a class="button small" href=session().href(&Topic::run(run, false))>{format!("Level {level}")}</a> })
    };
    let links = view! { {link(previous, level - 1)}{link(next, level + 1)} };
    let facts = facts(
        "facts",
        vec![
            ("Mode", Some(mode.label().to_owned())),
            ("Encounter", is_milestone.then(|| "Milestone".to_owned())),
            ("Resurrections at its start", Some(resurrections.to_string())),
            ("The climb ended", ending),
        ],
    );
    view! { <Panel title="The climb" actions=Some(links.into_any())>{facts}{entries::notes("glossary", affixes)}</Panel> }.into_any()
}
