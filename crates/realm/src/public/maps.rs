//! Live maps, from rows to views.

use std::cmp::Reverse;

use api::{
    Refusal,
    views::{MapTab, MapView, Marker, WorldPage, ZoneView},
};
use terms::MapId;
use world::atlas::{Atlas, MAP_HEIGHT, MAP_WIDTH};

use super::{Projection, order::sorted_part, rows::ResidentRow};

pub const OVERVIEW_MARKERS: usize = 80;
const WORLD_MARKERS: usize = 300;

impl Projection {
    fn on_map(&self, map: MapId) -> impl Iterator<Item = &ResidentRow> {
        let is_there =
            move |row: &&ResidentRow| row.motion.as_ref().is_some_and(|motion| motion.map == map);
        self.residents.values().map(Box::as_ref).filter(is_there)
    }

    /// The first map if none is named. In a crowd heroes come first, then the longest-standing.
    pub(super) fn crowd_map(
        &self,
        atlas: &Atlas,
        map: Option<MapId>,
        most: usize,
    ) -> Result<MapView, Refusal> {
        let map = map.or(atlas.maps().next().map(|map| map.id)).unwrap_or(MapId(0));
        let mut crowd: Vec<_> = self.on_map(map).collect();
        let rank = |row: &ResidentRow| (Reverse(row.tier), row.id);
        let shown = sorted_part(&mut crowd, 0, most, rank);
        self.map_with(atlas, map, shown.iter().copied()).ok_or_else(|| Refusal::not_found("map"))
    }

    pub(super) fn map_around(&self, atlas: &Atlas, resident: &ResidentRow) -> Option<MapView> {
        let party = resident.party.and_then(|party| self.parties.get(&party));
        let companions =
            party.iter().flat_map(|party| &party.members).filter(|id| **id != resident.id);
        let companions = companions.filter_map(|id| self.resident(*id).ok());
        self.map_with(
            atlas,
            resident.motion.as_ref()?.map,
            [resident].into_iter().chain(companions),
        )
    }

    fn map_with<'a>(
        &self,
        atlas: &Atlas,
        id: MapId,
        shown: impl Iterator<Item = &'a ResidentRow>,
    ) -> Option<MapView> {
        let mut maps: Vec<_> = atlas
            .maps()
            .map(|map| MapTab { id: map.id, name: map.name.clone(), residents: 0 })
            .collect();
        for motion in self.residents.values().filter_map(|row| row.motion.as_ref()) {
            maps.iter_mut().filter(|tab| tab.id == motion.map).for_each(|tab| tab.residents += 1);
        }
        Some(MapView {
            id,
            name: atlas.map(id)?.name.clone(),
            width: MAP_WIDTH.unsigned_abs(),
            height: MAP_HEIGHT.unsigned_abs(),
            maps,
            markers: shown.filter_map(marker).filter(|marker| marker.motion.map == id).collect(),
        })
    }

    pub(super) fn world_page(
        &self,
        atlas: &Atlas,
        map: Option<MapId>,
    ) -> Result<WorldPage, Refusal> {
        let map = self.crowd_map(atlas, map, WORLD_MARKERS)?;
        let empty_zones = atlas.zones_on(map.id).map(|zone| ZoneView {
            id: zone.id,
            name: zone.name.clone(),
            description: zone.description.clone(),
            town: atlas.town(zone.town).map(|town| town.name.clone()).unwrap_or_default(),
            lowest_level: *zone.levels.start(),
            highest_level: *zone.levels.end(),
            danger: zone.danger,
            residents: 0,
        });
        let mut zones: Vec<_> = empty_zones.collect();
        for row in self.on_map(map.id) {
            zones
                .iter_mut()
                .filter(|zone| zone.id == row.zone)
                .for_each(|zone| zone.residents += 1);
        }
        Ok(WorldPage { map, zones })
    }
}

fn marker(row: &ResidentRow) -> Option<Marker> {
    Some(Marker {
        id: row.id,
        name: row.name.clone(),
        class: row.class,
        faction: row.faction,
        level: row.level,
        presence: row.presence,
        fighting: row.fighting,
        doing: row.doing.clone(),
        party: row.party,
        motion: row.motion.clone()?,
        game: row.build,
    })
}
