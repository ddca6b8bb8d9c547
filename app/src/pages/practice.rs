//! Choosing what to practise. The fight itself needs nothing more from the server.

use api::{PracticeQuery, Topic, views::PracticePage};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Class, Difficulty, Keyword};

use crate::{
    components::{Icon, PageHead, Panel, Tab, entries, redraw, when},
    game::{FightScreen, Venue},
    live::session,
};

#[component]
pub fn Practice(page: Memo<Box<PracticePage>>) -> impl IntoView {
    let session = session();
    let query = Memo::new(move |_| match session.topic.get() {
        Topic::Practice(query) => query,
        _ => PracticeQuery::default(),
    });
    let is_playing = RwSignal::new(query.read_untracked().start);
    // Each choice is a link to the same page with one thing changed.
    let choice = move |label: String, is_chosen: Signal<bool>, change: Change| {
        let href = move || {
            session.href(&Topic::Practice(change(PracticeQuery { start: false, ..query.get() })))
        };
        view! {
            <Tab href=Signal::derive(href) current=is_chosen>
                {label}
            </Tab>
        }
        .into_any()
    };
    let classes = Class::ALL.iter().map(|&class| {
        let label = format!("{} · {}", class.label(), class.role().label().to_lowercase());
        let is_chosen = Signal::derive(move || query.read().class == class);
        choice(label, is_chosen, Box::new(move |query| PracticeQuery { class, ..query }))
    });
    let dungeons =
        page.read_untracked().dungeons.clone().into_iter().enumerate().map(|(index, card)| {
            let is_chosen = Signal::derive(move || page.read().chosen == index);
            choice(card.name, is_chosen, Box::new(move |query| query.in_dungeon(&card.id)))
        });
    let bosses = move |names: Vec<String>| {
        let whole = (None, "The whole dungeon".to_owned());
        let each = [whole].into_iter().chain((1..).map(Some).zip(names)).map(|(boss, name)| {
            let is_chosen = Signal::derive(move || query.read().boss == boss);
            choice(name, is_chosen, Box::new(move |query| PracticeQuery { boss, ..query }))
        });
        choices("Fight", each.collect())
    };
    let difficulties = Difficulty::ALL.iter().map(|&difficulty| {
        let is_chosen = Signal::derive(move || query.read().difficulty == difficulty);
        let change = move |query| PracticeQuery { difficulty, ..query };
        choice(difficulty.label().to_owned(), is_chosen, Box::new(change))
    });
    let rows = (
        choices("Class", classes.collect()),
        choices("Dungeon", dungeons.collect()),
        redraw(move || page.with(|page| page.dungeons[page.chosen].bosses.clone()), bosses),
        choices("Difficulty", difficulties.collect()),
    );
    let is_unready = move || !session.hydrated.get() || session.loading.get();
    let fight = move || view! { <FightScreen venue=Venue::Practice(page.get_untracked(), query.get_untracked()) is_playing /> };
    view! {
        <PageHead
            title="Practice"
            lede="A dungeon with four companions, all in this browser. It needs no account, and the realm never hears of it."
        />
        <div class="columns">
            <div class="column">
                <Panel title="Your run">
                    {rows}
                    <button type="button" class="button primary" disabled=is_unready on:click=move |_| is_playing.set(true)>
                        <Icon glyph=lu::LuPlay />
                        "Play"
                    </button>
                    {when(move || !session.hydrated.get(), || view! { <p class="hint">"Playing needs JavaScript and WebAssembly."</p> })}
                </Panel>
            </div>
            <div class="column wide">{redraw(move || page.read().class.clone(), kit)}</div>
        </div>
        {when(move || is_playing.get() && session.hydrated.get(), fight)}
    }
    .into_any()
}

type Change = Box<dyn Fn(PracticeQuery) -> PracticeQuery + Send + Sync>;

fn choices(label: &'static str, tabs: Vec<AnyView>) -> AnyView {
    view! {
        <nav class="run-choice" aria-label=label>
            <p class="minor">{label}</p>
            <div class="tabs">{tabs}</div>
        </nav>
    }
    .into_any()
}

fn kit(mut class: api::views::ClassPage) -> AnyView {
    class.abilities.retain(|ability| ability.is_usable);
    let level = format!("{}, level {}", class.card.class.label(), class.level);
    let level = view! { <span class="hint">{level}</span> }.into_any();
    view! {
        <Panel title="What you bring" actions=Some(level)>
            <p class="prose">{class.card.about}</p>
            {entries::abilities(class.abilities)}
        </Panel>
    }
    .into_any()
}
