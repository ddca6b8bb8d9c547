use terms::{MapId, ZoneId};

use crate::atlas::Atlas;

/// Name, game map, zone, x, y and sheet. The positions are those of AzerothCore's `game_tele`.
const KNOWN: &[(&str, u16, u16, i32, i32, u16)] = &[
    ("Aerie Peak", 0, 47, 260, -2125, 1),
    ("Booty Bay", 0, 33, -14297, 531, 1),
    ("Brill", 0, 85, 2259, 290, 1),
    ("Ambermill", 0, 130, -129, 836, 1),
    ("Chillwind Camp", 0, 28, 968, -1444, 1),
    ("Tyr's Hand", 0, 139, 1685, -5320, 1),
    ("Crushridge Hold", 0, 36, 685, -584, 1),
    ("Azurelode Mine", 0, 267, -903, 245, 1),
    ("Witherbark Village", 0, 45, -1676, -3462, 1),
    ("Bluegill Marsh", 0, 11, -3013, -1067, 1),
    ("Anvilmar", 0, 1, -6165, 383, 1),
    ("Algaz Station", 0, 38, -4817, -2656, 1),
    ("Thorium Point", 0, 51, -6506, -1150, 1),
    ("Angor Fortress", 0, 3, -6398, -3167, 1),
    ("Blackrock Stronghold", 0, 46, -7733, -1510, 1),
    ("Westbrook Garrison", 0, 12, -9663, 687, 1),
    ("Alther's Mill", 0, 44, -9194, -2749, 1),
    ("Westfall Lighthouse", 0, 40, -11405, 1970, 1),
    ("Twilight Grove", 0, 10, -10384, -422, 1),
    ("Ariden's Camp", 0, 41, -10457, -2140, 1),
    ("Blasted Lands", 0, 4, -11183, -3017, 1),
    ("Trade District", 0, 1519, -8836, 620, 1),
    ("Tinker Town", 0, 1537, -4832, -1279, 1),
    ("Undercity", 0, 1497, 1584, 240, 1),
    ("Acherus", 609, 4298, 2358, -5663, 1),
    ("Tranquillien", 530, 3433, 7564, -6872, 1),
    ("West Sanctum", 530, 3430, 9144, -6274, 1),
    ("Walk of Elders", 530, 3487, 9518, -7344, 1),
    ("Aldrassil", 1, 141, 10405, 884, 2),
    ("Warrior's Terrace", 1, 1657, 9921, 2347, 2),
    ("Auberdine", 1, 148, 6501, 482, 2),
    ("Astranaar", 1, 331, 2676, -423, 2),
    ("Zoram'gar Outpost", 1, 331, 3377, 1013, 2),
    ("Bloodvenom Post", 1, 361, 5129, -344, 2),
    ("Winterfall Village", 1, 618, 6837, -5084, 2),
    ("Valormok", 1, 16, 3609, -4414, 2),
    ("Tower of Eldara", 1, 16, 4232, -7813, 2),
    ("Valley of Trials", 1, 14, -601, -4297, 2),
    ("Valley of Strength", 1, 1637, 1548, -4417, 2),
    ("Camp Taurajo", 1, 17, -2363, -1914, 2),
    ("Bloodhoof Village", 1, 215, -2241, -399, 2),
    ("Thunder Bluff", 1, 1638, -1277, 125, 2),
    ("Windshear Crag", 1, 406, 1260, 394, 2),
    ("Thunder Axe Fortress", 1, 405, -309, 1666, 2),
    ("Brackenwall Village", 1, 15, -3131, -2908, 2),
    ("Camp Mojache", 1, 357, -4397, 225, 2),
    ("Whitereach Post", 1, 400, -4906, -1379, 2),
    ("Caverns of Time", 1, 440, -8205, -4495, 2),
    ("Un'Goro Crater", 1, 490, -7943, -2119, 2),
    ("Cenarion Hold", 1, 1377, -6818, 734, 2),
    ("Azure Watch", 530, 3524, -4191, -12517, 2),
    ("Ammen Vale", 530, 3524, -4021, -13582, 2),
    ("Blood Watch", 530, 3525, -1945, -11874, 2),
    ("Traders' Tier", 530, 3557, -4110, -11684, 2),
    ("Thrallmar", 530, 3483, 156, 2673, 3),
    ("Zabra'jin", 530, 3521, 260, 7860, 3),
    ("Thunderlord Stronghold", 530, 3522, 2315, 6042, 3),
    ("Area 52", 530, 3523, 3043, 3681, 3),
    ("Cosmowrench", 530, 3523, 2988, 1807, 3),
    ("Aeris Landing", 530, 3518, -2060, 8551, 3),
    ("Allerian Stronghold", 530, 3519, -2949, 3958, 3),
    ("Wildhammer Stronghold", 530, 3520, -3989, 2168, 3),
    ("World's End Tavern", 530, 3703, -1756, 5154, 3),
    ("Valiance Keep", 571, 3537, 2214, 5273, 4),
    ("the Nexus", 571, 3537, 3782, 6954, 4),
    ("Valgarde", 571, 495, 564, -4945, 4),
    ("Kamagua", 571, 495, 774, -2941, 4),
    ("Wintergarde Keep", 571, 65, 3683, -723, 4),
    ("Amberpine Lodge", 571, 394, 3413, -2791, 4),
    ("the Argent Stand", 571, 66, 5450, -2423, 4),
    ("K3", 571, 67, 6124, -1059, 4),
    ("Nesingwary Base Camp", 571, 3711, 5562, 5749, 4),
    ("the Shadow Vault", 571, 210, 8428, 2706, 4),
    ("Wintergrasp Fortress", 571, 4197, 5348, 2839, 4),
    ("Crystalsong Forest", 571, 2817, 5258, 157, 4),
    ("Dalaran", 571, 4395, 5808, 588, 4),
    ("Hrothgar's Landing", 571, 4742, 10407, 916, 4),
];

