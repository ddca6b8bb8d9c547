//! The realm's geography: maps, zones, places, quests, foes and the ways between them.
//!
//! Only its glossary changes while a realm runs. Ids are stored, so they come from the content
//! files and never from an entry's position; a stored id may be unknown, so every lookup is an
//! `Option`.

mod azeroth;
mod checks;
mod file;
mod geography;
mod glossary;
mod routes;
mod shape;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::Arc};

use terms::{Faction, FoeId, LEVEL_CAP, MapId, Point, QuestId, TownId, ZoneId};

use crate::content::ContentError;
pub use geography::{
    Crossing, CrossingKind, Foe, Landmark, MAP_HEIGHT, MAP_WIDTH, Map, Place, PlaceId, PlaceKind,
    Quest, Road, Scope, Sea, Terrain, Zone,
};
use glossary::Glossary;
use routes::Routes;
pub use routes::{Leg, Route};
pub use shape::Polygon;

const BUILT_IN: [(&str, &str); 3] = [
    ("maps/wendlemark.toml", include_str!("../../../../content/maps/wendlemark.toml")),
    ("maps/far-skerrow.toml", include_str!("../../../../content/maps/far-skerrow.toml")),
    ("maps/highkiln.toml", include_str!("../../../../content/maps/highkiln.toml")),
];

/// Every map of a world, checked. Lists come in order of id.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    maps: BTreeMap<MapId, Map>,
    zones: BTreeMap<ZoneId, Zone>,
    places: BTreeMap<PlaceId, Place>,
    quests: BTreeMap<QuestId, Quest>,
    foes: BTreeMap<FoeId, Foe>,
    roads: Vec<Road>,
    crossings: Vec<Crossing>,
    routes: Routes,
    projections: Vec<azeroth::Projection>,
    /// A game server's, in place of our own.
    level_cap: Option<u8>,
    glossary: Arc<Glossary>,
}

impl Atlas {
    pub fn built_in() -> Result<Self, ContentError> {
        Self::load(&BUILT_IN)
    }

    /// Reads and checks one map from each `(file name, text)`.
    pub fn load(files: &[(&str, &str)]) -> Result<Self, ContentError> {
        let mut atlas = file::read(files)?;
        atlas.routes = Routes::survey(&atlas);
        checks::check(&atlas)?;
        Ok(atlas)
    }

    pub fn level_cap(&self) -> u8 {
        self.level_cap.unwrap_or(LEVEL_CAP)
    }

    pub fn maps(&self) -> impl ExactSizeIterator<Item = &Map> + Clone {
        self.maps.values()
    }

    pub fn zones(&self) -> impl ExactSizeIterator<Item = &Zone> + Clone {
        self.zones.values()
    }

    pub fn places(&self) -> impl ExactSizeIterator<Item = &Place> + Clone {
        self.places.values()
    }

    pub fn quests(&self) -> impl ExactSizeIterator<Item = &Quest> + Clone {
        self.quests.values()
    }

    pub fn roads(&self) -> &[Road] {
        &self.roads
    }

    pub fn crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    pub fn map(&self, id: MapId) -> Option<&Map> {
        self.maps.get(&id)
    }

    pub fn zone(&self, id: ZoneId) -> Option<&Zone> {
        self.zones.get(&id)
    }

    pub fn place(&self, id: PlaceId) -> Option<&Place> {
        self.places.get(&id)
    }

    pub fn town(&self, id: TownId) -> Option<&Place> {
        self.place(id.into()).filter(|place| place.kind == PlaceKind::Town)
    }

    pub fn quest(&self, id: QuestId) -> Option<&Quest> {
        self.quests.get(&id)
    }

    pub fn foe(&self, id: FoeId) -> Option<&Foe> {
        self.foes.get(&id)
    }

    /// Remembers a name for every clone of this atlas. True if it was new or changed.
    pub fn learn_foe(&self, id: FoeId, name: &str) -> bool {
        self.glossary.foes.learn(id, name)
    }

    /// Like [`Self::learn_foe`].
    pub fn learn_quest(&self, id: QuestId, title: &str) -> bool {
        self.glossary.quests.learn(id, title)
    }

    /// The content's own name, or else what was learnt.
    pub fn foe_name(&self, id: FoeId) -> Option<String> {
        self.foe(id).map(|foe| foe.one.clone()).or_else(|| self.glossary.foes.get(id))
    }

    /// The content's own title, or else what was learnt.
    pub fn quest_title(&self, id: QuestId) -> Option<String> {
        self.quest(id).map(|quest| quest.title.clone()).or_else(|| self.glossary.quests.get(id))
    }

    pub fn zones_on(&self, map: MapId) -> impl Iterator<Item = &Zone> + Clone {
        self.zones().filter(move |zone| zone.map == map)
    }

    pub fn places_on(&self, map: MapId) -> impl Iterator<Item = &Place> + Clone {
        self.places().filter(move |place| place.map == map)
    }

    pub fn starting_zone(&self, faction: Faction) -> &Zone {
        self.zones()
            .find(|zone| zone.start_of == Some(faction))
            .expect("loading checks that each faction has a starting zone")
    }

    /// The zone around a point. On a bridge or at sea, that of the nearest place.
    pub fn zone_at(&self, map: MapId, point: Point) -> Option<&Zone> {
        self.zones_on(map)
            .find(|zone| zone.outline.contains(point))
            .or_else(|| self.zone(self.nearest_place(map, point)?.zone))
    }

    pub fn nearest_place(&self, map: MapId, point: Point) -> Option<&Place> {
        self.places_on(map).min_by_key(|place| place.point.distance_squared(point))
    }

    /// The length of the shortest route, crossings included, without building it.
    pub fn distance(&self, from: PlaceId, to: PlaceId) -> Option<u64> {
        self.routes.distance(from, to)
    }

    /// The shortest route. `None` only for an unknown place.
    pub fn route(&self, from: PlaceId, to: PlaceId) -> Option<Route> {
        self.routes.route(self, from, to)
    }

    /// The same route a place at a time, with nothing allocated. Empty if there is none.
    pub(crate) fn hops(&self, from: PlaceId, to: PlaceId) -> impl Iterator<Item = routes::Hop<'_>> {
        let step = move |from| self.routes.first_step(self, from, to);
        std::iter::successors(step(from), move |hop| step(hop.to.id))
    }
}
