//! The parts that the realm shares. Only the visitor listener has these pages, since it alone serves the files.

use api::views::{GalleryPage, PartCard, PartGroup};
use leptos::prelude::*;

use crate::{
    components::{Empty, PageHead, forms::CopyField, redraw},
    live::session,
};

pub fn gallery(page: Memo<Box<GalleryPage>>) -> AnyView {
    redraw(
        move || page.get(),
        |page| {
            let GalleryPage { chosen, groups } = *page;
            let is_empty = groups.is_empty();
            let head = chosen.map_or_else(|| view! {
            <PageHead title="Parts" lede="Pieces of this realm that any other may add, each under its own licence." />
            <Empty when_true=is_empty words="This realm shares no parts just now." />
        }.into_any(), whole);
            view! { {head}{Vec::from_iter(groups.into_iter().map(group))} }.into_any()
        },
    )
}

fn group(PartGroup { title, parts }: PartGroup) -> AnyView {
    view! {
        <h2 class="section-title" dir="auto">{title}</h2>
        <ul class="cards">{Vec::from_iter(parts.into_iter().map(card))}</ul>
    }
    .into_any()
}

fn picture(PartCard { image, role, .. }: &PartCard) -> AnyView {
    match image {
        Some(path) => {
            view! { <img class="part-picture" src=session().url(path) alt="" /> }.into_any()
        }
        None => {
            view! { <div class="part-picture" aria-hidden="true">{role.clone()}</div> }.into_any()
        }
    }
}

/// Its facts, and the line that adds it.
fn terms(PartCard { id, facts, .. }: &PartCard) -> AnyView {
    let fact = |[label, value]: [String; 2]| {
        view! { <div><dt>{label}</dt><dd dir="auto">{value}</dd></div> }.into_any()
    };
    let line = format!("emberwake part add {}/{id}", session().gallery_host().unwrap_or_default());
    view! {
        <dl class="facts">{Vec::from_iter(facts.iter().cloned().map(fact))}</dl>
        <CopyField label="The line that adds it" value=line />
    }
    .into_any()
}

fn card(part: PartCard) -> AnyView {
    let (picture, terms) = (picture(&part), terms(&part));
    view! {
        <li class="card part">
            {picture}
            <div class="card-head">
                <h3 dir="auto"><a href=session().gallery_url(&format!("{}/", part.id))>{part.name}</a></h3>
                <p class="kicker">{part.role}</p>
            </div>
            <p class="prose" dir="auto">{part.summary}</p>
            {terms}
        </li>
    }
    .into_any()
}

fn whole(part: PartCard) -> AnyView {
    let (session, [[width, height], [phone_width, phone_height]]) = (session(), part.aspects);
    let shape = format!("--wide:{width}/{height};--narrow:{phone_width}/{phone_height}");
    let preview = match part.page.as_ref().map(|path| session.url(path)) {
        Some(url) => view! {
            <iframe class="part-picture" title="Preview" sandbox="allow-scripts allow-pointer-lock" src=url.clone()></iframe>
            <a class="more" href=url target="_blank" rel="noopener external">"Open the preview in its own tab"</a>
        }
        .into_any(),
        None => picture(&part),
    };
    let terms = terms(&part);
    view! {
        <div class="page-head">
            <div>
                <p class="kicker">{part.role}</p>
                <h1 dir="auto">{part.name}</h1>
                <p class="lede" dir="auto">{part.summary}</p>
            </div>
        </div>
        <div class="columns">
            <div class="column wide" style=shape>{preview}</div>
            <div class="column">
                <div class="card part">
                    {terms}
                    <p class="hint">"Run that line beside your own realm, or paste it under Parts in your dashboard."</p>
                </div>
            </div>
        </div>
    }
    .into_any()
}
