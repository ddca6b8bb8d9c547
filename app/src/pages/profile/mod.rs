//! One resident: who they are, where they are, and what they have been through.

mod controls;
mod edit;
mod lot;
mod mind;
mod portrait;
mod relationships;
mod ties;
mod timeline;
mod whispers;

use api::views::{
    FeedEntry, List, MapView, Personality, ProfilePage, PublicResident, Restricted, StaffProfile,
};
use leptos::prelude::*;
use mind::{Decision, Memories};
use portrait::{Portrait, Routine};
use relationships::Relationships;
use timeline::Timeline;

use super::shown;
use crate::{
    components::{
        Camera, Feed, FeedPager, LiveMap, Panel, PartyCard, PersonalityView, optional, part, redraw,
    },
    live::session,
};

#[component]
pub fn Profile(page: Memo<Box<ProfilePage>>) -> impl IntoView {
    let session = session();
    let resident = Memo::new(move |_| page.read().resident.clone());
    let staff = shown!(session.restricted, Restricted::Profile);
    let controls =
        move |staff| session.is_admin().then(|| view! { <controls::Controls resident staff /> });
    let party = |party| {
        view! {
            <Panel title="Party">
                <PartyCard party />
            </Panel>
        }
    };
    view! {
        <Portrait resident>{optional(staff, controls)}</Portrait>
        <div class="columns">
            <div class="column wide">
                {optional(part!(page.map), move |map| whereabouts(resident, map))}
                {optional(staff, |staff| view! { <Decision staff /> })}
                {optional(part!(page.history), history)}
            </div>
            <div class="column">
                {optional(move || session.shown.read().conversation.clone(), move |talk| view! { <whispers::Whispers resident talk /> })}
                <ties::Ties />
                {optional(part!(page.party), party)}
                {optional(
                    part!(page.personality),
                    move |personality| {
                        personality_panel(resident, personality, Signal::derive(staff))
                    },
                )} {session.world().is_built_in().then(|| view! { <Routine resident /> })}
                {optional(staff, move |staff| view! { <lot::Lot resident staff /> })}
                {optional(
                    part!(page.relationships),
                    move |ties| {
                        view! { <Relationships resident ties staff=Signal::derive(staff) /> }
                    },
                )} {optional(staff, move |staff| view! { <Memories resident staff /> })}
            </div>
        </div>
    }
    .into_any()
}

fn whereabouts(resident: Memo<PublicResident>, map: Memo<MapView>) -> AnyView {
    let camera = Camera::Following(resident.read_untracked().id);
    let place = move || format!("{}, {}", resident.read().zone.name, map.read().name);
    let place = view! { <span class="hint">{place}</span> }.into_any();
    view! {
        <Panel title="Whereabouts" class="map-panel" actions=Some(place)>
            <LiveMap map camera />
        </Panel>
    }
    .into_any()
}

fn history(feed: Memo<List<FeedEntry>>) -> AnyView {
    view! {
        <div id="feed" class="later">
            <Panel title="History">
                <Timeline feed />
                <Feed entries=part!(feed.items) empty="Their story has yet to begin." />
                <FeedPager next=part!(feed.next) />
            </Panel>
        </div>
    }
    .into_any()
}

fn personality_panel(
    resident: Memo<PublicResident>,
    personality: Memo<Personality>,
    staff: Signal<Option<StaffProfile>>,
) -> AnyView {
    let recipe = move || personality.with(|own| format!("{}, version {}", own.name, own.version));
    let recipe = view! { <span class="hint">{recipe}</span> }.into_any();
    let newer = move || {
        let latest = staff.read().as_ref()?.latest_recipe_version;
        (latest > resident.read().recipe_version).then_some(latest)
    };
    let offer = move |latest: Option<u32>| {
        latest.map(|latest| view! { <controls::NewerRecipe resident latest /> })
    };
    view! {
        <Panel title="Personality" actions=Some(recipe)>
            {redraw(
                move || personality.get(),
                |personality| view! { <PersonalityView personality /> },
            )}
            {redraw(newer, offer)}
        </Panel>
    }
    .into_any()
}
