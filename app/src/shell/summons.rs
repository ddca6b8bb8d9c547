//! Tells a player, on any other page, that they are wanted.

use api::Topic;
use leptos::prelude::*;

use crate::{components::redraw, live::session, route::PLAY};

#[component]
pub fn Summons() -> impl IntoView {
    let session = session();
    let call = move || {
        let shown = session.shown.read();
        match (shown.viewer.as_ref()?, shown.route.topic()?) {
            (_, Topic::Play { .. }) => None,
            (viewer, Topic::Run { id, .. }) if viewer.run == Some(*id) => None,
            (viewer, _) => match viewer.run {
                Some(run) => Some((
                    "Your group is in a dungeon.",
                    "Return to the fight",
                    Topic::run(run, true),
                )),
                None => (viewer.invitations > 0).then_some((
                    "You are invited to a group.",
                    "Answer",
                    PLAY,
                )),
            },
        }
    };
    redraw(call, move |call| {
        call.map(|(words, label, topic)| {
            view! {
                <p class="call" role="status">
                    <span>{words}</span>
                    <a class="button primary small" href=session.href(&topic)>{label}</a>
                </p>
            }
        })
    })
}
