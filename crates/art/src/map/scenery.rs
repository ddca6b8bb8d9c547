//! Scatters trees, peaks, reeds and waves over whatever room is left.

use terms::Point;
use world::atlas::{Atlas, MAP_HEIGHT, MAP_WIDTH, Map, Scope, Terrain};

use super::{
    regions,
    scale::Scale,
    space::{Area, Space},
};
use crate::scatter::{hash, patchiness};

/// One kind of thing, sown on a jittered grid.
pub struct Growth {
    symbols: &'static [&'static str],
    half_width: i32,
    height: i32,
    spacing: i32,
    /// Roughly how much of the ground it grows on, in hundredths.
    cover: i32,
}

const fn growth(
    symbols: &'static [&'static str],
    size: [i32; 2],
    spacing: i32,
    cover: i32,
) -> Growth {
    Growth { symbols, half_width: size[0], height: size[1], spacing, cover }
}

const OAKS: Growth = growth(&["oak", "elm", "oak", "ash"], [5, 14], 13, 72);
const COPSES: Growth = Growth { cover: 27, ..OAKS };
const PINES: Growth = growth(&["pine", "fir"], [4, 17], 12, 72);
const STANDS: Growth = Growth { cover: 30, ..PINES };
const PEAKS: Growth = growth(&["peak", "horn"], [20, 30], 36, 62);
const SNOWY_PEAKS: Growth = growth(&["snowy-peak", "snowy-horn"], [20, 30], 36, 55);
const CRAGS: Growth = growth(&["crag"], [10, 16], 24, 60);
const HILLS: Growth = growth(&["hill", "knoll"], [15, 10], 31, 66);
const FIELDS: Growth = growth(&["field", "furrows"], [15, 15], 35, 42);
const TUFTS: Growth = growth(&["tuft"], [4, 5], 33, 75);
const REEDS: Growth = growth(&["reeds", "rushes", "pool", "reeds"], [8, 9], 23, 80);
const WILLOWS: Growth = growth(&["willow"], [6, 14], 19, 28);
const DUNES: Growth = growth(&["dune", "drift"], [15, 8], 29, 85);
const SANDHILLS: Growth = Growth { cover: 42, ..DUNES };
const SAND: Growth = growth(&["sand"], [4, 4], 25, 80);
const TOADSTOOLS: Growth = growth(&["toadstool", "inkcap", "toadstool", "elm"], [6, 15], 17, 74);
const SNOW: Growth = growth(&["snowdrift"], [9, 4], 32, 80);
const VENTS: Growth = growth(&["vent", "fissure", "snag", "fissure"], [9, 12], 28, 80);
const WAVES: Growth = growth(&["waves"], [46, 6], 64, 62);
const STARS: Growth = growth(&["sand"], [12, 6], 47, 70);
const RANGES: Growth = growth(&["peak", "horn"], [15, 22], 31, 80);
const FOOTHILLS: Growth = Growth { cover: 90, ..CRAGS };

pub struct Scenery {
    /// Its colours in `style.css`.
    pub class: &'static str,
    /// Earlier growths get the room first.
    growths: &'static [Growth],
}

pub fn of(terrain: Terrain) -> Scenery {
    let (class, growths): (_, &[Growth]) = match terrain {
        Terrain::Meadow => ("meadow", &[FIELDS, COPSES, TUFTS]),
        Terrain::Shore => ("shore", &[SANDHILLS, TUFTS, SAND]),
        Terrain::Marsh => ("marsh", &[WILLOWS, REEDS]),
        Terrain::Forest => ("forest", &[OAKS, TUFTS]),
        Terrain::Hills => ("hills", &[HILLS, COPSES, TUFTS]),
        Terrain::Dunes => ("dunes", &[DUNES, SAND]),
        Terrain::Toadstools => ("toadstools", &[TOADSTOOLS, TUFTS]),
        Terrain::Crags => ("crags", &[PEAKS, CRAGS, SAND]),
        Terrain::Pines => ("pines", &[PINES, TUFTS]),
        Terrain::Snow => ("snow", &[SNOWY_PEAKS, STANDS, SNOW]),
        Terrain::Ash => ("ashes", &[Growth { cover: 38, ..CRAGS }, VENTS, SAND]),
        Terrain::Volcano => ("lava", &[PEAKS, CRAGS, VENTS]),
    };
    Scenery { class, growths }
}

