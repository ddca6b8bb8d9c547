//! How the connection to the game stands, and its test.

use api::{commands::TestGameConnection, views::GameConnection};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Diagnosis, Keyword, Soundness};

use crate::components::{Badge, Date, Panel, each_fixed, forms::CommandButton, part, redraw};

pub fn connection(state: Memo<GameConnection>) -> AnyView {
    let test = view! {
        <CommandButton label="Test" glyph=lu::LuPlugZap look="small" about=Some("the game connection".to_owned()) command=|| (TestGameConnection {}.into(), "The game can be reached.") />
    };
    let standing = |(outage, is_steering): (Option<String>, bool)| {
        let (tint, label, words) = match outage {
            Some(cause) => ("failed", "Cut off", cause),
            None if is_steering => (
                "confirmed",
                "Steering",
                "The script reports within seconds, and takes commands.".to_owned(),
            ),
            None => (
                "travel",
                "Watching",
                "The realm reads what the game saves, and changes nothing.".to_owned(),
            ),
        };
        view! { <Badge tint label /><span>{words}</span> }
    };
    let tested = |at: Option<_>| at.map(|at| view! { <p class="hint">"Tested "<Date at /></p> });
    view! {
        <Panel title="Game connection" actions=Some(test.into_any())>
            <p class="now" role="status">{redraw(move || state.with(|it| (it.outage.clone(), it.is_steering)), standing)}</p>
            <ul class="rows findings">{each_fixed(part!(state.checks), check)}</ul>
            {redraw(part!(state.tested_at), tested)}
        </Panel>
    }
    .into_any()
}

fn check(Diagnosis { name, status, detail }: Diagnosis) -> AnyView {
    let tint = match status {
        Soundness::Ok => "fine",
        Soundness::Warning => "degraded",
        Soundness::Failed => "failed",
    };
    let name = name.trim_start_matches("game ").to_owned();
    view! {
        <li>
            <div><b class="opening">{name}</b><p class="hint">{detail}</p></div>
            <Badge tint label=status.label() />
        </li>
    }
    .into_any()
}
