//! The staff's part of the community page: the switches, and what has been asked of the world.

use api::{
    commands::{Command, SetCommunitySwitches},
    views::{PartyObstacles, ProposalView, StaffCommunity},
};
use leptos::prelude::*;

use crate::{
    components::{
        Empty, Panel, badge, each_fixed, forms::Switch, part, request, steady_feed, tallies, when,
    },
    live::session,
};

#[component]
pub fn Switches(staff: Memo<StaffCommunity>) -> impl IntoView {
    let is_admin = session().is_admin();
    let parties: fn(bool) -> Command =
        |on| SetCommunitySwitches { automatic_parties: Some(on), guild_recruitment: None }.into();
    let recruitment: fn(bool) -> Command =
        |on| SetCommunitySwitches { automatic_parties: None, guild_recruitment: Some(on) }.into();
    view! {
        <Panel title="Switches" private=true>
            <Switch
                label="Automatic parties"
                hint="Residents who meet may agree to travel together."
                on=part!(staff.switches.automatic_parties)
                set=is_admin.then_some(parties)
            />
            <Switch
                label="Guild recruitment"
                hint="Guild leaders may invite those they trust."
                on=part!(staff.switches.guild_recruitment)
                set=is_admin.then_some(recruitment)
            />
        </Panel>
    }
    .into_any()
}

#[component]
pub fn Proposals(staff: Memo<StaffCommunity>) -> impl IntoView {
    let row = |ProposalView { at, sentence, state, reason, .. }| {
        request(at, sentence, reason, badge(state))
    };
    view! {
        <Panel title="Proposals" private=true>
            <p class="hint">
                "What has been asked of the world. Nothing counts until it is confirmed."
            </p>
            <Empty
                when_true=move || staff.read().proposals.is_empty()
                words="Nothing has been proposed lately."
            />
            <ol class="rows proposals">
                {each_fixed(steady_feed(".proposals", part!(staff.proposals)), row)}
            </ol>
        </Panel>
    }
    .into_any()
}

pub fn obstacles(why: Memo<PartyObstacles>) -> AnyView {
    let bots = move || view! { <h3 class="minor">"Bots in no party, just now"</h3>{tallies(part!(why.bots))} };
    let asked = move || view! { <h3 class="minor">"The latest invitations"</h3>{tallies(part!(why.invitations))} };
    view! {
        <Panel title="Why not more parties" private=true>
            <Empty
                when_true=move || why.with(|it| it.bots.is_empty() && it.invitations.is_empty())
                words="Nobody is waiting for one. Without the game's script, the only parties are the game's own."
            />
            {when(move || !why.read().bots.is_empty(), bots)}
            {when(move || !why.read().invitations.is_empty(), asked)}
        </Panel>
    }
    .into_any()
}
