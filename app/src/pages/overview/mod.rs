//! The first page: who is doing what, and the stories worth telling.

mod first_steps;
mod hero;
mod stories;

use api::{
    FeedQuery, Topic,
    views::{CommunitySummary, FeedEntry, MapView, OverviewPage, RunCard, Tale},
};
use hero::Hero;
use icondata_lu as lu;
use leptos::prelude::*;
use stories::Stories;
use terms::Keyword;

use crate::{
    components::{
        Camera, Feed, Icon, LiveMap, MapTabs, Panel, Parties, Whereabouts, each_fixed, optional,
        part, people, redraw, runs, when,
    },
    live::session,
};

const WHEREABOUTS_LISTED: usize = 6;

#[component]
pub fn Overview(page: Memo<OverviewPage>) -> impl IntoView {
    view! {
        <Hero page />
        <div class="columns">
            <div class="column wide">
                {optional(part!(page.map), map_panel)}
                {optional(part!(page.community), parties_panel)}
                {optional(part!(page.latest), latest_panel)}
            </div>
            <div class="column">
                {first_steps::first_steps()}
                {when(move || !page.read().tales.is_empty(), move || tales_panel(page))}
                {optional(part!(page.run), run_panel)}
                {optional(part!(page.stories), |stories| view! { <Stories stories /> })}
            </div>
        </div>
    }
    .into_any()
}

fn map_panel(map: Memo<MapView>) -> AnyView {
    let tabs = view! { <MapTabs map topic=|map| Topic::Overview { map } /> }.into_any();
    view! {
        <Panel title="Right now" class="map-panel" actions=Some(tabs)>
            <LiveMap map camera=Camera::Whole />
            <Whereabouts map most=WHEREABOUTS_LISTED />
            {onward(
                "Open the full map",
                move || Topic::World {
                    map: Some(map.read().id),
                },
            )}
        </Panel>
    }
    .into_any()
}

fn tales_panel(page: Memo<OverviewPage>) -> AnyView {
    let tale = |Tale { experience, zone, brief, cast, .. }| {
        view! {
            <li>
                <div class="tale">
                    <p class="kicker">{format!("{} in {}", experience.label(), zone.name)}</p>
                    <p class="sentence" dir="auto">{brief}</p>
                    {people(cast)}
                </div>
            </li>
        }
    };
    view! { <Panel title="Under way"><ul class="rows">{each_fixed(part!(page.tales), tale)}</ul></Panel> }.into_any()
}

fn run_panel(card: Memo<Box<RunCard>>) -> AnyView {
    view! {
        <Panel title="In the dungeons" actions=Some(onward("All runs", || Topic::Runs))>
            {redraw(move || card.get(), |card| runs::summary(&card, runs::watch_link(&card)))}
        </Panel>
    }
    .into_any()
}

fn parties_panel(summary: Memo<CommunitySummary>) -> AnyView {
    let community = || Topic::Community { guild: None, feed: FeedQuery::default(), before: None };
    view! {
        <Panel title="Parties" class="later" actions=Some(onward("Community", community))>
            <Parties summary />
        </Panel>
    }
    .into_any()
}

fn latest_panel(entries: Memo<Vec<FeedEntry>>) -> AnyView {
    let events = || Topic::Events { feed: FeedQuery::default(), before: None };
    view! {
        <Panel title="Latest" class="later" actions=Some(onward("All events", events))>
            <Feed entries empty="Nothing has happened yet. Give the residents a minute." />
        </Panel>
    }
    .into_any()
}

fn onward(label: &'static str, topic: impl Fn() -> Topic + Send + Sync + 'static) -> AnyView {
    let session = session();
    let href = Signal::derive(move || session.href(&topic()));
    view! {
        <a class="more" href=href>
            {label}
            <Icon glyph=lu::LuChevronRight />
        </a>
    }
    .into_any()
}
