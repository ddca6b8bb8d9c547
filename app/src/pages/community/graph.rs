//! Trust as a ring of residents with ties across it.
//!
//! A seat depends only on the order of the residents, never on the ties, so a change of trust
//! moves nobody.

use std::f32::consts::TAU;

use api::{
    Topic,
    views::{Mention, PublicGuild, Tie, TrustGraph, TrustNode},
};
use leptos::prelude::*;
use terms::{GuildId, Keyword, ResidentId};

use crate::{
    components::{
        Crest, Empty, Panel, ResidentLink, Tab, each, each_fixed, part, profile, steady,
        trust_tint, when,
    },
    live::session,
};

/// The ring is drawn about the origin, on a sheet 1000 across.
const RADIUS: f32 = 300.0;
const GUILD_TABS: usize = 8;
const TIES_IN_WORDS: usize = 40;

#[component]
pub fn Trust(graph: Memo<TrustGraph>, guilds: Memo<Vec<PublicGuild>>) -> impl IntoView {
    let session = session();
    let chosen = move || match *session.topic.read() {
        Topic::Community { guild, .. } => guild,
        _ => None,
    };
    let tab = move |(id, name): (Option<GuildId>, String)| {
        let href = move || {
            let mut topic = session.topic.get();
            if let Topic::Community { guild, .. } = &mut topic {
                *guild = id;
            }
            session.href(&topic)
        };
        view! {
            <Tab href current=move || chosen() == id>
                {name}
            </Tab>
        }
    };
    let tabs = move || {
        let guilds = guilds.read();
        let listed = guilds.iter().enumerate();
        let listed =
            listed.filter(|(rank, guild)| *rank < GUILD_TABS || Some(guild.id) == chosen());
        let everyone = std::iter::once((None, "Everyone".to_owned()));
        everyone.chain(listed.map(|(_, guild)| (Some(guild.id), guild.name.clone()))).collect()
    };
    let has_ties = move || !graph.read().ties.is_empty();
    view! {
        <div id="trust">
            <Panel title="Trust">
                <nav class="tabs" aria-label="Whose trust">
                    {each_fixed(tabs, tab)}
                </nav>
                <Empty
                    when_true=move || !has_ties()
                    words="No trust has been won or lost here yet. It grows as residents talk and quest together."
                />
                {when(
                    has_ties,
                    move || {
                        view! {
                            <Ring graph />
                            <InWords graph />
                        }
                    },
                )}
            </Panel>
        </div>
    }
    .into_any()
}

#[component]
fn Ring(graph: Memo<TrustGraph>) -> impl IntoView {
    let singled_out = RwSignal::new(None::<ResidentId>);
    let seats =
        Memo::new(move |_| graph.read().nodes.iter().map(|node| node.id).collect::<Vec<_>>());
    // In ten-thousandths of a turn, clockwise from three o'clock. The first seat is at the top.
    let seat = move |id| {
        let seats = seats.read();
        let index = seats.iter().position(|seated| *seated == id).unwrap_or_default();
        (index * 10_000 + 5_000) / seats.len().max(1) + 7_500
    };
    let line = move |tie: Memo<Tie>| {
        let Tie { from, to, .. } = tie.get_untracked();
        let class = move || {
            let is_lit = singled_out.get().map(|id| id == from || id == to);
            is_lit.map(|is_lit| if is_lit { "lit" } else { "dim" })
        };
        view! {
            <path
                class=class
                d=move || chord(seat(from), seat(to))
                data-tint=move || trust_tint(tie.read().trust)
                style=move || format!("--strength:{}", tie.read().trust.unsigned_abs())
            ></path>
        }
    };
    let node = move |node: Memo<TrustNode>| {
        let of = node.get_untracked().resident;
        let Mention { id, faction, .. } = of;
        let is_west = move || (2_500..7_500).contains(&(seat(id) % 10_000));
        view! {
            <a
                class=move || if is_west() { "seat west" } else { "seat" }
                style=move || format!("--seat:{}", seat(id))
                href=session().href_if_shown(&profile(id))
                title=move || node.read().guild.as_ref().map(|guild| guild.name.clone())
                data-tint=faction.key()
                on:pointerenter=move |_| singled_out.set(Some(id))
                on:pointerleave=move |_| singled_out.set(None)
                on:focus=move |_| singled_out.set(Some(id))
                on:blur=move |_| _ = singled_out.try_set(None)
            >
                <Crest of />
                <span>{part!(node.resident.name)}</span>
            </a>
        }
    };
    view! {
        <div
            class="ring"
            role="group"
            aria-label="Trust graph"
            style=move || format!("--seats:{}", seats.read().len())
        >
            <svg viewBox="-500 -500 1000 1000" aria-hidden="true">
                <circle r="300"></circle>
                {each(part!(graph.ties), |tie| tie.id, line)}
            </svg>
            {each(part!(graph.nodes), |node| node.id.0.into(), node)}
        </div>
        <p class="legend">
            <span class="stroke" data-tint="trust">
                "Trust"
            </span>
            <span class="stroke" data-tint="distrust">
                "Distrust"
            </span>
            <span class="how">
                "A bolder line is a stronger feeling. Point at a name to see only theirs."
            </span>
        </p>
    }
    .into_any()
}

/// A curve that bows toward the middle, and a little to its own left so that the tie in the other
/// direction shows beside it.
fn chord(from: usize, to: usize) -> String {
    let point = |seat: usize| {
        let (sine, cosine) = (seat as f32 / 10_000.0 * TAU).sin_cos();
        ((cosine * RADIUS) as i32, (sine * RADIUS) as i32)
    };
    let ((x1, y1), (x2, y2)) = (point(from), point(to));
    let (x, y) = ((x1 + x2) / 4 + (y2 - y1) / 30, (y1 + y2) / 4 + (x1 - x2) / 30);
    format!("M{x1} {y1}Q{x} {y} {x2} {y2}")
}

#[component]
fn InWords(graph: Memo<TrustGraph>) -> impl IntoView {
    let strongest = move || {
        let graph = graph.read();
        let who = |id| Some(graph.nodes.iter().find(|node| node.id == id)?.resident.clone());
        let by_strength = (1..=100).rev().flat_map(|strength| {
            graph.ties.iter().filter(move |tie| tie.trust.unsigned_abs() == strength)
        });
        let named = by_strength.filter_map(|tie| Some((who(tie.from)?, who(tie.to)?, tie.trust)));
        named.take(TIES_IN_WORDS).collect()
    };
    let row = |(from, to, trust): (Mention, Mention, i8)| {
        view! {
            <li>
                <ResidentLink id=from.id name=from.name />
                {if trust < 0 { " distrusts " } else { " trusts " }}
                <ResidentLink id=to.id name=to.name />
                {format!(" ({trust:+})")}
            </li>
        }
    };
    view! {
        <details class="in-words">
            <summary>"The strongest ties, in words"</summary>
            <ol>{each_fixed(steady(".in-words ol", strongest), row)}</ol>
        </details>
    }
    .into_any()
}
