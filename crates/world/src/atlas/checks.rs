//! Decides whether an atlas can be lived in: somewhere to start, something to do at every level,
//! and a way to everywhere.

use terms::{Faction, Keyword, LEVEL_CAP};

use super::{Atlas, MAP_HEIGHT, MAP_WIDTH, Map, Place, PlaceId, Zone};
use crate::content::ContentError;

/// Stands for the file when a fault belongs to the maps together.
const ALL_MAPS: &str = "maps";

pub(super) fn check(atlas: &Atlas) -> Result<(), ContentError> {
    let start = check_progress(atlas).map_err(|cause| ContentError::new(ALL_MAPS, cause))?;
    for map in atlas.maps() {
        let in_file = |cause| ContentError::new(&map.file, cause);
        for zone in atlas.zones_on(map.id) {
            check_zone(atlas, zone).map_err(in_file)?;
            for place in atlas.places().filter(|place| place.zone == zone.id) {
                check_place(atlas, map, zone, place, start).map_err(in_file)?;
            }
        }
    }
    Ok(())
}

/// Returns a starting town, from which everything must be reachable.
fn check_progress(atlas: &Atlas) -> Result<PlaceId, String> {
    for faction in [Faction::Hearthsworn, Faction::Tidebound] {
        let starts: Vec<_> = atlas.zones().filter(|zone| zone.start_of == Some(faction)).collect();
        require(matches!(starts[..], [zone] if zone.levels.contains(&1)), || {
            format!("the {} need exactly one starting zone, from level 1", faction.label())
        })?;
    }
    for level in 1..=LEVEL_CAP {
        require(atlas.zones().any(|zone| zone.levels.contains(&level)), || {
            format!("no zone is for level {level}")
        })?;
    }
    Ok(atlas.starting_zone(Faction::Hearthsworn).town.into())
}

fn check_zone(atlas: &Atlas, zone: &Zone) -> Result<(), String> {
    let Zone { name, levels, .. } = zone;
    require(!levels.is_empty() && *levels.start() >= 1 && *levels.end() <= LEVEL_CAP, || {
        format!("the levels of {name} must rise, within 1 to {LEVEL_CAP}")
    })?;
    require(zone.danger <= 100, || format!("the danger of {name} must be from 0 to 100"))?;
    let has_common_foe = zone.foes.iter().filter_map(|&id| atlas.foe(id)).any(|foe| !foe.elite);
    require(has_common_foe && !zone.quests.is_empty(), || {
        format!("{name} needs a quest, and a foe that is not an elite")
    })?;
    for quest in zone.quests.iter().filter_map(|&id| atlas.quest(id)) {
        let outside = |what: &str| format!("the {what} of {} is not one of {name}'s", quest.title);
        require(zone.sites.contains(&quest.site), || outside("site"))?;
        require(zone.foes.contains(&quest.foe), || outside("foe"))?;
        require(levels.contains(&quest.level), || outside("level"))?;
    }
    Ok(())
}

fn check_place(
    atlas: &Atlas,
    map: &Map,
    zone: &Zone,
    place: &Place,
    start: PlaceId,
) -> Result<(), String> {
    let Place { name, point, .. } = place;
    let on_map = (0..=MAP_WIDTH).contains(&point.x) && (0..=MAP_HEIGHT).contains(&point.y);
    require(on_map && map.is_land(*point), || format!("{name} is not on land"))?;
    require(zone.outline.contains(*point), || format!("{name} lies outside {}", zone.name))?;
    require(atlas.distance(start, place.id).is_some(), || format!("no road leads to {name}"))
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}
