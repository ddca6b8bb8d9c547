use emberwake_combat::{
    Heading,
    fight::{EventKind::*, Intent, Refusal},
};
use terms::Point;

use crate::arena::*;

const CONTENT: &str = r#"
abilities.jab = { effects = [{ damage = { flat = 1 } }] }
abilities.cone = { shape = "cone", effects = [{ damage = { flat = 1 } }] }
abilities.chain = { shape = { chain = {} }, effects = [{ damage = { flat = 1 } }] }
abilities.circle = { shape = { circle = { radius = 1 } }, effects = [{ damage = { flat = 1 } }] }
abilities.ground = { shape = { ground = {} }, effects = [{ damage = { flat = 1 } }] }
abilities.either = { target = "either", effects = [{ damage = { flat = 1 } }] }
abilities.mend = { target = "friendly", range = 30, effects = [{ heal = { flat = 1 } }] }
abilities.stream = { target = "friendly", shape = { chain = {} }, effects = [{ heal = { flat = 1 } }] }
abilities.stab = { from_behind = true, effects = [{ damage = { flat = 1 } }] }
abilities.shot = { range = 30, least_range = 8, effects = [{ damage = { flat = 1 } }] }
abilities.ambush = { from_stealth = true, off_global = true, effects = [{ damage = { flat = 1 } }] }
abilities.hide = { target = "self", off_global = true, effects = [{ apply = "hidden" }] }
auras.hidden = { stealth = true }
abilities.finish = { below_health = 20, effects = [{ damage = { flat = 1 } }] }
abilities.maul = { off_global = true, effects = [{ damage = { flat = 7999 } }] }
abilities.charge = { range = 30, effects = ["charge"] }
abilities.lunge = { target = "self", effects = [{ trigger = "charge" }] }
abilities.drag = { range = 30, effects = ["drag"] }
abilities.leap = { target = "self", effects = [{ leap = 15 }] }
abilities.shove = { range = 30, effects = [{ knockback = 10 }] }
creatures.giant = { health = 100, bulk = 2 }
"#;

fn with(creature: &str, place: Point) -> Arena {
    Scene::new(CONTENT).foe(creature, place).start()
}

fn refusal(ability: &str, place: Point) -> Option<Refusal> {
    with("dummy", place).try_cast(ANA, ability, FOE).err()
}

/// Just short of the wall's south face.
fn is_at_the_wall(Point { x, y }: Point) -> bool {
    x == at(0, 0).x && (0..=1).contains(&(y - at(0, -1_000).y))
}

#[test]
fn range_is_measured_to_the_edge_of_the_target() {
    assert_eq!([500, 501].map(|east| refusal("jab", at(east, 0))), [None, Some(Refusal::Range)]);
    let on_giant = [700, 701].map(|east| with("giant", at(east, 0)).try_cast(ANA, "jab", FOE));
    assert_eq!(on_giant, [Ok(()), Err(Refusal::Range)]);
}

#[test]
fn walls_block_sight_of_foes_and_friends() {
    assert_eq!(refusal("hit", at(1_990, -2_000)), Some(Refusal::Sight));
    assert_eq!(refusal("hit", at(2_010, -2_000)), None);
    let mut arena = with("dummy", at(9_000, 0));
    arena.place(BO, at(2_010, -2_000));
    arena.place(BO, at(0, -2_000));
    assert_eq!(arena.try_cast(ANA, "mend", BO), Err(Refusal::Sight));
}

#[test]
fn hostile_unit_cone_and_chain_abilities_need_a_facing_of_180_degrees() {
    for ability in ["jab", "cone", "chain", "either"] {
        let places = [at(0, 300), at(0, -300), at(-1, 300), at(-1, -300)];
        let expected = [None, None, Some(Refusal::Facing), Some(Refusal::Facing)];
        assert_eq!(places.map(|place| refusal(ability, place)), expected, "{ability}");
    }
}

#[test]
fn circles_ground_and_friendly_abilities_need_no_facing() {
    assert_eq!(["circle", "ground"].map(|ability| refusal(ability, at(-300, 0))), [None; 2]);
    for ability in ["mend", "stream", "either"] {
        let mut arena = with("dummy", at(9_000, 0));
        arena.place(BO, at(-300, 0));
        assert_eq!(arena.try_cast(ANA, ability, BO), Ok(()), "{ability}");
    }
}

