//! The codex: classes, abilities and bosses. The server words it all from the content.

mod class;
mod dungeon;
pub mod plan;

use api::{
    CodexEntry, Topic,
    views::{ClassCard, CodexContents, CodexPage, DungeonCard},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Class, Difficulty, Keyword};

use crate::{
    components::{Icon, PageHead, count, entries, optional, redraw},
    live::session,
};

#[component]
pub fn Codex(page: Memo<Box<CodexPage>>) -> impl IntoView {
    macro_rules! kind {
        ($kind:path) => {
            move || if let $kind(part) = &**page.read() { Some(part.clone()) } else { None }
        };
    }
    match **page.read_untracked() {
        CodexPage::Contents(_) => redraw(kind!(CodexPage::Contents), |page| page.map(contents)),
        CodexPage::Class(_) => optional(kind!(CodexPage::Class), class::page),
        CodexPage::Dungeon(_) => optional(kind!(CodexPage::Dungeon), dungeon::page),
    }
}

fn href(entry: CodexEntry) -> String {
    session().href(&Topic::Codex(entry))
}

fn contents(CodexContents { classes, dungeons, .. }: CodexContents) -> AnyView {
    view! {
        <PageHead title="Codex" lede="Who goes down into the dark, and what is waiting there." />
        <h2 class="section-title">"Classes"</h2>
        <ul class="cards callings">{classes.into_iter().map(class_card).collect_view()}</ul>
        <h2 class="section-title">"Dungeons"</h2>
        <ul class="cards delves">{dungeons.into_iter().map(dungeon_card).collect_view()}</ul>
    }
    .into_any()
}

fn class_card(ClassCard { class, about, abilities }: ClassCard) -> AnyView {
    let summary =
        format!("{} · {}", class.role().label(), count(abilities, "ability", "abilities"));
    view! {
        <li class="card doorway" data-tint=class.key()>
            <div class="titled">
                {emblem(class)} <div>
                    <h3>
                        <a href=href(CodexEntry::class(class))>{class.label()}</a>
                    </h3>
                    <p class="kicker">{summary}</p>
                </div>
            </div>
            <p class="prose">{about}</p>
        </li>
    }
    .into_any()
}

fn dungeon_card(DungeonCard { id, name, about, level, bosses, plan }: DungeonCard) -> AnyView {
    view! {
        <li class="card doorway">
            {plan::drawing(&name, &plan)}
            <div class="card-head">
                <h3>
                    <a href=href(CodexEntry::dungeon(&id, Difficulty::Normal))>{name}</a>
                </h3>
                <p class="kicker">{format!("Level {level}")}</p>
            </div> <p class="prose">{about}</p> {entries::tags(bosses)}
        </li>
    }
    .into_any()
}

/// Decoration only: the name is always beside it.
fn emblem(class: Class) -> AnyView {
    let source = session().art(&format!("emblems/{}", class.key()));
    view! { <img class="emblem" src=source alt="" width="64" height="64" /> }.into_any()
}

/// The top of an entry's page. `tabs` choose what its numbers are for.
fn heading(
    mark: Option<AnyView>,
    kicker: String,
    name: String,
    about: String,
    tabs: AnyView,
) -> AnyView {
    view! {
        <a class="more" href=href(CodexEntry::Contents)>
            <Icon glyph=lu::LuChevronLeft />
            "The whole codex"
        </a>
        <div class="page-head">
            <div class="titled">
                {mark} <div>
                    <p class="kicker">{kicker}</p>
                    <h1>{name}</h1>
                    <p class="lede">{about}</p>
                </div>
            </div>
            {tabs}
        </div>
    }
    .into_any()
}
