#![cfg(test)]

use std::collections::BTreeSet;

use emberwake_art::{Preview, banner_svg, crest_svg, map_svg, preview_png};
use resvg::{tiny_skia::Pixmap, usvg::roxmltree::Document};
use terms::{Class, Faction, GuildId, Keyword, MapId, Point, ResidentId};
use world::atlas::Atlas;

#[test]
fn a_map_is_small_names_its_places_and_uses_only_drawings_that_it_holds() {
    let atlas = Atlas::built_in().unwrap();
    for map in atlas.maps() {
        let svg = map_svg(&atlas, map.id).unwrap();
        assert!(svg.len() < 200_000, "{} is {} bytes", map.name, svg.len());
        assert!(!svg.contains("filter"));

        let document = Document::parse(&svg).unwrap();
        let values = |name| document.descendants().filter_map(move |node| node.attribute(name));
        let ids: BTreeSet<_> = values("id").collect();
        assert_eq!(ids.len(), values("id").count(), "an id is used twice");
        assert_eq!(values("href").find(|target| !ids.contains(&target[1..])), None);

        let written: BTreeSet<_> =
            document.descendants().filter_map(|node| node.text()).map(str::to_lowercase).collect();
        for place in atlas.places_on(map.id) {
            assert!(written.contains(&place.name.to_lowercase()), "{}", place.name);
        }
    }
    assert_eq!(map_svg(&atlas, MapId(3)), map_svg(&atlas, MapId(3)));
    assert_eq!(map_svg(&atlas, MapId(99)), None);
}

#[test]
fn no_two_of_two_thousand_residents_of_one_class_share_a_crest() {
    let crest = |id| crest_svg(ResidentId(id), Class::Bulwark, Faction::Tidebound);
    assert_eq!((1..=2000).map(crest).collect::<BTreeSet<_>>().len(), 2000);
}

#[test]
fn every_class_and_guild_has_a_well_formed_picture_of_its_own() {
    let faction = Faction::Hearthsworn;
    let crests = Class::ALL.iter().map(|&class| crest_svg(ResidentId(u32::MAX), class, faction));
    let banners = (1..=40).map(|id| banner_svg(GuildId(id), faction));
    let pictures: BTreeSet<_> = crests.chain(banners).collect();
    assert_eq!(pictures.len(), 48);
    assert!(pictures.iter().all(|svg| Document::parse(svg).is_ok()));
}

#[test]
fn a_preview_draws_markup_as_text_and_leaves_out_what_has_no_glyphs() {
    let atlas = Atlas::built_in().unwrap();
    let titled = |title: &str| {
        preview_png(&atlas, &Preview { title: title.into(), ..Preview::default() }).unwrap()
    };
    let untitled = titled("");
    assert!(titled("</text><x>&\0\u{ffff}]]>") != untitled);
    assert!(titled("你好") == untitled);
}

#[test]
fn a_preview_shows_a_marker_in_its_faction_colour_at_its_place_on_the_map() {
    let markers = vec![(Point { x: 1000, y: 500 }, Faction::Tidebound)];
    let preview = Preview { map: Some(MapId(2)), markers, ..Preview::default() };
    let png = preview_png(&Atlas::built_in().unwrap(), &preview).unwrap();

    let picture = Pixmap::decode_png(&png).unwrap();
    assert_eq!((picture.width(), picture.height()), (1200, 630));
    let pixel = picture.pixel(845, 315).unwrap();
    assert_eq!([pixel.red(), pixel.green(), pixel.blue()], [0x5f, 0xb7, 0xd4]);
}
