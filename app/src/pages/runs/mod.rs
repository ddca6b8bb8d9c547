//! Runs to watch, one run with its report, and the Storm's leaderboard.

mod leaderboard;
mod outcome;
mod run;

use api::{Topic, views::RunsPage};
use icondata_lu as lu;
pub use leaderboard::leaderboard;
use leptos::prelude::*;
pub use run::Run;

use crate::{
    components::{Empty, Icon, PageHead, part, runs},
    live::session,
};

#[component]
pub fn Runs(page: Memo<RunsPage>) -> impl IntoView {
    let board = view! { <a class="button" href=session().href(&Topic::Storm)><Icon glyph=lu::LuTrophy />"Storm leaderboard"</a> };
    view! {
        <PageHead title="Runs" lede="Parties in the dungeons now, and replays of those that have come out." actions=Some(board.into_any()) />
        <Empty
            when_true=move || page.read().live.is_empty()
            words="Nobody is in a dungeon just now. A run shows here as soon as it begins."
        />
        {runs::cards("Under way", Signal::derive(part!(page.live)), runs::watch_link)}
        {runs::cards("Replays", Signal::derive(part!(page.ended)), runs::watch_link)}
    }
    .into_any()
}
