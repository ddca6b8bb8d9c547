use super::*;

/// The error from loading the built-in maps with the first `old` in each changed to `new`.
fn fault(old: &str, new: &str) -> String {
    let texts = BUILT_IN.map(|(name, text)| (name, text.replacen(old, new, 1)));
    let files: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
    Atlas::load(&files).map(|_| ()).unwrap_err().to_string()
}

#[test]
fn every_map_has_room_for_newcomers_and_veterans() {
    let atlas = Atlas::built_in().unwrap();
    assert_eq!((atlas.maps().len(), atlas.zones().len()), (3, 15));
    for map in atlas.maps() {
        assert!(atlas.zones_on(map.id).any(|zone| zone.levels.contains(&4)), "{}", map.name);
        assert!(atlas.zones_on(map.id).any(|zone| zone.levels.contains(&30)), "{}", map.name);
    }
    for faction in [Faction::Hearthsworn, Faction::Tidebound] {
        assert_eq!(atlas.starting_zone(faction).map, MapId(1));
    }
}

#[test]
fn every_zone_has_one_elite_and_its_sites_a_short_walk_from_town() {
    let atlas = Atlas::built_in().unwrap();
    for zone in atlas.zones() {
        assert_eq!(zone.foes.iter().filter(|&&id| atlas.foe(id).unwrap().elite).count(), 1);
        let town = atlas.town(zone.town).unwrap();
        for site in zone.sites.iter().map(|&id| atlas.place(id).unwrap()) {
            assert!((80..=250).contains(&site.point.distance(town.point)), "{}", site.name);
            assert_eq!(atlas.zone_at(site.map, site.point).unwrap().id, zone.id);
        }
    }
}

#[test]
fn a_route_joins_any_two_places_and_is_as_long_as_their_distance() {
    let atlas = Atlas::built_in().unwrap();
    for from in atlas.places() {
        for to in atlas.places() {
            let legs = atlas.route(from.id, to.id).unwrap().legs;
            let (first, last) = (&legs[0], legs.last().unwrap());
            assert_eq!((first.map, first.points[0]), (from.map, from.point));
            assert_eq!((last.map, last.points.last()), (to.map, Some(&to.point)));

            let steps = legs.iter().flat_map(|leg| leg.points.windows(2));
            let walked: u64 = steps.map(|step| step[0].distance(step[1])).sum();
            let crossings = legs.iter().filter_map(|leg| leg.crossing);
            let crossed: u32 = crossings.map(|index| atlas.crossings()[index].length).sum();
            assert_eq!(atlas.distance(from.id, to.id), Some(walked + u64::from(crossed)));
            assert_eq!(atlas.distance(from.id, to.id), atlas.distance(to.id, from.id));
        }
    }
}

#[test]
fn an_unknown_id_finds_nothing() {
    let atlas = Atlas::built_in().unwrap();
    assert_eq!(atlas.route(PlaceId(1), PlaceId(9999)), None);
    assert_eq!(atlas.distance(PlaceId(9999), PlaceId(9999)), None);
    assert!(atlas.town(TownId(111)).is_none(), "a site is not a town");
    assert!(atlas.zone_at(MapId(9), Point::default()).is_none());
}

#[test]
fn a_faulty_map_is_refused_with_its_file_and_cause() {
    let lost = "sites = [{ id = 99, name = 'Nook', landmark = 'cave', point = [425, 595] },";
    for (old, new, expected) in [
        ("danger = 8", "peril = 8", "unknown field `peril`"),
        ("danger = 8\n", "danger = 101\n", "wendlemark.toml: the danger of Kindling Vale"),
        ("{ id = 112,", "{ id = 111,", "wendlemark.toml: PlaceId(111) is used twice"),
        ("foe = 102", "foe = 202", "the foe of Flour and Mischief is not one of Kindling Vale's"),
        ("point = [420, 590]", "point = [20, 590]", "Tallowford is not on land"),
        ("point = [420, 590]", "point = [1060, 320]", "Tallowford lies outside Kindling Vale"),
        ("start_of = \"tidebound\"", "", "the Tidebound need exactly one starting zone"),
        ("to = 903\nlength", "to = 6\nlength", "ends at place 6, which is not a gate"),
        ("from = 1\n", "from = 77\n", "a road leads to place 77"),
        (", many = \"chaff imps\"", "", "a chaff imp needs either `many` or `elite = true`"),
        ("sites = [\n  { id = 111", &format!("{lost} {{ id = 111"), "no road leads to Nook"),
    ] {
        let error = fault(old, new);
        assert!(error.contains(expected), "{error}");
    }
}
