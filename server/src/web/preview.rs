//! The picture that a link to the realm, or to a resident, unfurls into.

use std::sync::Arc;

use api::{
    Refusal, Topic,
    views::{MapView, Page, RealmHeader},
};
use art::Preview;
use http::Uri;
use sim::Content;

use super::{
    cache::off_thread,
    guards,
    prepared::{PNG, Prepared},
};

pub const PATHS: [&str; 2] = ["/preview.png", "/residents/{id}/preview.png"];

/// The page that a picture's path is about.
pub fn topic(uri: &Uri) -> Result<Topic, Refusal> {
    if uri.path() == PATHS[0] {
        return Ok(Topic::Overview { map: None });
    }
    Ok(Topic::Profile { id: guards::resident_id(uri)?, before: None })
}

pub async fn draw(
    content: Arc<Content>,
    realm: &RealmHeader,
    page: &Page,
) -> Result<Prepared, Refusal> {
    let on = |map: &Option<MapView>, title, subtitle, crest| Preview {
        title,
        subtitle,
        crest,
        map: map.as_ref().map(|map| map.id),
        markers: map
            .iter()
            .flat_map(|map| &map.markers)
            .map(|marker| (marker.motion.position_at(realm.now), marker.faction))
            .collect(),
    };
    let preview = match page {
        Page::Overview(overview) => {
            let residents: u32 = overview.factions.iter().map(|faction| faction.residents).sum();
            let subtitle = format!(
                "{residents} resident{} · Day {}",
                if residents == 1 { "" } else { "s" },
                realm.now.day()
            );
            on(&overview.map, realm.profile.name.clone(), subtitle, None)
        }
        Page::Profile(profile) => {
            let who = &profile.resident;
            let subtitle = format!(
                "Level {} {} {} of {}",
                who.level,
                who.calling()[0],
                who.calling()[1],
                realm.profile.name
            );
            on(&profile.map, who.name.clone(), subtitle, Some((who.id, who.class, who.faction)))
        }
        _ => return Err(Refusal::not_found("picture")),
    };
    off_thread(move || match art::preview_png(&content.atlas, &preview) {
        Ok(png) => Ok(Prepared::new(PNG, png)),
        Err(error) => {
            tracing::error!(%error, "could not draw a preview");
            Err(Refusal::internal())
        }
    })
    .await
}
