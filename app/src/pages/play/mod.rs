//! A player's own page: from a first character to the button that launches a run.

mod characters;
mod group;
mod next_run;
mod offers;
mod safety;

use api::{
    Topic,
    commands::{Command, JoinRun},
    views::{CompanionView, PlayPage, RunCard},
};
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    components::{
        Empty, PageHead, Panel, Person, Words, each_fixed, forms::CommandButton, part, profile,
        runs, trust_tint, when,
    },
    live::session,
};

type Page = Memo<Box<PlayPage>>;

#[component]
pub fn Play(page: Page) -> impl IntoView {
    let has_character = Memo::new(move |_| !page.read().characters.is_empty());
    let first = || {
        view! {
            <Panel title="Make a character" class="first-character">
                <characters::Creation id="character" />
            </Panel>
        }
    };
    let lobby = move || {
        view! {
            <div class="columns">
                <div class="column wide">
                    <next_run::NextRun page />
                    <Companions page />
                </div>
                <div class="column">
                    <group::Group page />
                    <characters::Characters page />
                    <safety::Safety page />
                </div>
            </div>
            {runs::cards("Open runs", Signal::derive(part!(page.open_runs)), join_button)}
            {runs::cards("Your last runs", Signal::derive(part!(page.past_runs)), runs::watch_link)}
        }
    };
    view! {
        <PageHead title="Play" lede="Run a dungeon with friends, or with residents who will remember it." actions=Some(view! { <a class="button" href=session().href(&Topic::Tables)>"Your tables"</a> }.into_any()) />
        <offers::Offers page />
        {when(move || !has_character.get(), first)}
        {when(move || has_character.get(), lobby)}
    }
    .into_any()
}

fn leads(page: Page) -> Memo<bool> {
    let me = session().shown.read_untracked().viewer.as_ref().map(|viewer| viewer.id);
    Memo::new(move |_| page.read().group.members.first().map(|leader| leader.id) == me)
}

fn join_button(card: &RunCard) -> AnyView {
    let run = card.id;
    view! { <CommandButton label="Join" glyph=lu::LuLogIn look="primary small" command=move || (Command::from(JoinRun { run }), "") /> }
        .into_any()
}

#[component]
fn Companions(page: Page) -> impl IntoView {
    let row = |CompanionView { resident, trust, memory }| {
        let href = session().href_if_shown(&profile(resident.id)).map(|href| href + "#whispers");
        let about = format!("Whisper to {}", resident.name);
        view! {
            <li>
                <div class="grown">
                    <Person who=resident />
                    <p class="hint"><Words sentence=memory /></p>
                </div>
                <span class="badge" data-tint=trust_tint(trust)>{format!("Your trust {trust}")}</span>
                {href.map(|href| view! { <a class="button small" href=href aria-label=about>"Whisper"</a> })}
            </li>
        }
    };
    view! {
        <Panel title="Companions" class="later">
            <Empty
                when_true=move || page.read().companions.is_empty()
                words="Beat a boss beside residents, and they will be here. Their own pages say what they remember of you."
            />
            <ul class="rows">{each_fixed(part!(page.companions), row)}</ul>
        </Panel>
    }
    .into_any()
}
