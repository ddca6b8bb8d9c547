//! What the script can do on this server, and what the owner allows.

use api::{
    commands::{Command, SetGameControls},
    views::{GamePage, GameScript},
};
use leptos::prelude::*;
use terms::{Keyword, Verb};

use crate::components::{Panel, facts, forms::Switch, part, redraw, when};

type Setter = fn(bool) -> Command;

fn set(verb: Verb, on: bool) -> Command {
    let (allow, forbid) = if on { (Some(vec![verb]), None) } else { (None, Some(vec![verb])) };
    SetGameControls { allow, forbid, stopped: None }.into()
}

fn about(verb: Verb) -> (&'static str, Setter) {
    match verb {
        Verb::Say => ("Bots who meet exchange a few lines aloud.", |on| set(Verb::Say, on)),
        Verb::Whisper => {
            ("A bot answers a player who whispers to it.", |on| set(Verb::Whisper, on))
        }
        Verb::Party => {
            ("Two to five bots of one faction, never with a player.", |on| set(Verb::Party, on))
        }
        Verb::Leave => ("After ten minutes apart from the others.", |on| set(Verb::Leave, on)),
        Verb::Recruit => {
            ("A bot who leads a guild takes in those it trusts.", |on| set(Verb::Recruit, on))
        }
        Verb::Activity => (
            "Bots quest, wander or rest by their recipes, and follow their party's leader.",
            |on| set(Verb::Activity, on),
        ),
        Verb::Login => ("When you spawn a resident.", |on| set(Verb::Login, on)),
        Verb::Logout => ("When you despawn or retire a resident.", |on| set(Verb::Logout, on)),
    }
}

pub fn verbs(page: Memo<Box<GamePage>>) -> AnyView {
    let stop: Setter = |on| SetGameControls { stopped: Some(on), ..Default::default() }.into();
    let switch = move |&verb: &Verb| {
        let (hint, set) = about(verb);
        let is_allowed = move || page.read().allowed.contains(&verb);
        // What is allowed stays in view while the script is away, so that it can be turned off.
        let is_offered = move || {
            page.read().script.as_ref().map_or_else(is_allowed, |it| it.verbs.contains(&verb))
        };
        when(
            is_offered,
            move || view! { <Switch label=verb.label() hint on=Signal::derive(is_allowed) set=Some(set) /> },
        )
    };
    view! {
        <Panel title="What bots may be told">
            {redraw(part!(page.script), support)}
            <Switch label="Stop everything" hint="Withdraws every command, and keeps nobody logged out. Your choices below are kept." on=part!(page.stopped) set=Some(stop) />
            {Verb::ALL.iter().map(switch).collect_view()}
        </Panel>
    }
    .into_any()
}

fn support(script: Option<GameScript>) -> AnyView {
    let Some(GameScript { lua, detection, verbs, keeps_out, dropped_events }) = script else {
        return view! {
            <p class="empty">"The script is not running, so bots are only watched. To steer them, run "<code>"emberwake bridge export DIR"</code>" and follow what it prints."</p>
        }
        .into_any();
    };
    let lacking = Verb::ALL.iter().filter(|verb| !verbs.contains(verb)).map(|verb| verb.label());
    let lacking = Vec::from_iter(lacking.chain((!keeps_out).then_some("Keep the dead out")));
    facts(
        "facts",
        vec![
            ("Runs under", Some(lua)),
            ("Tells bots by", Some(detection)),
            ("This server cannot", (!lacking.is_empty()).then(|| lacking.join("; "))),
            ("Events lost", (dropped_events > 0).then(|| dropped_events.to_string())),
        ],
    )
}
