//! How a resident stands with players: for staff all of them, and for a player their own characters.

use api::views::{PlayerTie, Restricted};
use leptos::prelude::*;

use crate::{
    components::{Panel, Words, each_fixed, trust_tint, when},
    live::session,
};

#[component]
pub fn Ties() -> impl IntoView {
    let session = session();
    let is_staff = session.role().is_some_and(|role| role.is_staff());
    let ties = Memo::new(move |_| match &session.shown.read().restricted {
        Some(Restricted::Ties(own)) => own.clone(),
        Some(Restricted::Profile(staff)) => staff.resident.players.clone(),
        _ => Vec::new(),
    });
    let row = |PlayerTie { name, trust, memories, .. }| {
        let memories = memories
            .into_iter()
            .map(|sentence| view! { <p class="prose">"“"<Words sentence />"”"</p> });
        view! {
            <li>
                <div>
                    <b class="name"><bdi>{name}</bdi></b>
                    {memories.collect_view()}
                </div>
                <span class="badge" data-tint=trust_tint(trust)>{format!("Their trust {trust}")}</span>
            </li>
        }
    };
    when(
        move || !ties.read().is_empty(),
        move || {
            view! {
                <Panel title=if is_staff { "With players" } else { "What they remember of you" } private=is_staff>
                    <ul class="rows">{each_fixed(move || ties.get(), row)}</ul>
                </Panel>
            }
        },
    )
}
