use emberwake_combat::{
    content::Stat,
    fight::{ActorId, EventKind::*},
};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.tap = { range = 50, off_global = true, effects = [{ damage = { flat = 1 } }] }
abilities.jeer = { range = 50, off_global = true, effects = [{ threat = { flat = 70 } }] }
abilities.mend = { target = "friendly", off_global = true, effects = [{ heal = { flat = 200 } }] }
abilities.taunt = { range = 50, off_global = true, effects = [{ taunt = 4 }] }
abilities.rescue = { target = "friendly", effects = [{ rescue = { lasts = 3 } }] }
abilities.fade = { target = "self", effects = [{ fade = 40 }] }
abilities.lend = { target = "friendly", effects = [{ lend_threat = 2 }] }
abilities.hide = { target = "self", effects = [{ apply = "hidden" }] }
auras.hidden = { stealth = true }
"#;

/// Creatures 20 m off, which Ed has pulled.
fn engaged(creature: &str, count: usize) -> Arena {
    let creatures = format!("creatures = {:?}", vec![creature; count]);
    let mut arena = Scene::new(CONTENT).pack(at(2_000, 0), &creatures).start();
    arena.cast(ED, "tap", FOE);
    arena
}

fn deal(arena: &mut Arena, who: ActorId, damage: i32) {
    (0..damage).for_each(|_| arena.cast(who, "tap", FOE));
}

/// After it has had time to think.
fn victim(arena: &mut Arena) -> Option<ActorId> {
    arena.wait(200);
    arena[FOE].target
}

#[test]
fn damage_counts_fully_and_only_with_its_victim() {
    let mut arena = engaged("dummy", 2);
    arena.cast(ANA, "hit", FOE);
    assert_eq!([FOE, FOE_2].map(|foe| arena[foe].threat_of(ANA)), [100, 0]);
}

#[test]
fn a_stat_scales_threat_and_an_effect_adds_it_without_damage() {
    let mut arena = Scene::new(CONTENT).stat(Stat::Threat, 200).foe("dummy", at(2_000, 0)).start();
    arena.cast(ED, "tap", FOE);
    arena.cast(ANA, "hit", FOE);
    arena.cast(BO, "jeer", FOE);
    assert_eq!(
        ([ANA, BO].map(|who| arena[FOE].threat_of(who)), arena.lost(FOE)),
        ([300, 210], 101)
    );
}