#[test]
fn some_abilities_need_the_rear_half_of_the_target() {
    // It faces west, to the entrance.
    let from = [at(1_700, 0), at(1_999, 300), at(2_000, 300), at(2_300, 0)].map(|place| {
        let mut arena = with("dummy", at(2_000, 0));
        arena.place(ANA, place);
        arena.act(ANA, Intent::Face(Heading::between(place, at(2_000, 0)).unwrap()));
        arena.try_cast(ANA, "stab", FOE).err()
    });
    assert_eq!(from, [Some(Refusal::NotBehind), Some(Refusal::NotBehind), None, None]);
}

#[test]
fn some_abilities_need_a_minimum_range() {
    let refusals = [799, 800].map(|east| refusal("shot", at(east, 0)));
    assert_eq!(refusals, [Some(Refusal::TooClose), None]);
}

#[test]
fn some_abilities_need_stealth_and_attacking_ends_it() {
    let mut arena = with("dummy", at(300, 0));
    assert_eq!(arena.try_cast(ANA, "ambush", FOE), Err(Refusal::NotStealthed));
    arena.cast(ANA, "hide", ANA);
    assert_eq!(arena.try_cast(ANA, "ambush", FOE), Ok(()));
    assert_eq!(arena.try_cast(ANA, "ambush", FOE), Err(Refusal::NotStealthed));
}

#[test]
fn some_abilities_need_a_target_at_low_health() {
    let mut arena = with("dummy", at(300, 0));
    arena.cast(ANA, "maul", FOE);
    assert_eq!(arena.try_cast(ANA, "finish", FOE), Err(Refusal::TooHealthy));
    arena.cast(BO, "jab", FOE);
    assert_eq!((arena[FOE].health, arena.try_cast(ANA, "finish", FOE)), (2_000, Ok(())));
}

#[test]
fn a_charge_and_a_drag_end_at_arms_length() {
    let mut arena = with("wolf", at(2_000, 0));
    arena.cast(ANA, "charge", FOE);
    arena.cast(BO, "drag", FOE);
    assert_eq!((arena[ANA].position, arena[FOE].position), (at(1_850, 0), at(150, 0)));
}

#[test]
fn a_charge_stops_at_a_wall() {
    let mut arena = with("dummy", at(0, -2_000));
    arena.act(ANA, Intent::Target(Some(FOE)));
    assert_eq!(arena.try_cast(ANA, "charge", FOE), Err(Refusal::Sight));
    arena.cast(ANA, "lunge", ANA);
    assert!(is_at_the_wall(arena[ANA].position), "{:?}", arena[ANA].position);
}

#[test]
fn a_leap_goes_to_its_point_or_straight_ahead_as_far_as_it_can_and_stops_at_a_wall() {
    let mut arena = with("dummy", at(9_000, 0));
    arena.cast_at(ANA, "leap", at(300, 400));
    arena.cast_at(BO, "leap", at(0, 4_000));
    arena.cast(CY, "leap", CY);
    arena.cast_at(DI, "leap", at(0, -1_400));
    let landings = [ANA, BO, CY].map(|member| arena[member].position);
    assert_eq!(landings, [at(300, 400), at(0, 1_500), at(1_500, 0)]);
    assert!(is_at_the_wall(arena[DI].position), "{:?}", arena[DI].position);
}

#[test]
fn a_knockback_goes_straight_away_and_stops_at_a_wall() {
    let shoved = |place| {
        let mut arena = with("wolf", place);
        arena.cast(ANA, "shove", FOE);
        arena[FOE].position
    };
    assert_eq!(shoved(at(0, 500)), at(0, 1_500));
    assert!(is_at_the_wall(shoved(at(0, -500))));
}

#[test]
fn a_boss_and_what_never_moves_cannot_be_moved() {
    for (creature, ability) in [("boss", "shove"), ("boss", "drag"), ("dummy", "shove")] {
        let mut arena = with(creature, at(1_000, 0));
        arena.cast(ANA, ability, FOE);
        assert_eq!((arena[FOE].position, arena.events(Immune).len()), (at(1_000, 0), 1));
    }
}
