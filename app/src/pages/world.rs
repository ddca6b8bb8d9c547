//! The map at full size, with its zones.

use api::{
    Topic,
    views::{WorldPage, ZoneView},
};
use leptos::prelude::*;

use crate::{
    components::{
        Camera, LiveMap, MapTabs, Meter, PageHead, Panel, Whereabouts, badge, count, each, part,
        residents_where,
    },
    live::session,
};

const WHEREABOUTS_LISTED: usize = 60;

#[component]
pub fn World(page: Memo<WorldPage>) -> impl IntoView {
    let map = Memo::new(move |_| page.read().map.clone());
    let tabs = view! { <MapTabs map topic=|map| Topic::World { map } /> }.into_any();
    let coverage = move || {
        let map = map.read();
        let here = map.maps.iter().find(|tab| tab.id == map.id).map_or(0, |tab| tab.residents);
        let drawn = map.markers.len() as u32;
        if drawn < here {
            format!("Showing {drawn} of the {here} residents in {}.", map.name)
        } else {
            format!("{} in {}.", count(here, "resident", "residents"), map.name)
        }
    };
    view! {
        <PageHead title="World" lede="Every road, and everyone on it." actions=Some(tabs) />
        <div class="columns world">
            <div class="column wide">
                <div class="panel bare">
                    <LiveMap map camera=Camera::Free />
                    <p class="legend">
                        {session().world().factions().into_iter().map(badge).collect_view()}
                        <span>{coverage}</span>
                        <span class="how">
                            "Scroll, pinch or press + and − to zoom. Drag or use the arrow keys to move."
                        </span>
                    </p>
                </div>
            </div>
            <div class="column">
                <Panel title="Who is here" class="roll">
                    <Whereabouts map most=WHEREABOUTS_LISTED />
                </Panel>
            </div>
        </div>
        <h2 class="section-title">"Zones"</h2>
        <ul class="cards zones">{each(part!(page.zones), |zone| zone.id.0.into(), zone_card)}</ul>
    }
    .into_any()
}

fn zone_card(zone: Memo<ZoneView>) -> AnyView {
    let ZoneView { id, name, description, town, lowest_level, highest_level, .. } =
        zone.get_untracked();
    let href = session().href_if_shown(&residents_where(|query| query.zone = Some(id)));
    let danger = session().world().is_built_in().then(|| {
        view! { <span>"Danger"</span><Meter label="Danger" value=move || u32::from(zone.read().danger) max=100 /> }
    });
    view! {
        <li class="card zone">
            <h3>{name}</h3>
            <p class="meta">
                <span>{format!("Levels {lowest_level}–{highest_level}")}</span>
                {(!town.is_empty()).then(|| view! { <span>{town}</span> })}
            </p>
            {(!description.is_empty()).then(|| view! { <p class="prose">{description}</p> })}
            <p class="gauge" data-tint="fight">
                {danger}
                <a href=href>{move || count(zone.read().residents, "resident", "residents")}</a>
            </p>
        </li>
    }
    .into_any()
}
