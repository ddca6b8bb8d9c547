//! How the residents stand with each other: parties, guilds, trust, and what changed it.

mod graph;
mod guilds;
mod steering;

use api::views::{CommunityPage, FeedEntry, List, Restricted};
use graph::Trust;
use guilds::Guilds;
use leptos::prelude::*;
use steering::{Proposals, Switches};

use super::shown;
use crate::{
    components::{Feed, FeedPager, KindTabs, PageHead, Panel, Parties, optional, part},
    live::session,
};

#[component]
pub fn Community(page: Memo<CommunityPage>) -> impl IntoView {
    let session = session();
    let staff = shown!(session.restricted, Restricted::Community);
    let summary = Memo::new(move |_| page.read().summary.clone());
    let guilds = Memo::new(move |_| page.read().guilds.clone());
    let graph = Memo::new(move |_| page.read().graph.clone());
    view! {
        <PageHead
            title="Community"
            lede="Who travels with whom, who trusts whom, and who does not."
        />
        <div class="columns">
            <div class="column wide">
                <Trust graph guilds />
            </div>
            <div class="column">
                {optional(staff, |staff| view! { <Switches staff /> })}
                <Panel title="Parties" class="roll">
                    <Parties summary />
                </Panel>
            </div>
        </div>
        <Guilds guilds total=part!(summary.guild_count) />
        <div class="columns">
            <div class="column wide">{optional(part!(page.feed), feed_panel)}</div>
            <div class="column">
                {optional(move || staff()?.obstacles, steering::obstacles)}
                {optional(staff, |staff| view! { <Proposals staff /> })}
            </div>
        </div>
    }
    .into_any()
}

fn feed_panel(feed: Memo<List<FeedEntry>>) -> AnyView {
    view! {
        <div id="feed">
            <Panel title="Among the residents">
                <KindTabs />
                <Feed
                    entries=part!(feed.items)
                    empty="Nothing of this kind has happened yet. Try another."
                />
                <FeedPager next=part!(feed.next) />
            </Panel>
        </div>
    }
    .into_any()
}
