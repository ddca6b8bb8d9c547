//! The top stories, each with the chapters that led to it.

use api::{
    FeedQuery, Topic,
    views::{Chapter, FeedEntry, Story},
};
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{
        Ago, Crests, Empty, Icon, Panel, Words, ZoneLink, each_fixed, kind_glyph, steady_feed,
    },
    live::session,
};

#[component]
pub fn Stories(stories: Memo<Vec<Story>>) -> impl IntoView {
    let notable = FeedQuery { notable: true, ..FeedQuery::default() };
    let more = super::onward("More stories", move || Topic::Events {
        feed: notable.clone(),
        before: None,
    });
    view! {
        <Panel title="Top stories" actions=Some(more)>
            <Empty
                when_true=move || stories.read().is_empty()
                words="No tale is worth the telling yet. Rivalries, rescues and firsts will appear here."
            />
            <ol class="stories">
                {each_fixed(steady_feed(".stories", move || stories.get()), story)}
            </ol>
        </Panel>
    }
    .into_any()
}

fn story(Story { entry, earlier, .. }: Story) -> AnyView {
    let FeedEntry { at, kind, sentence, cast, zone, story, .. } = entry;
    let chapters = (!earlier.is_empty()).then(|| {
        let feed = FeedQuery { story, ..FeedQuery::default() };
        let whole = session().href(&Topic::Events { feed, before: None });
        view! {
            <div class="chapters">
                <ol aria-label="Earlier chapters">
                    {earlier.into_iter().map(chapter).collect_view()}
                </ol>
                <a href=whole>"Read the whole story"</a>
            </div>
        }
        .into_any()
    });
    view! {
        <li class="story" data-tint=kind.key()>
            <Crests cast most=2 />
            <p class="meta">
                <span class="kicker">
                    <Icon glyph=kind_glyph(kind) />
                    {kind.label()}
                </span>
                <Ago at />
                {zone.map(|zone| view! { <ZoneLink zone /> })}
            </p>
            <p class="sentence">
                <Words sentence />
            </p>
            {chapters}
        </li>
    }
    .into_any()
}

fn chapter(Chapter { at, sentence, .. }: Chapter) -> AnyView {
    view! {
        <li>
            <Words sentence />
            " "
            <Ago at />
        </li>
    }
    .into_any()
}
