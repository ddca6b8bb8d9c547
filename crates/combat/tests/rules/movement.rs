use emberwake_combat::{
    Heading, Tick,
    content::Stat,
    fight::{Intent, Refusal},
};

use crate::arena::*;

const EAST: Option<Heading> = Some(Heading::EAST);
const SOUTH: Option<Heading> = Some(Heading::SOUTH);

fn go(heading: Option<Heading>, tick: u32) -> Intent {
    Intent::Move { heading, facing: None, at: Tick(tick) }
}

#[test]
fn a_move_holds_at_seven_metres_a_second_until_it_is_replaced() {
    let mut arena = Scene::new("").start();
    for (heading, reached) in
        [(EAST, at(1_400, 0)), (SOUTH, at(1_400, 1_400)), (None, at(1_400, 1_400))]
    {
        arena.walk(ANA, heading);
        arena.wait(2_000);
        assert_eq!(arena[ANA].position, reached);
    }
}

#[test]
fn speed_scales_the_pace() {
    let mut arena = Scene::new("").stat(Stat::Speed, 60).start();
    arena.walk(ANA, EAST);
    arena.wait(1_000);
    assert_eq!(arena[ANA].position, at(1_120, 0));
}

#[test]
fn a_move_begins_on_the_tick_that_it_is_meant_for() {
    let mut arena = Scene::new("").start();
    arena.act(ANA, go(EAST, 10));
    arena.act(ANA, go(None, 13));
    assert_eq!(arena.wait_until(|arena| arena[ANA].position != at(0, 0)), 500);
    arena.wait(1_000);
    assert_eq!(arena[ANA].position, at(105, 0));
}

#[test]
fn a_late_move_applies_on_the_next_tick_and_makes_nothing_up() {
    let mut arena = Scene::new("").start();
    arena.wait(1_000);
    arena.act(ANA, go(EAST, 3));
    assert_eq!(arena[ANA].position, at(0, 0));
    arena.step();
    assert_eq!(arena[ANA].position, at(35, 0));
}

#[test]
fn a_move_replaces_those_planned_for_its_tick_or_later() {
    let mut arena = Scene::new("").start();
    [go(EAST, 5), go(EAST, 9), go(SOUTH, 5)].into_iter().for_each(|intent| arena.act(ANA, intent));
    arena.wait(700);
    assert_eq!(arena[ANA].position, at(0, 350));
}

#[test]
fn a_move_may_be_up_to_two_seconds_ahead() {
    let mut arena = Scene::new("").start();
    let answers = [40, 41].map(|tick| arena.submit(ANA, go(EAST, tick)));
    assert_eq!(answers, [Ok(()), Err(Refusal::TooFarAhead)]);
}

#[test]
fn many_moves_in_a_tick_go_no_farther_than_one() {
    let mut arena = Scene::new("").start();
    (0..100).for_each(|_| arena.walk(ANA, EAST));
    arena.step();
    assert_eq!(arena[ANA].position, at(35, 0));
}

#[test]
fn moves_given_while_dead_neither_pile_up_nor_outlast_a_stop() {
    let mut arena = Scene::new("").start();
    arena.fell(ANA);
    for tick in 0..80 {
        arena.act(ANA, go(EAST, tick + 2));
        arena.step();
    }
    assert_eq!(arena[ANA].hands.planned.len(), 2);
    arena.walk(ANA, None);
    arena.wait(5_000);
    assert_eq!((arena[ANA].is_alive(), arena[ANA].position), (true, at(0, 0)));
}

#[test]
fn a_walker_faces_the_way_unless_a_facing_is_held() {
    let mut arena = Scene::new("").start();
    arena.walk(ANA, SOUTH);
    arena.act(BO, Intent::Move { heading: SOUTH, facing: Some(Heading::NORTH), at: Tick(0) });
    arena.step();
    assert_eq!([ANA, BO].map(|member| arena[member].facing), [Heading::SOUTH, Heading::NORTH]);
    assert_eq!(arena[BO].position, at(0, 35));
}

#[test]
fn a_walker_stops_at_a_wall_or_slides_along_it() {
    let mut arena = Scene::new("").start();
    arena.place(BO, at(0, -1_000));
    arena.walk(ANA, Some(Heading::NORTH));
    arena.walk(BO, Some(Heading::NORTH.turned(32)));
    arena.wait(1_500);
    assert_eq!((arena[ANA].position, arena[BO].position), (at(0, -980), at(750, -1_000)));
}

#[test]
fn a_stop_turns_to_its_facing_once() {
    let mut arena = Scene::new("").start();
    arena.act(ANA, Intent::Move { heading: None, facing: SOUTH, at: Tick(0) });
    arena.step();
    assert_eq!((arena[ANA].facing, arena[ANA].position), (Heading::SOUTH, at(0, 0)));

    arena.act(ANA, Intent::Move { heading: None, facing: SOUTH, at: Tick(0) });
    arena.act(ANA, Intent::Face(Heading::WEST));
    arena.wait(100);
    assert_eq!(arena[ANA].facing, Heading::WEST);
}
