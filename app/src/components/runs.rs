//! Figures, parties and runs, wherever they are shown outside a fight.

use api::{
    RunState, Topic,
    views::{BossName, RunCard, SitterView},
};
use client::drawings::figure_name;
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Class, Cloak, Difficulty, Keyword, Look, ResidentId, Trim};

use super::{Badge, Date, Icon, ResidentLink, badge, each_fixed};
use crate::live::session;

/// A member's class, cloak and gear.
pub type Likeness = (Class, Cloak, Look);

/// The fight's own drawing, standing still. Decoration only: a name is always beside it.
fn effigy(class: &'static str, drawing: &str, cloak: Cloak, look: Look) -> AnyView {
    let (assets, cloak) = (session().assets(), cloak.colour().unwrap_or("none"));
    let style = format!("--drawing:url({assets}/figures/{drawing}.svg);--cloak:{cloak}");
    let trim = |((_, corners), colour): (Trim, &'static str)| {
        let points = String::from_iter(corners.iter().map(|[x, y]| format!("{x},{y} ")));
        view! { <polygon points=points fill=colour></polygon> }
    };
    let gear = (look != Look::default()).then(|| view! { <svg viewBox="0 0 128 128" aria-hidden="true">{look.trims().map(trim).collect_view()}</svg> });
    view! { <span class=class style=style>{gear}</span> }.into_any()
}

pub fn figure((class, cloak, look): Likeness) -> AnyView {
    effigy("effigy", class.key(), cloak, look)
}

/// A party that faces a boss. `None` is a place that is still open.
pub fn lineup(
    party: impl DoubleEndedIterator<Item = Option<Likeness>>,
    boss: Option<&BossName>,
) -> AnyView {
    let member = |member: Option<_>| match member {
        Some(likeness) => figure(likeness),
        None => effigy("effigy open", Class::Wayhunter.key(), Cloak::None, Look::default()),
    };
    let boss = boss.map(|boss| {
        effigy("effigy foe", figure_name(&boss.creature), Cloak::None, Look::default())
    });
    view! { <div class="lineup">{party.rev().map(member).collect_view()}{boss}</div> }.into_any()
}

pub fn lineup_of(card: &RunCard) -> AnyView {
    let party: Vec<_> =
        card.party().map(|sitter| Some((sitter.class, sitter.cloak, sitter.look))).collect();
    lineup(
        party.into_iter(),
        card.bosses.get(usize::from(card.bosses_defeated)).or(card.bosses.last()),
    )
}

pub fn title(card: &RunCard) -> String {
    card.storm
        .as_ref()
        .map_or_else(|| card.dungeon.clone(), |it| format!("{}, level {}", card.dungeon, it.level))
}

pub fn progress(card: &RunCard) -> String {
    let (beaten, all) = (usize::from(card.bosses_defeated), card.bosses.len());
    let progress = match (card.state, card.bosses.get(beaten), &card.bosses[..]) {
        (RunState::Live, Some(next), [_]) => format!("Facing {}", next.name),
        (RunState::Live, Some(next), _) => format!("Boss {} of {all}: {}", beaten + 1, next.name),
        (_, None, [only]) => format!("{} was beaten", only.name),
        (_, Some(next), [_]) => format!("{} still stands", next.name),
        _ => format!("{beaten} of {all} bosses beaten"),
    };
    if card.difficulty == Difficulty::Normal {
        progress
    } else {
        format!("{progress} · {}", card.difficulty.label())
    }
}

/// Said wherever a game's bots can be in a run.
pub fn copies_note() -> Option<AnyView> {
    let words = "A bot plays here as a copy. Its own character stays in the game, and nothing here can harm it.";
    (!session().world().is_built_in()).then(|| view! { <p class="hint">{words}</p> }.into_any())
}

pub fn sitter_name(sitter: &SitterView) -> AnyView {
    member_name(sitter.name.clone(), sitter.resident, sitter.is_ai)
}

pub fn member_name(name: String, resident: Option<ResidentId>, is_ai: bool) -> AnyView {
    let name = match resident {
        Some(id) => view! { <ResidentLink id name /> }.into_any(),
        None => view! { <bdi class="name">{name}</bdi> }.into_any(),
    };
    (name, is_ai.then(|| view! { <span class="ai">"AI"</span> })).into_any()
}

pub fn watch_link(card: &RunCard) -> AnyView {
    let label = if card.state == RunState::Live { "Watch" } else { "Watch the replay" };
    view! {
        <a class="button small" class:primary=card.state == RunState::Live href=session().href(&Topic::run(card.id, true))>
            <Icon glyph=lu::LuEye />
            {label}
        </a>
    }
    .into_any()
}

pub fn summary(card: &RunCard, action: AnyView) -> AnyView {
    let names = card.party().map(|sitter| view! { <li>{sitter_name(sitter)}</li> }).collect_view();
    view! {
        {lineup_of(card)}
        <div class="card-head">
            <h3>
                <a href=session().href(&Topic::run(card.id, false))>{title(card)}</a>
            </h3>
            {card.is_test.then(|| view! { <Badge tint="quiet" label="Test" /> })}
            {badge(card.state)}
        </div>
        <p class="hint">{progress(card)}</p>
        <ul class="company">{names}</ul>
        <div class="card-foot">{action} <Date at=card.started_at /></div>
    }
    .into_any()
}

/// A heading and the cards under it, or nothing while there are none.
pub fn cards(
    title: &'static str,
    runs: Signal<Vec<RunCard>>,
    action: fn(&RunCard) -> AnyView,
) -> AnyView {
    let card = move |card: RunCard| view! { <li class="card">{summary(&card, action(&card))}</li> };
    super::when(
        move || !runs.read().is_empty(),
        move || {
            view! {
                <section class="run-cards" aria-label=title>
                    <h2 class="section-title">{title}</h2>
                    <ul class="cards">{each_fixed(move || runs.get(), card)}</ul>
                </section>
            }
        },
    )
}