#[test]
fn known_places_are_plotted_on_land_in_or_beside_their_zones() {
    let atlas = Atlas::azeroth().unwrap();
    let is_astray = |&&(_, game_map, zone, x, y, sheet): &&(&str, u16, u16, i32, i32, u16)| {
        let (map, point) = atlas.plot(game_map, ZoneId(zone), x, y).unwrap();
        let outline = &atlas.zone(ZoneId(zone)).unwrap().outline;
        let is_beside = outline.corners().iter().any(|corner| corner.is_within(8, point));
        map != MapId(sheet)
            || !atlas.map(map).unwrap().is_land(point)
            || !(outline.contains(point) || is_beside)
    };
    let astray: Vec<_> = KNOWN.iter().filter(is_astray).collect();
    assert!(astray.is_empty(), "{astray:?}");
}

#[test]
fn capitals_and_landmarks_stand_on_land_in_their_zones() {
    let atlas = Atlas::azeroth().unwrap();
    for place in atlas.places() {
        assert!(atlas.map(place.map).unwrap().is_land(place.point), "{}", place.name);
        assert!(atlas.zone(place.zone).unwrap().outline.contains(place.point), "{}", place.name);
    }
}

#[test]
fn instances_have_names_but_no_place_on_a_sheet() {
    let atlas = Atlas::azeroth().unwrap();
    assert_eq!(atlas.maps().map(|map| map.id.0).collect::<Vec<_>>(), [1, 2, 3, 4]);
    for (id, name) in [(0, "parts unknown"), (1581, "the Deadmines")] {
        let zone = atlas.zone(ZoneId(id)).unwrap();
        assert_eq!((zone.map, zone.name.as_str()), (MapId(0), name));
    }
    assert_eq!(atlas.plot(36, ZoneId(1581), -16, -383), None);
}

#[test]
fn a_position_off_every_sheet_is_not_plotted() {
    let atlas = Atlas::azeroth().unwrap();
    for game_map in [0, 1, 530, 571, 609, u16::MAX] {
        for (x, y) in [(i32::MAX, i32::MIN), (i32::MIN, 0), (0, i32::MAX), (16_218, 16_403)] {
            assert_eq!(atlas.plot(game_map, ZoneId(12), x, y), None);
        }
    }
}

#[test]
fn the_built_in_atlas_keeps_its_own_cap_and_plots_nothing() {
    let atlas = Atlas::built_in().unwrap();
    assert_eq!(atlas.plot(0, ZoneId(12), -9464, 62), None);
    assert_eq!((atlas.level_cap(), Atlas::azeroth().unwrap().level_cap()), (terms::LEVEL_CAP, 80));
}
