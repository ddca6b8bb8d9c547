//! The creatures in their order, and the people at the table.

use api::views::{SpotlightShare, TableGuest, TableToken};
use leptos::prelude::*;

use super::{Hands, controls};
use crate::components::{Badge, Empty, Panel, badge, each, each_fixed, part, when};

pub fn order(hands: Hands) -> AnyView {
    let page = hands.page;
    let row = move |token: Memo<TableToken>| {
        let id = token.read_untracked().id;
        let marks = move || {
            let TableToken { is_hidden, is_ai, has_turn, marks, .. } = token.get();
            let own = [
                (is_ai, "AI"),
                (is_hidden, "Hidden"),
                (has_turn && page.read().view.turn != Some(id), "Has a turn"),
            ];
            Vec::from_iter(own.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).chain(marks))
                .join(" · ")
        };
        view! {
            <li aria-current=move || (page.read().view.turn == Some(id)).then_some("true") class:down=move || token.read().is_down class:hostile=move || token.read().is_foe>
                <span class="initiative">{move || token.read().initiative.map(|it| it.to_string())}</span>
                <button type="button" class="pick" aria-pressed=move || (hands.creature() == Some(id)).to_string() on:click=move |_| hands.press_token(id)><bdi>{part!(token.name)}</bdi></button>
                <span class="hint grown">{marks}</span>
                <span class="health">{move || token.read().hit_points.map(|[now, most]| format!("{now}/{most}"))}</span>
            </li>
        }
    };
    view! {
        <Panel title="Creatures">
            <Empty when_true=move || page.read().view.tokens.is_empty() words="Nobody is on the map yet." />
            <ol class="turn-order">{each(part!(page.view.tokens), |it| it.id.into(), row)}</ol>
        </Panel>
    }
    .into_any()
}

pub fn guests(hands: Hands) -> AnyView {
    let page = hands.page;
    let guest = |TableGuest { name, role, .. }| view! { <li><bdi>{name}</bdi>{badge(role)}</li> };
    let share = |SpotlightShare { name, turns, talk, is_quiet }| {
        view! {
            <li>
                <div><bdi>{name}</bdi><p class="hint">{format!("{turns}% of the recent actions, {talk}% of the talk")}</p></div>
                {is_quiet.then(|| view! { <Badge tint="stale" label="Has had little" /> })}
            </li>
        }
    };
    let spotlight = move || view! { <Panel title="Spotlight"><ul class="rows">{each_fixed(part!(page.spotlight), share)}</ul></Panel> };
    view! {
        {when(move || !page.read().spotlight.is_empty(), spotlight)}
        <Panel title="At the table">
            <Empty when_true=move || page.read().people.is_empty() words="Invite your players by name." />
            <ul class="rows">{each_fixed(part!(page.people), guest)}</ul>
            {controls::group("Table", Signal::derive(part!(page.view.controls)), Callback::new(move |it| hands.press(it)))}
        </Panel>
    }
    .into_any()
}
