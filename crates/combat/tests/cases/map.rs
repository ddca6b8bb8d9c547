//! Sight and ways around walls, on the built-in floors and on one made to be awkward.

use std::{
    cell::Cell,
    sync::{Arc, LazyLock},
};

use emberwake_combat::{
    Heading, Length,
    content::{Area, ContentPack, DungeonId, Room, Shelves},
    fight::{ActorId, Intent},
    map::Map,
};
use proptest::prelude::*;
use terms::Point;

use crate::stage::{BUILT_IN, ME, for_all, kit_member, kit_with, start, wait};

/// Doors a metre wide, pillars that meet at a corner, and a room with no way in.
const WARREN_TEXT: &str = r#"[dungeons.warren]
        name = "Warren"
        about = ""
        level = 1
        normal = { health = 1, power = 1 }
        heroic = { health = 1, power = 1 }
        entrance = [1, 1]
        rooms = [
          { name = "West", at = [0, 0], size = [10, 10] },
          { name = "East", at = [11, 0], size = [10, 10] },
          { name = "Tomb", at = [21, 10], size = [3, 3] },
        ]
        corridors = [{ through = [[2, 9], [2, 12], [6, 12], [6, 14], [15, 14], [15, 9]], width = 1 }]
        pillars = [{ at = [3, 3], size = [2, 2] }, { at = [5, 5], size = [2, 2] }, { at = [13, 4], size = [7, 1] }]
        packs = [{ at = [1, 1], creatures = ["chaser"] }]

        [creatures]
        chaser = { name = "Chaser", health = 1, stats = { speed = 0 } }"#;

static WARREN: LazyLock<Arc<ContentPack>> = LazyLock::new(|| kit_with(WARREN_TEXT));

fn warren() -> &'static Map {
    WARREN.map(WARREN.dungeons.find("warren").expect("it was just loaded"))
}

