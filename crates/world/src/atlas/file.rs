//! The shape of a map file, and how files become an atlas.
//!
//! It refuses repeated ids and references that lead nowhere. Whether the whole makes a world that
//! can be lived in is for `checks`.

use std::{collections::BTreeMap, fmt::Debug, iter::once};

use serde::Deserialize;
use terms::{Faction, FoeId, MapId, Point, QuestId, TownId, ZoneId};

use super::{
    Atlas, Crossing, Foe, Landmark, Map, Place, PlaceId, PlaceKind, Polygon, Quest, Road, Scope,
    Sea, Terrain, Zone,
};
use crate::content::{ContentError, parse};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapFile {
    id: MapId,
    name: String,
    description: String,
    cartouche: Point,
    compass: Point,
    coasts: Vec<Polygon>,
    #[serde(default)]
    seas: Vec<Sea>,
    #[serde(default)]
    lakes: Vec<Polygon>,
    #[serde(default)]
    rivers: Vec<Vec<Point>>,
    zones: Vec<ZoneEntry>,
    roads: Vec<RoadEntry>,
    #[serde(default)]
    crossings: Vec<Crossing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneEntry {
    id: ZoneId,
    name: String,
    description: String,
    terrain: Terrain,
    levels: [u8; 2],
    danger: u8,
    start_of: Option<Faction>,
    town: TownEntry,
    sites: Vec<SiteEntry>,
    #[serde(default)]
    gates: Vec<SiteEntry>,
    foes: Vec<FoeEntry>,
    quests: Vec<QuestEntry>,
    outline: Polygon,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TownEntry {
    id: TownId,
    name: String,
    point: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SiteEntry {
    id: PlaceId,
    name: String,
    landmark: Landmark,
    point: Point,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FoeEntry {
    id: FoeId,
    one: String,
    many: Option<String>,
    #[serde(default)]
    elite: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuestEntry {
    id: QuestId,
    title: String,
    level: u8,
    site: PlaceId,
    foe: FoeId,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RoadEntry {
    from: PlaceId,
    to: PlaceId,
    via: Vec<Point>,
}

pub(super) fn read(files: &[(&str, &str)]) -> Result<Atlas, ContentError> {
    let mut atlas = Atlas::default();
    let mut crossings = Vec::new();
    for &(name, text) in files {
        let mut file: MapFile = parse(name, text)?;
        crossings.extend(file.crossings.drain(..).map(|crossing| (name, crossing)));
        add_map(&mut atlas, name, file).map_err(|cause| ContentError::new(name, cause))?;
    }
    // A crossing may lead to a map in a later file.
    for (name, crossing) in crossings {
        add_crossing(&mut atlas, crossing).map_err(|cause| ContentError::new(name, cause))?;
    }
    Ok(atlas)
}

fn add_map(atlas: &mut Atlas, file_name: &str, file: MapFile) -> Result<(), String> {
    let MapFile { id, name, description, cartouche, compass, coasts, seas, lakes, rivers, .. } =
        file;
    let map = Map {
        file: file_name.to_owned(),
        id,
        name,
        description,
        scope: Scope::Country,
        coasts,
        lakes,
        rivers,
        seas,
        cartouche,
        compass,
    };
    insert(&mut atlas.maps, id, map)?;
    file.zones.into_iter().try_for_each(|zone| add_zone(atlas, id, zone))?;
    for RoadEntry { from, to, via } in file.roads {
        let end = |place: PlaceId| match atlas.place(place) {
            Some(found) if found.map == id => Ok(found.point),
            _ => Err(format!("a road leads to place {}, which is not on this map", place.0)),
        };
        let points = once(end(from)?).chain(via).chain(once(end(to)?)).collect();
        atlas.roads.push(Road { map: id, from, to, points });
    }
    Ok(())
}

fn add_zone(atlas: &mut Atlas, map: MapId, entry: ZoneEntry) -> Result<(), String> {
    let ZoneEntry { id: zone, town, sites, gates, foes, quests, levels: [low, high], .. } = entry;
    let whole = Zone {
        id: zone,
        map,
        name: entry.name,
        description: entry.description,
        terrain: entry.terrain,
        outline: entry.outline,
        levels: low..=high,
        danger: entry.danger,
        start_of: entry.start_of,
        town: town.id,
        sites: sites.iter().map(|site| site.id).collect(),
        quests: quests.iter().map(|quest| quest.id).collect(),
        foes: foes.iter().map(|foe| foe.id).collect(),
    };
    insert(&mut atlas.zones, zone, whole)?;

    let of_kind = |kind: fn(Landmark) -> PlaceKind| {
        move |site: SiteEntry| (site.id, site.name, kind(site.landmark), site.point)
    };
    let places = once((town.id.into(), town.name, PlaceKind::Town, town.point))
        .chain(sites.into_iter().map(of_kind(PlaceKind::Site)))
        .chain(gates.into_iter().map(of_kind(PlaceKind::Gate)));
    for (id, name, kind, point) in places {
        insert(&mut atlas.places, id, Place { id, name, kind, map, zone, point })?;
    }
    for FoeEntry { id, one, many, elite } in foes {
        let many = match (many, elite) {
            (Some(many), false) => many,
            (None, true) => one.clone(),
            _ => return Err(format!("{one} needs either `many` or `elite = true`")),
        };
        insert(&mut atlas.foes, id, Foe { id, zone, one, many, elite })?;
    }
    for QuestEntry { id, title, level, site, foe } in quests {
        insert(&mut atlas.quests, id, Quest { id, zone, title, level, site, foe })?;
    }
    Ok(())
}

fn add_crossing(atlas: &mut Atlas, crossing: Crossing) -> Result<(), String> {
    let map_of_gate = |id: PlaceId| match atlas.place(id) {
        Some(Place { kind: PlaceKind::Gate(_), map, .. }) => Ok(*map),
        _ => Err(format!("{} ends at place {}, which is not a gate", crossing.name, id.0)),
    };
    if map_of_gate(crossing.from)? == map_of_gate(crossing.to)? {
        return Err(format!("{} must join two different maps", crossing.name));
    }
    atlas.crossings.push(crossing);
    Ok(())
}

pub(super) fn insert<Id: Ord + Copy + Debug, T>(
    all: &mut BTreeMap<Id, T>,
    id: Id,
    entry: T,
) -> Result<(), String> {
    all.insert(id, entry).map_or(Ok(()), |_| Err(format!("{id:?} is used twice")))
}
