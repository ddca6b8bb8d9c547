//! Words for what a resident is doing now. They fit on one line beside a name, and hold none.

use terms::{Activity, Point, TownId, ZoneId};
use world::{Doing, Whereabouts, atlas::Atlas};

use crate::words;

/// Whoever stands this close to a place is at it.
const AT_A_PLACE: u64 = 40;

/// "Walking to Saltmere to rest", "Fighting a bog wight at the Sunken Stair", "Asleep in Eelstow".
pub fn doing(whereabouts: &Whereabouts, atlas: &Atlas) -> String {
    let town = |id: TownId| atlas.town(id).map_or("town", |town| &town.name);
    let place = |id| atlas.place(id).map_or("the wilds", |place| &place.name);
    let here = || surroundings(whereabouts, atlas);
    match (whereabouts.doing, whereabouts.travelling) {
        (Doing::Idle, _) => format!("Looking about {}", here()),
        (Doing::Paused, _) => format!("Paused {}", here()),
        (Doing::Questing(id), travelling) => match atlas.quest(id) {
            Some(quest) if travelling => {
                format!("Heading to {} for {}", place(quest.site), quest.title)
            }
            Some(quest) => format!("Busy with {} at {}", quest.title, place(quest.site)),
            None => "On a quest".into(),
        },
        (Doing::HandingIn(quest, to), true) => {
            format!("Taking word of {} to {}", words::quest(atlas, quest), town(to))
        }
        (Doing::HandingIn(quest, to), false) => {
            format!("Reporting on {} in {}", words::quest(atlas, quest), town(to))
        }
        (Doing::Exploring(to), true) => format!("Wandering towards {}", place(to)),
        (Doing::Exploring(at), false) => format!("Exploring {}", place(at)),
        (Doing::Trading(to), true) => format!("Taking goods to {}", town(to)),
        (Doing::Trading(at), false) => format!("Trading in {}", town(at)),
        (Doing::Resting(to), true) => format!("Walking to {} to rest", town(to)),
        (Doing::Resting(at), false) => format!("Resting in {}", town(at)),
        (Doing::Socializing(to), true) => format!("Walking to {} for company", town(to)),
        (Doing::Socializing(at), false) => format!("Passing the time in {}", town(at)),
        (Doing::GoingToBed(to), true) => format!("Walking to {} for a bed", town(to)),
        (Doing::GoingToBed(at), false) => format!("Turning in at {}", town(at)),
        (Doing::Asleep(at), _) => format!("Asleep in {}", town(at)),
        (Doing::Crossing(to), _) => {
            format!("Crossing to {}", atlas.map(to).map_or("another land", |map| &map.name))
        }
        (Doing::Fighting(foe), _) => format!("Fighting {} {}", words::foe(atlas, foe), here()),
        (Doing::Fallen(foe), _) => format!("Struck down by {} {}", words::foe(atlas, foe), here()),
        (Doing::Roaming, _) => format!("Out and about {}", here()),
        (Doing::Lingering, _) => format!("Lingering {}", here()),
        (Doing::InCombat, _) => format!("Fighting {}", here()),
        (Doing::Ghost, _) => format!("Lying fallen {}", here()),
        (Doing::Unseen, _) => "Out of sight".into(),
    }
}

/// As [`doing`], for someone whose home is in the town of `home`. The home's name is not public.
pub fn doing_at_home(whereabouts: &Whereabouts, home: ZoneId, atlas: &Atlas) -> String {
    let town =
        atlas.zone(home).and_then(|zone| atlas.town(zone.town).map(|it| (zone.town, &it.name)));
    match (whereabouts.doing, town) {
        (Doing::Asleep(at), Some((own, name))) if at == own => format!("Asleep at home in {name}"),
        (Doing::GoingToBed(to), Some((own, name))) if to == own => {
            format!("Walking home to {name}")
        }
        _ => doing(whereabouts, atlas),
    }
}

/// Something that could be done: "Take a quest in Sedgelight Fen".
pub fn pursuit(activity: Activity, zone: ZoneId, atlas: &Atlas) -> String {
    let verb = match activity {
        Activity::Quest => "Take a quest in",
        Activity::Explore => "Explore",
        Activity::Trade => "Trade in",
        Activity::Rest => "Rest in",
        Activity::Socialize => "Look for company in",
    };
    format!("{verb} {}", atlas.zone(zone).map_or("the wilds", |zone| &zone.name))
}

/// "at the Sunken Stair", "in Eelstow", or on the road "in Sedgelight Fen".
fn surroundings(Whereabouts { zone, motion, .. }: &Whereabouts, atlas: &Atlas) -> String {
    let at_place = |&point: &Point| {
        let nearest = atlas.nearest_place(motion.map, point);
        nearest.filter(|at| at.zone == *zone && at.point.is_within(AT_A_PLACE, point))
    };
    match motion.route.first().and_then(at_place) {
        Some(place) if place.town().is_some() => format!("in {}", place.name),
        Some(place) => format!("at {}", place.name),
        None => format!("in {}", atlas.zone(*zone).map_or("the wilds", |zone| &zone.name)),
    }
}

#[cfg(test)]
mod tests {
    use terms::{FoeId, MapId, Motion, QuestId, ZoneId};

    use super::*;

    #[test]
    fn a_doing_names_where_it_happens_and_tells_going_from_being_there() {
        let atlas = Atlas::built_in().unwrap();
        let stair = atlas.place(atlas.quest(QuestId(304)).unwrap().site).unwrap().point;
        let say = |what, travelling, point| {
            let (zone, motion) = (ZoneId(3), Motion::still(MapId(1), point));
            doing(&Whereabouts { zone, motion, doing: what, travelling, following: None }, &atlas)
        };
        let (fight, rest) = (Doing::Fighting(FoeId(301)), Doing::Resting(TownId(2)));

        assert_eq!(say(fight, false, stair), "Fighting a bog wight at the Sunken Stair");
        assert_eq!(say(fight, false, Point::default()), "Fighting a bog wight in Sedgelight Fen");
        assert_eq!(say(rest, true, stair), "Walking to Saltmere to rest");
        assert_eq!(say(rest, false, stair), "Resting in Saltmere");
        assert_eq!(say(Doing::Asleep(TownId(999)), false, stair), "Asleep in town");
    }

    #[test]
    fn someone_beside_a_city_is_not_said_to_be_in_it() {
        let (atlas, zone) = (Atlas::azeroth().unwrap(), ZoneId(85));
        let (map, point) = atlas.plot(0, zone, 1650, 240).unwrap();
        let (motion, what) = (Motion::still(map, point), Doing::Lingering);
        let say = |zone| {
            let (motion, following) = (motion.clone(), None);
            doing(&Whereabouts { zone, motion, doing: what, travelling: false, following }, &atlas)
        };

        assert_eq!(
            [say(zone), say(ZoneId(1497))],
            ["Lingering in Tirisfal Glades", "Lingering in Undercity"]
        );
    }
}
