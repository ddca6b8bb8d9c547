//! The feed: what has happened, newest first, with its filters and its way back in time.

use api::{
    FeedQuery, Topic,
    views::{FeedEntry, TrustChange},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{EventId, EventKind, Keyword, ProposalState, Sentence, Speech};

use super::{
    Ago, Badge, Empty, Glyph, Icon, Tab, Words, ZoneLink, badge, each_fixed, steady_feed, when,
};
use crate::live::session;

pub fn kind_glyph(kind: EventKind) -> Glyph {
    match kind {
        EventKind::Party => lu::LuUsers,
        EventKind::Guild => lu::LuFlag,
        EventKind::Talk => lu::LuMessageCircle,
        EventKind::Quest => lu::LuScroll,
        EventKind::Fight => lu::LuSwords,
        EventKind::Friendship => lu::LuHeart,
        EventKind::Rivalry => lu::LuZap,
        EventKind::Travel => lu::LuCompass,
        EventKind::Trade => lu::LuCoins,
        EventKind::Life => lu::LuSparkles,
    }
}

#[component]
pub fn Feed(
    #[prop(into)] entries: Signal<Vec<FeedEntry>>,
    /// What to say when there are none.
    empty: &'static str,
) -> impl IntoView {
    let listed = steady_feed(".feed", move || entries.get());
    view! {
        <Empty when_true=move || entries.read().is_empty() words=empty />
        <ol class="feed">{each_fixed(listed, |entry| view! { <Entry entry /> })}</ol>
    }
    .into_any()
}

#[component]
fn Entry(entry: FeedEntry) -> impl IntoView {
    let FeedEntry { at, kind, sentence, talk, trust, zone, story, notable, state, .. } = entry;
    let story = story.and_then(|story| {
        let feed = FeedQuery { story: Some(story), ..FeedQuery::default() };
        let href = session().href_if_shown(&Topic::Events { feed, before: None })?;
        Some(view! { <a href=href>"Whole story"</a> }.into_any())
    });
    let talk = (!talk.is_empty()).then(|| {
        view! { <ul class="talk">{talk.into_iter().map(line).collect_view()}</ul> }.into_any()
    });
    view! {
        <li class=if notable { "entry notable" } else { "entry" } data-tint=kind.key()>
            <span class="seal" role="img" aria-label=kind.label()>
                <Icon glyph=kind_glyph(kind) />
            </span>
            <div>
                <p class="sentence">
                    <Words sentence />
                </p>
                {talk}
                <p class="meta">
                    {(state != ProposalState::Confirmed).then(|| badge(state))}
                    {entry.staff_only.then(|| view! { <Badge tint="quiet" label="Staff only" /> })}
                    {entry.voiced.then(|| view! { <Badge tint="model" label="In a model's words" /> })}
                    <Ago at /> {zone.map(|zone| view! { <ZoneLink zone /> })} {story}
                    {trust_changes(&trust)}
                </p>
            </div>
        </li>
    }
    .into_any()
}

fn line(Speech { speaker, words }: Speech) -> AnyView {
    view! {
        <li>
            <b>
                <Words sentence=Sentence(vec![speaker]) />
            </b>
            " "
            <q>
                <Words sentence=words />
            </q>
        </li>
    }
    .into_any()
}

/// A change that is the same both ways is told once.
fn trust_changes(changes: &[TrustChange]) -> Vec<AnyView> {
    let mut told = Vec::new();
    for (index, TrustChange { from, to, change, trust }) in changes.iter().enumerate() {
        let mirror = changes
            .iter()
            .position(|other| (&other.from, &other.to, other.change) == (to, from, *change));
        if mirror.is_some_and(|mirror| mirror < index) {
            continue;
        }
        let words = match mirror.map(|mirror| changes[mirror].trust) {
            None => format!(" {} → {}, now\u{a0}{trust}", from.text, to.text),
            Some(back) if back == *trust => {
                format!(" {} ↔ {}, now\u{a0}{trust}", from.text, to.text)
            }
            Some(back) => format!(" {} ↔ {}, now\u{a0}{trust} and {back}", from.text, to.text),
        };
        let view = view! {
            <span class="trust-change" data-tint=super::trust_tint(*change)>
                <b>{format!("{change:+} trust")}</b>
                {words}
            </span>
        };
        told.push(view.into_any());
    }
    told
}

/// The filter and the place in time of whichever page's feed is shown.
fn parts(topic: &mut Topic) -> (Option<&mut FeedQuery>, Option<&mut Option<EventId>>) {
    match topic {
        Topic::Community { feed, before, .. } | Topic::Events { feed, before } => {
            (Some(feed), Some(before))
        }
        Topic::Profile { before, .. } => (None, Some(before)),
        _ => (None, None),
    }
}

#[component]
pub fn KindTabs() -> impl IntoView {
    let session = session();
    let tab = move |kind: Option<EventKind>| {
        let href = move || {
            let mut topic = session.topic.get();
            if let (Some(feed), Some(before)) = parts(&mut topic) {
                (feed.kind, *before) = (kind, None);
            }
            session.href(&topic)
        };
        let current =
            move || parts(&mut session.topic.get()).0.is_some_and(|feed| feed.kind == kind);
        let icon = kind.map(|kind| {
            view! {
                <span data-tint=kind.key()>
                    <Icon glyph=kind_glyph(kind) />
                </span>
            }
        });
        view! {
            <Tab href current>
                {icon}
                {kind.map_or("All", Keyword::label)}
            </Tab>
        }
    };
    let kinds = std::iter::once(None).chain(EventKind::ALL.iter().copied().map(Some));
    view! {
        <nav class="tabs" aria-label="Kinds of event">
            {kinds.map(tab).collect_view()}
        </nav>
    }
    .into_any()
}

/// Its links lead to the head of the feed, which has the id `feed`.
#[component]
pub fn FeedPager(#[prop(into)] next: Signal<Option<String>>) -> impl IntoView {
    let session = session();
    let from = move |cursor: Option<String>| {
        let mut topic = session.topic.get();
        if let (_, Some(before)) = parts(&mut topic) {
            *before = cursor.and_then(|cursor| cursor.parse().ok());
        }
        session.href(&topic) + "#feed"
    };
    let is_paged = move || parts(&mut session.topic.get()).1.is_some_and(|before| before.is_some());
    let newest = move || {
        view! {
            <a class="button" href=move || from(None)>
                <Icon glyph=lu::LuChevronLeft />
                "Newest"
            </a>
        }
    };
    let older = move || {
        view! {
            <a class="button onward" href=move || from(next.get())>
                "Older"
                <Icon glyph=lu::LuChevronRight />
            </a>
        }
    };
    view! {
        <div class="pager">
            {when(is_paged, newest)}{when(move || next.read().is_some(), older)}
        </div>
    }
    .into_any()
}