/// A map, with the corner of every tile that can be walked to from its entrance.
type Floor = (&'static Map, Vec<Point>);

fn floor(map: &'static Map, entrance: Point) -> Floor {
    let ([width, depth], is_reachable) = (map.size(), map.reachable_from(entrance));
    let tiles = (0..width).flat_map(|x| (0..depth).map(move |y| Point { x: x * 100, y: y * 100 }));
    (map, tiles.filter(|&tile| is_reachable(tile)).collect())
}

fn built_in_floors() -> impl Iterator<Item = Floor> {
    BUILT_IN.dungeons.iter().map(|(id, plan)| floor(BUILT_IN.map(id), plan.entrance.point()))
}

fn floors() -> impl Iterator<Item = Floor> {
    built_in_floors().chain([floor(warren(), Point { x: 100, y: 100 })])
}

/// From a patrol's to the fastest that auras allow.
fn strides() -> impl Strategy<Value = Length> {
    prop_oneof![Just(35), 10..=105].prop_map(Length)
}

/// Often on a tile's edge or centre, where lines graze corners.
fn points(tiles: &[Point]) -> impl Strategy<Value = Point> + use<> {
    let within = || prop_oneof![0..100, Just(0), Just(50), Just(99)];
    (prop::sample::select(tiles.to_vec()), within(), within())
        .prop_map(|(tile, x, y)| Point { x: tile.x + x, y: tile.y + y })
}

#[test]
fn sight_is_the_same_from_either_end_and_is_blocked_by_walls_and_nothing_else() {
    for (map, tiles) in floors() {
        let (clear, blocked) = (Cell::new(0), Cell::new(0));
        for_all(1_000, (points(&tiles), -1_500..1_500, -1_500..1_500), |(one, x, y)| {
            let other = Point { x: one.x + x, y: one.y + y };
            assert_eq!(map.is_clear(one, other), map.is_clear(other, one));

            // Sampling rounds by up to a centimetre, so a line that close to a wall may go either way.
            let line = || (0..=2_000).map(|part| one.toward(other, part, 2_000));
            let is_wall_around = |point: Point| {
                [(-2, -2), (-2, 2), (2, -2), (2, 2)]
                    .map(|(x, y)| !map.is_floor(Point { x: point.x + x, y: point.y + y }))
            };
            if map.is_clear(one, other) {
                assert!(!line().any(|point| is_wall_around(point) == [true; 4]));
                clear.set(clear.get() + 1);
            } else {
                assert!(line().any(|point| is_wall_around(point).contains(&true)));
                blocked.set(blocked.get() + 1);
            }
        });
        assert!(clear.get() > 50 && blocked.get() > 50, "{clear:?}, {blocked:?}");
    }
}

#[test]
fn nothing_is_seen_between_pillars_that_meet_at_a_corner() {
    assert!(!warren().is_clear([450, 550].into(), [550, 450].into()));
}

#[test]
fn a_point_far_off_the_map_is_out_of_sight_and_has_no_way_to_it() {
    let inside = Point { x: 100, y: 100 };
    for far in [[i32::MIN; 2], [i32::MAX; 2], [i32::MIN, i32::MAX], [100, -1]].map(Point::from) {
        assert!(!warren().is_clear(inside, far) && !warren().is_clear(far, inside));
        assert_eq!(
            (warren().next_stop(inside, far), warren().next_stop(far, inside)),
            (None, None)
        );
    }
}

#[test]
fn there_is_no_way_into_a_wall_or_a_closed_room() {
    let (start, tomb, pillar) = ([100, 100].into(), [2_250, 1_150].into(), [400, 400].into());
    assert!(warren().is_floor(tomb) && !warren().reachable_from(start)(tomb));
    assert_eq!((warren().next_stop(start, tomb), warren().next_stop(start, pillar)), (None, None));
}

/// Walks as an actor does.
fn walk(map: &Map, mut here: Point, goal: Point, stride: Length) {
    // Two kilometres, which is several times the longest way.
    for _ in 0..200_000 / stride.0 {
        if stride.spans(here, goal) && map.is_clear(here, goal) {
            return;
        }
        let stop = map.next_stop(here, goal).expect("there is a way");
        let heading = Heading::between(here, stop).expect("the next stop is somewhere else");
        let next = map.slide(here, heading.step(here, stride));
        assert!(map.is_clear(here, next));
        here = next;
    }
    panic!("still at {here:?}");
}

#[test]
fn any_two_points_of_a_floor_can_be_walked_between_at_any_speed() {
    for (map, tiles) in floors() {
        for_all(200, (points(&tiles), points(&tiles), strides()), |(from, to, stride)| {
            walk(map, from, to, stride)
        });
    }
}

#[test]
fn an_enemy_of_any_speed_chases_a_member_through_doors_a_metre_wide() {
    let (map, tiles) = floor(warren(), Point { x: 100, y: 100 });
    for_all(300, (points(&tiles), points(&tiles), -50..=200), |(from, goal, speed)| {
        let spot = format!("[{:.2}, {:.2}]", f64::from(from.x) / 100.0, f64::from(from.y) / 100.0);
        let text = WARREN_TEXT.replace("[1, 1]", &spot);
        let content = kit_with(&text.replace("speed = 0", &format!("speed = {speed}")));
        let mut fight = start(&content, "warren", vec![kit_member(&content)], 0);
        wait(&mut fight, 4);
        for _ in 0..400 {
            let here = fight.members()[0].position;
            let stop = map.next_stop(here, goal).filter(|_| !Length(50).spans(here, goal));
            let heading = stop.and_then(|stop| Heading::between(here, stop));
            fight.submit(ME, Intent::Move { heading, facing: None, at: fight.now() }).unwrap();
            fight.step();
        }
        let [member, chaser] = [0, 1].map(|id| fight.actor(ActorId(id)).unwrap().position);
        assert!(Length::metres(3).spans(member, chaser) && map.is_clear(member, chaser));
    });
}

#[test]
fn a_walker_neither_catches_on_a_corner_that_it_grazes_nor_turns_back_to_one() {
    // The line to the goal clears the pillar by less than a centimetre, and a step rounds that away.
    let (from, goal) = ([300, 517].into(), [284, 5].into());
    let step = Heading::between(from, goal).unwrap().step(from, Length(18));
    assert!(warren().is_clear(from, goal) && !warren().is_clear(from, step));
    walk(warren(), from, goal, Length(18));
    for x in 200..300 {
        walk(warren(), [x, 250].into(), [1_500, 200].into(), Length(35));
    }
}

#[test]
fn a_leap_towards_any_point_ends_on_floor_in_sight_of_its_start() {
    for (map, tiles) in floors() {
        for_all(500, (points(&tiles), -4_000..4_000, -4_000..4_000), |(from, x, y)| {
            let to = Point { x: from.x + x, y: from.y + y };
            let end = map.reach(from, to);
            assert!(map.is_floor(end) && map.is_clear(from, end));
            assert_eq!(end == to, map.is_clear(from, to));
        });
    }
}

#[test]
fn shapes_past_the_limit_are_not_drawn() {
    let (id, mut shelves) = (DungeonId(0), Shelves::clone(&BUILT_IN));
    let room = |size| Room { name: String::new(), at: [0, 0], size };
    let pillar = |at| Area { at, size: [1, 1] };
    let dungeon = &mut shelves.dungeons[id];
    dungeon.rooms = [vec![room([2, 2]); 200], vec![room([255, 255])]].concat();
    dungeon.pillars = [vec![pillar([1, 1]); 200], vec![pillar([0, 0])]].concat();

    let content = ContentPack::for_show(shelves);

    assert_eq!(content.map(id).size(), [2, 2]);
    assert!(content.map(id).is_floor(Point::default()));
}
