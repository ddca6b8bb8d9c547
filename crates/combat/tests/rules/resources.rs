use emberwake_combat::{
    Thousandths,
    content::Stat,
    fight::{EventKind::*, Refusal},
};

use crate::arena::*;

const CONTENT: &str = r#"
auras.nothing = { lasts = 1 }
abilities.spend = { target = "self", off_global = true, cost = { pool = "mana", amount = 50 }, effects = [{ apply = "nothing" }] }
abilities.tithe = { target = "self", off_global = true, cost = { pool = "mana", percent = 12.5 }, effects = [{ apply = "nothing" }] }
abilities.bleed = { target = "self", off_global = true, cost = { health = 30 }, effects = [{ apply = "nothing" }] }
abilities.dash = { target = "self", off_global = true, cost = { pool = "energy", amount = 100 }, effects = [{ apply = "nothing" }] }
abilities.fume = { target = "self", effects = [{ restore = { pool = "rage", amount = 50 } }, { restore = { pool = "runic-power", amount = 50 } }] }
abilities.gift = { target = "friendly", off_global = true, effects = [{ restore = { pool = "mana", amount = 10, percent = 20 } }] }
auras.bargain = { lasts = 10, modifiers = { cost = -50 }, proc = { on = "cast" }, charges = 1 }
abilities.haggle = { target = "self", off_global = true, effects = [{ apply = "bargain" }] }
abilities.buy = { target = "self", cost = { pool = "mana", amount = 50 }, effects = [{ apply = "nothing" }] }
pools.focus = { size = 40, regeneration = 4 }
abilities.aim = { target = "self", off_global = true, cost = { pool = "focus", amount = 30 }, effects = [{ apply = "nothing" }] }
abilities.bone = { target = "self", off_global = true, cost = { runes = ["bone"] }, effects = [{ apply = "nothing" }] }
abilities.salt = { target = "self", off_global = true, cost = { runes = ["salt"] }, effects = [{ apply = "nothing" }] }
abilities.ash = { target = "self", off_global = true, cost = { runes = ["ash"] }, effects = [{ apply = "nothing" }] }
abilities.pair = { target = "self", off_global = true, cost = { runes = ["salt", "bone"] }, effects = [{ apply = "nothing" }] }
abilities.ready = { target = "self", off_global = true, effects = [{ runes = { count = 1 } }] }
abilities.wild = { target = "self", off_global = true, effects = [{ runes = { count = 1, wild = true } }] }
abilities.build = { range = 30, off_global = true, effects = [{ combo = 2 }] }
abilities.finish = { range = 30, off_global = true, cost = { combo = true }, effects = [{ damage = { per_combo = 10 } }] }
"#;

fn scene() -> Scene {
    Scene::new(CONTENT).foe("dummy", at(2_000, 0)).foe("dummy", at(2_000, 500))
}

/// Uses an ability until it cannot be paid for.
fn times_paid(arena: &mut Arena, ability: &str) -> usize {
    let paid = (0..20).take_while(|_| arena.try_cast(ANA, ability, ANA).is_ok()).count();
    assert_eq!(arena.try_cast(ANA, ability, ANA), Err(Refusal::Cost));
    paid
}

#[test]
fn a_cast_tells_what_it_cost_though_it_used_up_the_discount() {
    let mut arena = scene().mana(100, 0, 0).start();
    arena.cast(ANA, "haggle", ANA);
    arena.cast(ANA, "buy", ANA);
    let price = arena.last(Cast).raw;
    assert_eq!((price, arena.amount(ANA, "mana")), (25, 75));
}

#[test]
fn fifty_mana_is_54_a_second_after_spending_and_62_outside_the_window() {
    let mut arena = scene().mana(100, 12, 8).start();
    arena.cast(ANA, "spend", ANA);
    arena.wait(1_000);
    assert_eq!(arena.amount(ANA, "mana"), 54);

    let mut arena = scene().mana(130, 12, 8).start();
    arena.cast(ANA, "spend", ANA);
    arena.cast(ANA, "spend", ANA);
    arena.wait(5_000);
    assert_eq!(arena.amount(ANA, "mana"), 50);
    arena.wait(1_000);
    assert_eq!(arena.amount(ANA, "mana"), 62);
}

#[test]
fn the_spirit_share_stops_for_exactly_five_seconds_after_the_last_spending() {
    let mut arena = scene().mana(100, 8, 8).start();
    arena.cast(ANA, "spend", ANA);
    arena.wait(3_000);
    arena.cast(ANA, "spend", ANA);
    arena.wait(5_000);
    assert_eq!(arena[ANA].pools[0].held, Thousandths(0));
    arena.step();
    assert_eq!(arena[ANA].pools[0].held, Thousandths(400));
}

#[test]
fn energy_comes_back_steadily_in_a_fight_and_stops_at_full() {
    let mut arena = scene().pool("energy").start();
    arena.cast(ANA, "hit", FOE);
    arena.cast(ANA, "dash", ANA);
    arena.wait(9_950);
    assert_eq!(arena.amount(ANA, "energy"), 99);
    assert_eq!(arena.try_cast(ANA, "dash", ANA), Err(Refusal::Cost));
    arena.wait(2_000);
    assert_eq!(arena.amount(ANA, "energy"), 100);
}

