//! Where a level of the Storm stands, and a game master's way from a test to its stage.

use std::sync::Arc;

use api::views::StormCard;
use combat::fight::Side;
use leptos::prelude::*;
use terms::Point;

use super::{Screen, screen};
use crate::components::{count, entries};

/// Everyone who stands in a fight.
#[derive(Clone, Default)]
pub struct Positions {
    pub own: Option<Point>,
    pub party: Vec<Point>,
    pub enemies: Vec<Point>,
}

/// Given as context by a page that can edit the stage of the fight that it opens.
#[derive(Clone)]
pub struct Workbench(pub Arc<dyn Fn(Positions) -> AnyView + Send + Sync>);

pub fn workbench(screen: Screen) -> AnyView {
    let positions = screen.drive(|driver| {
        let sight = &driver.game.sight;
        let standing = |side| {
            sight
                .view
                .figures
                .iter()
                .filter(|it| it.side == side && it.health > 0)
                .map(|it| it.position)
                .collect()
        };
        Positions {
            own: sight.me().map(|me| me.position),
            party: standing(Side::Party),
            enemies: standing(Side::Enemy),
        }
    });
    use_context::<Workbench>().map(|bench| bench.0(positions.unwrap_or_default())).into_any()
}

pub fn affixes(screen: Screen) -> AnyView {
    let card = screen.venue.read_value().storm().cloned();
    card.map(|card| entries::notes("guide", card.affixes)).into_any()
}

#[component]
pub fn Standing() -> impl IntoView {
    let screen = screen();
    let card = screen.venue.read_value().storm().cloned();
    card.map(|StormCard { level, resurrections, affixes, .. }| {
        let progress = Memo::new(move |_| screen.hud.read().progress);
        let task = Memo::new(move |_| match progress.get() {
            it if it.portal.is_some() => "The portal is open".to_owned(),
            it if it.kills_wanted > 0 => {
                format!("The boss is Storm-fed: kill {} more", it.kills_wanted)
            }
            _ => "Beat the boss".to_owned(),
        });
        let left = Memo::new(move |_| resurrections.saturating_sub(progress.read().wipes));
        let names = Vec::from_iter(affixes.into_iter().map(|affix| affix.name)).join(" · ");
        view! {
            <section class="storm-standing" aria-label="The Storm">
                <b>{format!("Storm level {level}")}</b>
                <p role="status">{task}</p>
                <p>{move || count(left.get(), "resurrection", "resurrections") + " left"}</p>
                <p class="affixes">{names}</p>
            </section>
        }
    })
    .into_any()
}
