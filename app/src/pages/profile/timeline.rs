//! A page of a resident's history as a chart: a lane for each kind of event, across time.

use api::views::{FeedEntry, List};
use leptos::prelude::*;
use terms::{EventKind, Keyword, RealmTime};

use crate::components::redraw;

/// With fewer, the list below says it all.
const FEWEST_CHARTED: usize = 4;

#[component]
pub fn Timeline(feed: Memo<List<FeedEntry>>) -> impl IntoView {
    let moments = move || feed.read().items.iter().map(|entry| (entry.kind, entry.at)).collect();
    redraw(moments, chart)
}

/// `moments` are latest first.
fn chart(moments: Vec<(EventKind, RealmTime)>) -> Option<AnyView> {
    let (&(_, last), &(_, first)) = moments.first().zip(moments.last())?;
    if moments.len() < FEWEST_CHARTED {
        return None;
    }
    let lane = |kind: &EventKind| {
        let times = moments.iter().filter(|(of, _)| of == kind);
        let dots: Vec<_> = times
            .map(|(_, at)| format!("left:{}%", at.since(first) * 100 / last.since(first).max(1)))
            .map(|style| view! { <i style=style></i> })
            .collect();
        let tally = dots.len();
        (tally > 0).then(|| {
            view! {
                <li data-tint=kind.key()>
                    <span>{kind.label()}</span>
                    <span class="lane">{dots}</span>
                    <b>{tally.to_string()}</b>
                </li>
            }
            .into_any()
        })
    };
    let chart = view! {
        <div class="timeline">
            <ul aria-label="Events by kind">
                {EventKind::ALL.iter().filter_map(lane).collect_view()}
            </ul>
            <p class="hint">
                <span>{first.to_string()}</span>
                <span>{last.to_string()}</span>
            </p>
        </div>
    };
    Some(chart.into_any())
}
