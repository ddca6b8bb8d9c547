//! Residents wherever they are named: links, crests, and sentences that mention them.

use api::{
    ResidentQuery, Topic,
    views::{Mention, Noted, ZoneName},
};
use leptos::prelude::*;
use terms::{Keyword, ResidentId, Sentence, Span};

use crate::live::session;

pub fn profile(id: ResidentId) -> Topic {
    Topic::Profile { id, before: None }
}

/// The list of residents, under whatever filter `narrow` sets.
pub fn residents_where(narrow: impl FnOnce(&mut ResidentQuery)) -> Topic {
    let mut query = ResidentQuery::default();
    narrow(&mut query);
    Topic::Residents { query, page: 1 }
}

#[component]
pub fn ResidentLink(id: ResidentId, name: String) -> impl IntoView {
    view! {
        <a class="name" href=session().href_if_shown(&profile(id))>
            <bdi>{name}</bdi>
        </a>
    }
    .into_any()
}

#[component]
pub fn ZoneLink(zone: ZoneName) -> impl IntoView {
    let there = residents_where(|query| query.zone = Some(zone.id));
    view! { <a href=session().href_if_shown(&there)>{zone.name}</a> }.into_any()
}

/// Decoration only: the name is always beside it.
#[component]
pub fn Crest(of: Mention) -> impl IntoView {
    let path = format!("crests/{}/{}/{}", of.id, of.class.key(), of.faction.key());
    view! {
        <img
            class="crest"
            src=session().art(&path)
            alt=""
            width="64"
            height="72"
            draggable="false"
        />
    }
    .into_any()
}

/// A few crests, overlapping.
#[component]
pub fn Crests(cast: Vec<Mention>, most: usize) -> impl IntoView {
    let crests = cast.into_iter().take(most).map(|of| view! { <Crest of /> }).collect_view();
    view! { <span class="crests">{crests}</span> }.into_any()
}

/// A crest and a name.
#[component]
pub fn Person(who: Mention) -> impl IntoView {
    let crest = view! { <Crest of=who.clone() /> };
    view! { <span class="person">{crest}<ResidentLink id=who.id name=who.name /></span> }.into_any()
}

/// A sentence whose names are links.
#[component]
pub fn Words(sentence: Sentence) -> impl IntoView {
    let span = |Span { text, resident }| match resident {
        Some(id) => view! { <ResidentLink id name=text /> }.into_any(),
        None => text.into_any(),
    };
    sentence.0.into_iter().map(span).collect_view().into_any()
}

/// Crests and names, side by side.
pub fn people(everyone: Vec<Mention>) -> AnyView {
    let person = |who| view! { <li><Person who /></li> };
    view! { <ul class="people">{everyone.into_iter().map(person).collect_view()}</ul> }.into_any()
}

/// A row of a list.
pub fn noted(Noted { resident, note }: Noted) -> AnyView {
    view! { <li class="noted"><Person who=resident /><span class="hint">{note}</span></li> }
        .into_any()
}

pub fn trust_tint(trust: impl Into<i32>) -> &'static str {
    if trust.into() < 0 { "distrust" } else { "trust" }
}
