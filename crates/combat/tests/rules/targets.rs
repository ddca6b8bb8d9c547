use emberwake_combat::fight::{ActorId, Aim, EventKind::*, Intent, Refusal};
use terms::Point;

use crate::arena::*;

const CONTENT: &str = r#"
abilities.mend = { target = "friendly", range = 30, off_global = true, effects = [{ heal = { flat = 10 } }] }
abilities.judge = { target = "either", range = 30, off_global = true, effects = [{ heal = { flat = 30 } }, { damage = { flat = 20 } }] }
abilities.breathe = { target = "self", effects = [{ heal = { flat = 10 } }] }
abilities.blast = { range = 30, shape = { circle = { radius = 4 } }, effects = [{ damage = { flat = 60 } }] }
abilities.meteor = { range = 30, shape = { circle = { radius = 4, splits = true } }, effects = [{ damage = { flat = 60 } }] }
abilities.splash = { range = 30, shape = { circle = { radius = 4, spares_target = true } }, effects = [{ damage = { flat = 60 } }] }
abilities.nova = { shape = { burst = 20 }, effects = [{ damage = { flat = 60 } }] }
abilities.breath = { range = 20, shape = "cone", effects = [{ damage = { flat = 60 } }] }
abilities.sweep = { target = "friendly", range = 20, cast = 1, shape = "cone", effects = [{ damage = { flat = 60 } }] }
abilities.arc = { range = 30, shape = { chain = { falloff = 50 } }, effects = [{ damage = { flat = 100 } }] }
abilities.stream = { target = "friendly", shape = { chain = {} }, effects = [{ heal = { flat = 10 } }] }
abilities.fire = { range = 30, shape = { ground = { lasts = 3, every = 1 } }, effects = [{ damage = { flat = 10 } }] }
abilities.spring = { target = "friendly", range = 30, shape = { ground = { lasts = 3, every = 1 } }, effects = [{ heal = { flat = 10 } }] }
"#;

const FOES: [ActorId; 4] = [FOE, FOE_2, FOE_3, FOE_4];

fn among<const N: usize>(places: [Point; N]) -> Arena {
    places.into_iter().fold(Scene::new(CONTENT), |scene, place| scene.foe("dummy", place)).start()
}

/// What dummies in these places lose to an ability that is aimed at the first.
fn losses<const N: usize>(ability: &str, places: [Point; N]) -> [i32; N] {
    let mut arena = among(places);
    arena.cast(ANA, ability, FOE);
    arena.wait(5_000);
    assert_eq!(arena.lost(BO), 0);
    std::array::from_fn(|index| arena.lost(FOES[index]))
}

fn healed(arena: &Arena) -> Vec<ActorId> {
    arena.events(Heal).iter().filter_map(|event| event.target).collect()
}

#[test]
fn hostile_abilities_are_for_foes_and_friendly_ones_for_friends() {
    let mut arena = among([at(2_000, 0)]);
    let wrong = Err(Refusal::WrongTarget);
    assert_eq!([FOE, BO, ANA].map(|on| arena.try_cast(ANA, "hit", on)), [Ok(()), wrong, wrong]);
    assert_eq!([FOE, BO, ANA].map(|on| arena.try_cast(ANA, "mend", on)), [wrong, Ok(()), Ok(())]);
}

#[test]
fn an_ability_for_either_heals_a_friend_and_harms_a_foe() {
    let mut arena = among([at(2_000, 0)]);
    arena.hurt(BO, 100);
    arena.cast(ANA, "hit", FOE);
    arena.cast(ANA, "judge", BO);
    arena.cast(ANA, "judge", FOE);
    assert_eq!((arena.lost(BO), arena.lost(FOE)), (70, 120));
}

#[test]
fn an_ability_for_oneself_ignores_the_aim() {
    let mut arena = among([at(2_000, 0)]);
    arena.cast(ANA, "breathe", BO);
    assert_eq!(healed(&arena), [ANA]);
}

#[test]
fn help_goes_to_the_targeted_friend_and_otherwise_to_oneself() {
    let mut arena = among([at(2_000, 0)]);
    for target in [Some(BO), Some(FOE), None] {
        arena.act(ANA, Intent::Target(target));
        assert_eq!(arena.try_aim(ANA, "mend", Aim::Current), Ok(()));
    }
    assert_eq!(healed(&arena), [BO, ANA, ANA]);
    assert_eq!(arena.try_aim(ANA, "hit", Aim::Current), Err(Refusal::WrongTarget));
}

