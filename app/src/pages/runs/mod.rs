//! Runs to watch, and one run with its report.

mod run;

use api::views::RunsPage;
use leptos::prelude::*;
pub use run::Run;

use crate::components::{Empty, PageHead, part, runs};

#[component]
pub fn Runs(page: Memo<RunsPage>) -> impl IntoView {
    view! {
        <PageHead title="Runs" lede="Parties in the dungeons now, and replays of those that have come out." />
        <Empty
            when_true=move || page.read().live.is_empty()
            words="Nobody is in a dungeon just now. A run shows here as soon as it begins."
        />
        {runs::cards("Under way", Signal::derive(part!(page.live)), runs::watch_link)}
        {runs::cards("Replays", Signal::derive(part!(page.ended)), runs::watch_link)}
    }
    .into_any()
}
