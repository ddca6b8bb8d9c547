//! What a new owner might do first. It goes once the realm has a name of its own.

use api::{DeskTopic, Topic, views::RealmProfile};
use leptos::prelude::*;

use super::onward;
use crate::{
    components::{Panel, when},
    live::session,
    route::PLAY,
};

pub fn first_steps() -> AnyView {
    let session = session();
    let is_due =
        move || session.is_admin() && session.shown.read().realm_name() == RealmProfile::FIRST_NAME;
    when(is_due, move || {
        let steering = if session.world().is_built_in() {
            ("Cast residents in a story", Topic::Desk(DeskTopic::Director))
        } else {
            ("Check the link to the game", Topic::Desk(DeskTopic::Game))
        };
        let steps = [
            steering,
            ("Make a character and run a dungeon", PLAY),
            ("Let a friend in", Topic::Players),
            ("Name the realm, and find its public link", Topic::Settings),
        ];
        let step =
            |(words, topic): (_, Topic)| view! { <li>{onward(words, move || topic.clone())}</li> };
        view! {
            <Panel title="First steps" for_admins=true>
                <ul class="rows">{steps.map(step).collect_view()}</ul>
                <p class="hint">"This list goes once the realm has a name of its own."</p>
            </Panel>
        }
    })
    .into_any()
}
