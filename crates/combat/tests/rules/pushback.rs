use emberwake_combat::{content::Stat, fight::EventKind::*};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.mend = { target = "self", cast = 2, effects = [{ heal = { flat = 1 } }] }
abilities.hymn = { target = "self", channel = { lasts = 4, pulses = 4 }, effects = [{ heal = { flat = 1 } }] }
abilities.shield = { target = "self", off_global = true, effects = [{ apply = "shield" }] }
auras.shield = { absorb = { flat = 25 } }
abilities.bleed = { target = "self", off_global = true, effects = [{ apply = "bleed" }] }
auras.bleed = { lasts = 2, periodic = { every = 0.5, effects = [{ damage = { flat = 10 } }] } }
creatures.singer = { health = 1000, moves = [{ ability = "mend", every = 60, at = "self" }] }
creatures.diva = { health = 1000, signature = { ability = "mend", advice = "" }, moves = [{ ability = "mend", every = 60, at = "self" }] }
"#;

/// When the ability's heals land, if its caster is struck this often at the start.
fn heals_after(scene: Scene, ability: &str, hits: i32) -> Vec<u32> {
    let mut arena = scene.start();
    arena.cast(ANA, ability, ANA);
    arena.hurt(ANA, 10 * hits);
    arena.wait(5_000);
    arena.times(Heal)
}

#[test]
fn only_the_first_two_hits_push_a_cast_back_by_500_ms_each() {
    let ends = [0, 1, 2, 3].map(|hits| heals_after(Scene::new(CONTENT), "mend", hits));
    assert_eq!(ends, [[2_000], [2_500], [3_000], [3_000]]);
}

#[test]
fn only_the_first_two_hits_take_a_quarter_of_a_channel_each() {
    let pulses = |hits| heals_after(Scene::new(CONTENT), "hymn", hits);
    assert_eq!(pulses(0), [1_000, 2_000, 3_000, 4_000]);
    assert_eq!(pulses(1), [1_000, 2_000, 3_000]);
    assert_eq!(pulses(2), [1_000, 2_000]);
    assert_eq!(pulses(3), [1_000, 2_000]);
}

#[test]
fn resistance_scales_pushback() {
    let steady = |percent| Scene::new(CONTENT).stat(Stat::Steadiness, percent);
    assert_eq!(heals_after(steady(70), "mend", 2), [2_300]);
    assert_eq!(heals_after(steady(100), "mend", 2), [2_000]);
    assert_eq!(heals_after(steady(50), "hymn", 2), [1_000, 2_000, 3_000]);
}

#[test]
fn a_fully_absorbed_hit_neither_pushes_back_nor_counts() {
    let mut arena = Scene::new(CONTENT).start();
    arena.cast(ANA, "shield", ANA);
    arena.cast(ANA, "mend", ANA);
    arena.hurt(ANA, 20);
    assert_eq!(arena.raws(PushedBack), [0; 0]);
    arena.hurt(ANA, 10);
    assert_eq!((arena.last(Damage).absorbed, arena.raws(PushedBack)), (5, vec![500]));
}

#[test]
fn periodic_damage_does_not_push_back() {
    let mut arena = Scene::new(CONTENT).start();
    arena.cast(ANA, "bleed", ANA);
    arena.cast(ANA, "mend", ANA);
    arena.wait(3_000);
    assert_eq!((arena.raws(Damage), arena.times(Heal)), (vec![10; 4], vec![2_000]));
}

#[test]
fn each_cast_can_be_pushed_back_anew() {
    let mut arena = Scene::new(CONTENT).start();
    for _ in 0..2 {
        arena.cast(ANA, "mend", ANA);
        arena.hurt(ANA, 30);
        arena.wait(3_000);
    }
    assert_eq!(arena.times(Heal), [3_000, 6_000]);
}

#[test]
fn an_enemy_is_pushed_back_too_unless_it_is_a_boss() {
    for (creature, pushes) in [("singer", vec![500]), ("diva", vec![])] {
        let mut arena = Scene::new(CONTENT).foe(creature, at(300, 0)).start();
        arena.wait_until(|arena| arena[FOE].cast.is_some());
        arena.cast(ANA, "hit", FOE);
        assert_eq!(arena.raws(PushedBack), pushes);
    }
}