#[test]
fn rage_and_runic_power_start_empty_and_decay_out_of_combat_only() {
    let amounts = |arena: &Arena| ["rage", "runic-power"].map(|pool| arena.amount(ANA, pool));
    let mut arena = scene().pool("rage").pool("runic-power").start();
    assert_eq!(amounts(&arena), [0, 0]);
    arena.cast(ANA, "fume", ANA);
    arena.wait(2_000);
    assert_eq!(amounts(&arena), [44, 45]);
    arena.cast(ANA, "hit", FOE);
    arena.wait(10_000);
    assert_eq!(amounts(&arena), [44, 45]);
    arena.cast(ANA, "slay", FOE);
    arena.wait(30_000);
    assert_eq!(amounts(&arena), [0, 0]);
}

#[test]
fn there_are_two_runes_of_each_of_three_kinds() {
    let mut arena = scene().start();
    assert_eq!(["bone", "salt", "ash"].map(|rune| times_paid(&mut arena, rune)), [2; 3]);
}

#[test]
fn each_rune_is_back_ten_seconds_after_it_was_spent() {
    let mut arena = scene().start();
    arena.cast(ANA, "bone", ANA);
    arena.wait(3_000);
    arena.cast(ANA, "bone", ANA);
    let paid = [6_950, 50, 2_950, 50].map(|millis| {
        arena.wait(millis);
        times_paid(&mut arena, "bone")
    });
    assert_eq!(paid, [0, 1, 0, 1]);
}

#[test]
fn a_cost_of_several_runes_takes_all_or_none() {
    let mut arena = scene().start();
    arena.cast(ANA, "bone", ANA);
    assert_eq!(["pair", "salt"].map(|ability| times_paid(&mut arena, ability)), [1, 1]);
}

#[test]
fn a_wild_rune_matches_any_kind_once_and_is_spent_last() {
    let mut arena = scene().start();
    arena.cast(ANA, "bone", ANA);
    arena.cast(ANA, "wild", ANA);
    arena.cast(ANA, "bone", ANA);
    assert_eq!(["salt", "ash"].map(|rune| times_paid(&mut arena, rune)), [3, 2]);
    arena.wait(10_000);
    assert_eq!(["salt", "bone"].map(|rune| times_paid(&mut arena, rune)), [2, 2]);
}

#[test]
fn an_effect_readies_the_rune_with_longest_to_go() {
    let mut arena = scene().start();
    times_paid(&mut arena, "ash");
    arena.step();
    times_paid(&mut arena, "salt");
    arena.cast(ANA, "ready", ANA);
    assert_eq!(["ash", "salt"].map(|rune| times_paid(&mut arena, rune)), [0, 1]);
}

#[test]
fn combo_points_add_up_to_five_and_are_all_spent_at_once() {
    let mut arena = scene().start();
    (0..3).for_each(|_| arena.cast(ANA, "build", FOE));
    arena.cast(ANA, "finish", FOE);
    assert_eq!((arena.lost(FOE), arena.try_cast(ANA, "finish", FOE)), (50, Err(Refusal::Cost)));
}

#[test]
fn combo_points_belong_to_one_enemy_and_start_over_on_another() {
    let mut arena = scene().start();
    (0..2).for_each(|_| arena.cast(ANA, "build", FOE));
    assert_eq!(arena.try_cast(ANA, "finish", FOE_2), Err(Refusal::Cost));
    arena.cast(ANA, "build", FOE_2);
    assert_eq!([FOE, FOE_2].map(|foe| arena[ANA].combo_on(foe)), [0, 2]);
}

#[test]
fn a_cost_is_flat_or_a_percentage_and_can_take_the_last_point() {
    let paid = |scene: Scene, ability| times_paid(&mut scene.start(), ability);
    assert_eq!([99, 100].map(|size| paid(scene().mana(size, 0, 0), "spend")), [1, 2]);
    assert_eq!([100, 9_000].map(|size| paid(scene().mana(size, 0, 0), "tithe")), [8, 8]);
    assert_eq!(paid(scene().mana(100, 0, 0).stat(Stat::Cost, -50), "spend"), 4);
    assert_eq!(paid(scene(), "spend"), 0);
}

#[test]
fn a_cost_in_health_never_kills() {
    for (lost, paid, left) in [(90, 3, 10), (100, 2, 300)] {
        let mut arena = scene().start();
        arena.hurt(ANA, lost);
        assert_eq!((times_paid(&mut arena, "bleed"), arena[ANA].health), (paid, left));
    }
}

#[test]
fn an_effect_restores_a_pool_up_to_its_size() {
    let mut arena = scene().mana(100, 0, 0).start();
    arena.cast(BO, "spend", BO);
    arena.cast(ANA, "gift", BO);
    assert_eq!(arena.amount(BO, "mana"), 80);
    arena.cast(ANA, "gift", BO);
    let event = arena.last(Restored(Some(arena.pool("mana"))));
    assert_eq!((arena.amount(BO, "mana"), event.raw, event.effective), (100, 30, 20));
}

#[test]
fn content_can_define_a_new_pool() {
    let mut arena = scene().pool("focus").start();
    assert_eq!(times_paid(&mut arena, "aim"), 1);
    assert_eq!(arena.wait_until(|arena| arena.amount(ANA, "focus") == 30), 5_000);
}