#[test]
fn effective_healing_counts_half_split_among_engaged_enemies() {
    let scene =
        Scene::new(CONTENT).pack(at(2_000, 0), r#"creatures = ["dummy", "dummy", "dummy"]"#);
    let mut arena = scene.foe("dummy", at(5_000, 0)).start();
    arena.cast(ED, "slay", FOE_3);
    arena.hurt(BO, 120);
    arena.cast(ANA, "mend", BO);
    arena.cast(ANA, "mend", BO);
    assert_eq!([FOE, FOE_2, FOE_3, FOE_4].map(|foe| arena[foe].threat_of(ANA)), [30, 30, 0, 0]);
}

#[test]
fn a_pack_goes_for_whoever_pulled_it() {
    let mut arena = engaged("dummy", 2);
    assert_eq!((victim(&mut arena), arena[FOE_2].target), (Some(ED), Some(ED)));
}

#[test]
fn an_enemy_turns_above_110_percent_in_melee_and_130_at_range() {
    for (east, margin) in [(1_500, 110), (1_499, 130)] {
        let mut arena = engaged("dummy", 1);
        arena.place(BO, at(east, 0));
        deal(&mut arena, ANA, 100);
        assert_eq!(victim(&mut arena), Some(ANA));
        deal(&mut arena, BO, margin);
        assert_eq!(victim(&mut arena), Some(ANA));
        deal(&mut arena, BO, 1);
        assert_eq!(victim(&mut arena), Some(BO));
    }
}

#[test]
fn an_enemy_passes_over_the_dead_and_the_hidden_and_forgets_only_the_dead() {
    let mut arena = engaged("dummy", 1);
    [(ANA, 30), (BO, 20), (CY, 10)].into_iter().for_each(|(who, it)| deal(&mut arena, who, it));
    arena.fell(ANA);
    assert_eq!(victim(&mut arena), Some(BO));
    arena.cast(BO, "hide", BO);
    assert_eq!(victim(&mut arena), Some(CY));
    assert_eq!([ANA, BO].map(|who| arena[FOE].threat_of(who)), [0, 20]);
}

#[test]
fn a_taunt_forces_the_target_for_its_time_whatever_the_threat() {
    let mut arena = engaged("dummy", 1);
    arena.cast(ANA, "taunt", FOE);
    deal(&mut arena, BO, 500);
    arena.wait(3_950);
    assert_eq!(arena[FOE].target, Some(ANA));
    assert_eq!(victim(&mut arena), Some(BO));
}

#[test]
fn a_taunter_draws_level_and_so_keeps_the_enemy() {
    let mut arena = engaged("dummy", 1);
    deal(&mut arena, BO, 500);
    arena.cast(ANA, "taunt", FOE);
    arena.wait(10_000);
    assert_eq!((arena[FOE].threat_of(ANA), arena[FOE].target), (500, Some(ANA)));
}

#[test]
fn a_rescue_takes_three_enemies_off_an_ally() {
    let mut arena = engaged("dummy", 5);
    arena.cast(BO, "hit", FOE);
    arena.wait(200);
    arena.cast(ANA, "rescue", ED);
    arena.wait(200);
    let victims: Vec<_> = arena.fight.actors().skip(5).filter_map(|foe| foe.target).collect();
    assert_eq!(victims, [BO, ANA, ANA, ANA, ED]);
}

#[test]
fn taunts_on_a_boss_last_3000_1950_and_1268_ms_rounded_up_to_ticks_and_then_fail() {
    let mut arena = engaged("boss", 1);
    [ANA, BO, ANA, BO].into_iter().for_each(|who| arena.cast(who, "taunt", FOE));
    assert_eq!(arena.raws(Taunted), [3_000, 1_950, 1_300]);
    assert_eq!((arena.events(Immune).len(), arena[FOE].target), (1, Some(ANA)));
    for millis in [14_950, 50] {
        arena.wait(millis);
        arena.cast(BO, "taunt", FOE);
    }
    assert_eq!((arena.times(Immune), arena.last(Taunted).raw), (vec![0, 14_950], 3_000));
}

#[test]
fn taunts_on_any_other_enemy_never_wear_off() {
    let mut arena = engaged("dummy", 1);
    (0..5).for_each(|_| arena.cast(ANA, "taunt", FOE));
    assert_eq!(arena.raws(Taunted), [4_000; 5]);
}

#[test]
fn threat_can_be_reduced_with_every_enemy() {
    let mut arena = engaged("dummy", 2);
    [FOE, FOE, FOE_2].into_iter().for_each(|foe| arena.cast(ANA, "hit", foe));
    arena.cast(ANA, "fade", ANA);
    assert_eq!([FOE, FOE_2].map(|foe| arena[foe].threat_of(ANA)), [120, 60]);
}

#[test]
fn threat_can_be_redirected_for_a_time() {
    let mut arena = engaged("dummy", 1);
    arena.cast(ANA, "lend", BO);
    arena.wait(1_950);
    deal(&mut arena, ANA, 30);
    arena.step();
    deal(&mut arena, ANA, 5);
    assert_eq!([ANA, BO].map(|who| arena[FOE].threat_of(who)), [5, 30]);
}

#[test]
fn threat_is_not_redirected_to_the_dead() {
    let mut arena = engaged("dummy", 1);
    arena.cast(ANA, "lend", BO);
    arena.fell(BO);
    deal(&mut arena, ANA, 30);
    assert_eq!([ANA, BO].map(|who| arena[FOE].threat_of(who)), [30, 0]);
}