pub fn draw(atlas: &Atlas, map: &Map, space: &mut Space) -> String {
    let mut svg = String::new();
    let scale = Scale::on(map);
    for zone in regions(atlas, map) {
        let scenery = of(zone.terrain);
        let bounds = zone.outline.bounds();
        let is_ground = |point| zone.outline.contains(point) && map.is_land(point);
        let mut things = Vec::new();
        if zone.terrain == Terrain::Volcano {
            things.extend(centrepiece(
                "volcano",
                [52, 66].map(|length| scale.of(length)),
                bounds,
                space,
                is_ground,
            ));
        }
        for (salt, growth) in (u32::from(zone.id.0) * 8..).zip(scenery.growths) {
            things.extend(sow(growth, scale, salt, bounds, space, is_ground));
        }
        svg += &group(scenery.class, scale, things);
    }

    let sheet = (Point { x: 60, y: 60 }, Point { x: MAP_WIDTH - 60, y: MAP_HEIGHT - 50 });
    if map.scope != Scope::Country {
        let is_wild = |point| {
            map.is_land(point) && !regions(atlas, map).any(|zone| zone.outline.contains(point))
        };
        let mut things = sow(&RANGES, scale, 0, sheet, space, is_wild);
        things.extend(sow(&FOOTHILLS, scale, 1, sheet, space, is_wild));
        svg += &group("hills", scale, things);
    }
    let is_open_sea = |point: Point, offing: u64| {
        let mut shore = map.coasts.iter().flat_map(|coast| coast.corners());
        !map.is_land(point) && !shore.any(|corner| corner.is_within(offing, point))
    };
    if map.scope == Scope::Adrift {
        let stars = sow(&STARS, Scale::FULL, 0, sheet, space, |at| is_open_sea(at, 44));
        return svg + &group("gilt", Scale::FULL, stars);
    }
    let serpent = centrepiece("serpent", [66, 44], sheet, space, |at| is_open_sea(at, 84));
    let mut things = Vec::from_iter(serpent);
    things.extend(sow(&WAVES, Scale::FULL, u32::from(map.id.0), sheet, space, |at| {
        is_open_sea(at, 54)
    }));
    svg + &group("deep", Scale::FULL, things)
}

type Thing = (Point, &'static str);

/// Nearer things are drawn over further ones.
fn group(class: &str, scale: Scale, mut things: Vec<Thing>) -> String {
    things.sort_by_key(|(point, _)| point.y);
    let stamps = scale.stamps(things);
    format!(r#"<g class="{class}">{stamps}</g>"#)
}

/// One large drawing, in the clear spot nearest to the middle.
fn centrepiece(
    symbol: &'static str,
    [half_width, height]: [i32; 2],
    (least, most): (Point, Point),
    space: &mut Space,
    suits: impl Fn(Point) -> bool,
) -> Option<Thing> {
    let area = |point| Area::about(point, half_width, height, 4);
    let mut spots: Vec<_> = (least.y..most.y)
        .step_by(12)
        .flat_map(|y| (least.x..most.x).step_by(12).map(move |x| Point { x, y }))
        .collect();
    spots.sort_by_key(|spot| spot.distance_squared(least.toward(most, 1, 2)));
    let spot = spots.into_iter().find(|&spot| space.is_clear(area(spot)) && suits(spot))?;
    space.take(area(spot));
    Some((spot, symbol))
}

fn sow(
    growth: &Growth,
    scale: Scale,
    salt: u32,
    (least, most): (Point, Point),
    space: &mut Space,
    suits: impl Fn(Point) -> bool,
) -> Vec<Thing> {
    let &Growth { symbols, half_width, height, spacing, cover } = growth;
    let [half_width, height, spacing] = [half_width, height, spacing].map(|it| scale.of(it));
    let area = |point| Area::about(point, half_width, height * 3 / 4, 1);
    let mut things = Vec::new();
    for (row, y) in
        (least.y.max(0)..most.y.min(MAP_HEIGHT)).step_by(spacing as usize * 3 / 4).enumerate()
    {
        let stagger = row as i32 % 2 * spacing / 2;
        for x in (least.x + stagger..most.x).step_by(spacing as usize) {
            let [across, down, choice, _] = hash(x, y, salt).to_le_bytes();
            let jitter = |byte: u8| (i32::from(byte) - 128) * spacing / 480;
            let point = Point { x: x + jitter(across), y: y + jitter(down) };
            if patchiness(x, y, salt) < cover && space.is_clear(area(point)) && suits(point) {
                things.push((point, symbols[usize::from(choice) % symbols.len()]));
            }
        }
    }
    // Taken only now, so that trees of one wood may overlap each other.
    things.iter().for_each(|&(point, _)| space.take(area(point)));
    things
}
