//! Who is travelling together right now.

use api::views::{CommunitySummary, PublicParty};
use leptos::prelude::*;
use terms::Keyword;

use super::{Ago, Empty, Person, ZoneLink, each, each_fixed, part, redraw, steady};

#[component]
pub fn Parties(summary: Memo<CommunitySummary>) -> impl IntoView {
    let more = move || {
        let summary = summary.read();
        let unlisted = summary.party_count.saturating_sub(summary.parties.len() as u32);
        if unlisted > 0 { format!("And {unlisted} more on the road.") } else { String::new() }
    };
    let card = |party| {
        view! {
            <li>
                <PartyCard party />
            </li>
        }
    };
    view! {
        <Empty
            when_true=move || summary.read().parties.is_empty()
            words="Nobody is travelling together just now. Parties form when residents meet and both agree."
        />
        <ul class="parties">
            {each(steady(".parties", part!(summary.parties)), |party| party.id.0.into(), card)}
        </ul>
        <p class="aside">{more}</p>
    }
    .into_any()
}

#[component]
pub fn PartyCard(party: Memo<PublicParty>) -> impl IntoView {
    let (since, faction) = {
        let party = party.read_untracked();
        (party.since, party.members.first().map(|leader| leader.faction.key()))
    };
    view! {
        <div class="party" data-tint=faction>
            <p class="doing">{part!(party.doing)}</p>
            <p class="people">{each_fixed(part!(party.members), |who| view! { <Person who /> })}</p>
            <p class="meta">
                {redraw(part!(party.zone), |zone| view! { <ZoneLink zone /> })}
                <span>"formed "<Ago at=since /></span>
            </p>
        </div>
    }
    .into_any()
}
