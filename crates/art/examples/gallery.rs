//! Writes every kind of picture into a folder, with an `index.html` to judge them by.
//!
//! `scripts/cargo run -p emberwake-art --example gallery -- FOLDER`

use std::{error::Error, fs, path::PathBuf};

use emberwake_art::{Preview, banner_svg, crest_svg, map_svg, preview_png};
use terms::{Class, Faction, GuildId, Keyword, MapId, Point, ResidentId};
use world::atlas::Atlas;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("name a folder to write into")?);
    fs::create_dir_all(&folder)?;
    let atlas = Atlas::built_in()?;
    let faction = |number: u32| Faction::ALL[number as usize / 3 % 2];

    let mut page = String::from("<!doctype html><body style='background:#151b26'>");
    let mut show = |name: String, bytes: &[u8], heights: &[u32]| {
        page.extend(heights.iter().map(|height| format!("<img src={name} height={height}> ")));
        fs::write(folder.join(name), bytes)
    };
    for (id, &class) in (1..=32).zip(Class::ALL.iter().cycle()) {
        let crest = crest_svg(ResidentId(id), class, faction(id));
        show(format!("crest-{id}.svg"), crest.as_bytes(), &[144, 27])?;
    }
    for id in 1..=11 {
        show(
            format!("banner-{id}.svg"),
            banner_svg(GuildId(id), faction(id)).as_bytes(),
            &[144, 36],
        )?;
    }

    let roads = atlas.roads().iter().filter(|road| road.map == MapId(1));
    let realm = Preview {
        title: "The Lantern Marches".into(),
        subtitle: "A quiet realm of ferries, feuds and cheese.\n50 residents, 4 guilds, day 12"
            .into(),
        map: Some(MapId(1)),
        markers: roads
            .zip(0..)
            .map(|(road, n)| (road.points[road.points.len() / 2], faction(n)))
            .collect(),
        crest: None,
    };
    let profile = Preview {
        title: "Maud O'Neil".into(),
        subtitle: "Level 14 Mothkin Lanternkeeper\nWants <every> lamp lit & kept".into(),
        map: Some(MapId(2)),
        markers: vec![(Point { x: 700, y: 330 }, Faction::Tidebound)],
        crest: Some((ResidentId(7), Class::Lanternkeeper, Faction::Tidebound)),
    };
    show("realm.png".into(), &preview_png(&atlas, &realm)?, &[400])?;
    show("profile.png".into(), &preview_png(&atlas, &profile)?, &[400])?;
    for map in atlas.maps() {
        let svg = map_svg(&atlas, map.id).ok_or("a listed map is missing")?;
        show(format!("map-{}.svg", map.id), svg.as_bytes(), &[1000])?;
    }
    let azeroth = Atlas::azeroth()?;
    for map in azeroth.maps() {
        let svg = map_svg(&azeroth, map.id).ok_or("a listed map is missing")?;
        show(format!("continent-{}.svg", map.id), svg.as_bytes(), &[1000])?;
        let preview = Preview { map: Some(map.id), markers: Vec::new(), ..realm.clone() };
        show(format!("continent-{}.png", map.id), &preview_png(&azeroth, &preview)?, &[400])?;
    }
    Ok(fs::write(folder.join("index.html"), page)?)
}