#[test]
fn a_unit_ability_reaches_its_target_alone() {
    assert_eq!(losses("hit", [at(2_000, 0), at(2_000, 0)]), [100, 0]);
}

#[test]
fn a_circle_reaches_as_far_as_its_radius_around_the_target() {
    let places = [at(2_000, 0), at(2_000, 400), at(2_401, 0)];
    assert_eq!(losses("blast", places), [60, 60, 0]);
    assert_eq!(losses("meteor", places), [30, 30, 0]);
    assert_eq!(losses("splash", places), [0, 60, 0]);
}

#[test]
fn a_burst_reaches_all_around_its_user_but_not_through_walls() {
    let places = [at(2_000, 0), at(-2_000, 0), at(0, 2_001), at(0, -1_500)];
    assert_eq!(losses("nova", places), [60, 60, 0, 0]);
}

#[test]
fn a_cone_is_90_degrees_wide_and_as_long_as_its_range() {
    let sides = [at(1_500, 0), at(900, 900), at(900, -900), at(900, 901)];
    assert_eq!(losses("breath", sides), [60, 60, 60, 0]);
    assert_eq!(losses("breath", [at(2_000, 0), at(2_001, 0), at(-300, 0)]), [60, 0, 0]);
}

#[test]
fn a_cone_keeps_its_aim_so_that_it_can_be_stepped_out_of() {
    let mut arena = among([at(9_000, 0)]);
    [BO, CY].into_iter().for_each(|member| arena.place(member, at(500, 0)));
    arena.cast(ANA, "sweep", BO);
    arena.place(BO, at(0, 500));
    arena.wait(1_000);
    assert_eq!([ANA, BO, CY].map(|member| arena.lost(member)), [0, 0, 60]);
}

#[test]
fn a_chain_takes_three_targets_nearest_first() {
    let places = [at(2_000, 0), at(2_600, 0), at(2_300, 0), at(2_900, 0)];
    assert_eq!(losses("arc", places), [100, 25, 50, 0]);
}

#[test]
fn a_chain_jumps_12_metres_and_never_back_or_through_a_wall() {
    assert_eq!(losses("arc", [at(2_000, 0), at(3_200, 0), at(4_401, 0)]), [100, 50, 0]);
    assert_eq!(losses("arc", [at(500, -800), at(500, -1_300)]), [100, 0]);
}

#[test]
fn a_chain_among_friends_jumps_to_the_most_wounded() {
    let mut arena = among([at(9_000, 0)]);
    [(CY, 100), (DI, 200), (ED, 300)].into_iter().for_each(|(who, lost)| arena.hurt(who, lost));
    arena.cast(ANA, "stream", BO);
    assert_eq!(healed(&arena), [BO, ED, DI]);
}

#[test]
fn ground_reaches_8_metres() {
    assert_eq!(losses("fire", [at(2_000, 0), at(2_800, 0), at(2_000, 801)]), [30, 30, 0]);
}

#[test]
fn ground_is_placed_within_range_on_floor_that_is_in_sight() {
    let places = [at(3_000, 0), at(3_001, 0), at(0, -1_000), at(0, -1_001), at(0, -1_101)];
    let refusals =
        places.map(|place| among([at(9_000, 0)]).try_aim(ANA, "fire", Aim::Point(place)).err());
    let expected =
        [None, Some(Refusal::Range), None, Some(Refusal::NotFloor), Some(Refusal::Sight)];
    assert_eq!(refusals, expected);
}

#[test]
fn ground_aimed_at_the_ends_of_the_earth_is_out_of_range() {
    let aim = Aim::Point(Point { x: i32::MIN, y: i32::MAX });
    assert_eq!(among([at(9_000, 0)]).try_aim(ANA, "fire", aim), Err(Refusal::Range));
}

#[test]
fn ground_ticks_on_whoever_is_in_it_at_the_time() {
    let mut arena = among([at(9_000, 0)]);
    arena.place(BO, at(2_000, 0));
    arena.cast_at(ANA, "spring", at(2_000, 0));
    arena.wait(1_950);
    arena.place(BO, at(0, 0));
    arena.place(CY, at(2_000, 0));
    arena.wait(5_000);
    assert_eq!((healed(&arena), arena.times(Heal)), (vec![BO, CY, CY], vec![1_000, 2_000, 3_000]));
}
