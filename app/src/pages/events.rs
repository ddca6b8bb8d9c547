//! The whole chronicle, filtered and paged.

use api::{
    FeedQuery, Topic,
    views::{EventsPage, Mention},
};
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    components::{Feed, FeedPager, Icon, KindTabs, PageHead, Person, Tab, part, redraw, when},
    live::session,
};

#[component]
pub fn Events(page: Memo<EventsPage>) -> impl IntoView {
    let session = session();
    let query = move || match session.topic.get() {
        Topic::Events { feed, .. } => feed,
        _ => FeedQuery::default(),
    };
    let changed = move |change: fn(&mut FeedQuery)| {
        Signal::derive(move || {
            let mut feed = query();
            change(&mut feed);
            session.href(&Topic::Events { feed, before: None })
        })
    };
    let ranks = view! {
        <nav class="tabs" aria-label="How much to show">
            <Tab href=changed(|feed| feed.notable = false) current=move || !query().notable>
                "Everything"
            </Tab>
            <Tab href=changed(|feed| feed.notable = true) current=move || query().notable>
                "Notable only"
            </Tab>
        </nav>
    };
    let narrowed = |words: AnyView, label: &'static str, href: Signal<String>| {
        view! {
            <p class="narrowed">
                {words}<a class="more" href=href>
                    {label}
                    <Icon glyph=lu::LuX />
                </a>
            </p>
        }
    };
    let resident = move |who: Option<Mention>| {
        let words = view! {
            "Only what involves "
            <Person who=who? />
        }
        .into_any();
        Some(narrowed(words, "Show everyone", changed(|feed| feed.resident = None)))
    };
    let story = move || {
        let words = "The chapters of one story, latest first.".into_any();
        narrowed(words, "Show all stories", changed(|feed| feed.story = None))
    };
    view! {
        <div class="reading">
            <PageHead
                title="Events"
                lede="The chronicle of the realm, written as it happens."
                actions=Some(ranks.into_any())
            />
            <div class="panel" id="feed">
                <KindTabs />
                {redraw(part!(page.resident), resident)}
                {when(move || query().story.is_some(), story)}
                <Feed
                    entries=part!(page.feed.items)
                    empty="Nothing of this kind has happened yet. Try another filter."
                />
                <FeedPager next=part!(page.feed.next) />
            </div>
        </div>
    }
    .into_any()
}
