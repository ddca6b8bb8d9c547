//! The shape of the files in `content/azerothcore`, and how they enter an atlas.

use serde::Deserialize;
use terms::{MapId, Point, TownId, ZoneId};

use super::{
    LEVEL_CAP,
    projection::{Extent, Projection, Source, Yards},
    weathering::weathered,
};
use crate::{
    atlas::{
        Atlas, Landmark, Map, Place, PlaceId, PlaceKind, Polygon, Scope, Sea, Terrain, Zone,
        file::insert,
    },
    content::{ContentError, parse},
};

const NO_MAP: MapId = MapId(0);
const NO_TOWN: TownId = TownId(0);
/// A capital's place has its zone's id. Landmarks, which nothing stores, are numbered after them.
const FIRST_LANDMARK: u16 = 10_000;
/// How far a capital's zone reaches on the sheet.
const CAPITAL_REACH: i32 = 14;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ContinentFile {
    id: MapId,
    name: String,
    scope: Scope,
    sheet: Extent,
    sources: Vec<Source>,
    cartouche: Point,
    compass: Point,
    seas: Vec<Sea>,
    coasts: Vec<Vec<Yards>>,
    lakes: Vec<Vec<Yards>>,
    capitals: Vec<CapitalEntry>,
    landmarks: Vec<LandmarkEntry>,
    zones: Vec<ZoneEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CapitalEntry {
    id: ZoneId,
    name: String,
    at: Yards,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LandmarkEntry {
    name: String,
    kind: Landmark,
    zone: ZoneId,
    at: Yards,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ZoneEntry {
    id: ZoneId,
    name: String,
    levels: [u8; 2],
    terrain: Terrain,
    outline: Vec<Yards>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ElsewhereFile {
    zones: Vec<(ZoneId, String)>,
}

pub fn add_continent(atlas: &mut Atlas, name: &str, text: &str) -> Result<(), ContentError> {
    chart(atlas, name, parse(name, text)?).map_err(|cause| ContentError::new(name, cause))
}

pub fn add_elsewhere(atlas: &mut Atlas, name: &str, text: &str) -> Result<(), ContentError> {
    let file: ElsewhereFile = parse(name, text)?;
    let add = |(id, name)| {
        insert(&mut atlas.zones, id, bare_zone(id, NO_MAP, name, around(Point::default(), 0)?))
    };
    file.zones.into_iter().try_for_each(add).map_err(|cause| ContentError::new(name, cause))
}

fn chart(atlas: &mut Atlas, file_name: &str, file: ContinentFile) -> Result<(), String> {
    let ContinentFile { id: map, sheet, sources, .. } = file;
    let shape = |corners: &Vec<Yards>| {
        let corners: Vec<_> = corners.iter().map(|&at| sheet.point(at)).collect();
        Polygon::try_from(weathered(&corners))
    };
    let whole = Map {
        file: file_name.to_owned(),
        id: map,
        name: file.name,
        description: String::new(),
        scope: file.scope,
        coasts: file.coasts.iter().map(shape).collect::<Result<_, _>>()?,
        lakes: file.lakes.iter().map(shape).collect::<Result<_, _>>()?,
        rivers: Vec::new(),
        seas: file.seas,
        cartouche: file.cartouche,
        compass: file.compass,
    };
    insert(&mut atlas.maps, map, whole)?;
    atlas.projections.push(Projection { map, sheet, sources });

    for ZoneEntry { id, name, levels: [low, high], terrain, outline } in file.zones {
        let bare = bare_zone(id, map, name, shape(&outline)?);
        insert(&mut atlas.zones, id, Zone { levels: low..=high, terrain, ..bare })?;
    }
    for CapitalEntry { id: zone, name, at } in file.capitals {
        let (town, point) = (TownId(zone.0), sheet.point(at));
        let bare = bare_zone(zone, map, name.clone(), around(point, CAPITAL_REACH)?);
        insert(&mut atlas.zones, zone, Zone { town, ..bare })?;
        let place = Place { id: town.into(), name, kind: PlaceKind::Town, map, zone, point };
        insert(&mut atlas.places, place.id, place)?;
    }
    for LandmarkEntry { name, kind, zone, at } in file.landmarks {
        let id = PlaceId(FIRST_LANDMARK + atlas.places.len() as u16);
        let (kind, point) = (PlaceKind::Site(kind), sheet.point(at));
        insert(&mut atlas.places, id, Place { id, name, kind, map, zone, point })?;
    }
    Ok(())
}

fn bare_zone(id: ZoneId, map: MapId, name: String, outline: Polygon) -> Zone {
    Zone {
        id,
        map,
        name,
        description: String::new(),
        terrain: Terrain::Meadow,
        outline,
        levels: 1..=LEVEL_CAP,
        danger: 0,
        start_of: None,
        town: NO_TOWN,
        sites: Vec::new(),
        quests: Vec::new(),
        foes: Vec::new(),
    }
}

fn around(Point { x, y }: Point, reach: i32) -> Result<Polygon, &'static str> {
    let corners = [[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach]];
    corners.map(Point::from).to_vec().try_into()
}
