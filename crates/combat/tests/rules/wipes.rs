use emberwake_combat::{
    Heading,
    fight::{EventKind::*, Intent, PackState::*, Refusal},
};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.raise = { target = "fallen", effects = [{ raise = 50 }] }
abilities.spend = { target = "self", off_global = true, cost = { pool = "mana", percent = 100 }, effects = [{ restore = { pool = "rage", amount = 100 } }] }
abilities.marvel = { target = "self", school = "holy", off_global = true, cooldown = 600, shares = { group = "marvels", cooldown = 600 }, cost = { runes = ["ash", "ash"] }, effects = [{ heal = { flat = 1 } }] }
abilities.pray = { target = "self", school = "holy", cast = 2, effects = [{ heal = { flat = 1 } }] }
abilities.jostle = { target = "friendly", off_global = true, effects = [{ interrupt = 60 }, { apply = "rooted" }] }
auras.rooted = { harmful = true, lasts = 8, control = "root" }
"#;

/// A dummy, a boss, a dummy and a boss, 20 m apart in a row.
fn start() -> Arena {
    let row = [("dummy", 2_000), ("boss", 4_000), ("dummy", 6_000), ("boss", 8_000)];
    let scene = Scene::new(CONTENT).mana(300, 0, 0).pool("rage");
    row.into_iter().fold(scene, |scene, (creature, east)| scene.foe(creature, at(east, 0))).start()
}

/// Returns how long they lay.
fn wipe(arena: &mut Arena) -> u32 {
    PARTY.into_iter().for_each(|member| arena.fell(member));
    arena.step();
    arena.wait_until(|arena| arena[ANA].is_alive())
}

#[test]
fn the_dead_stay_down_until_raised_or_six_seconds_after_the_fight() {
    let mut arena = start();
    arena.cast(ANA, "hit", FOE);
    arena.fell(BO);
    arena.fell(CY);
    arena.wait(60_000);
    arena.cast(ANA, "raise", CY);
    assert_eq!((arena[BO].health, arena[CY].health), (0, 500));
    arena.cast(ANA, "slay", FOE);
    arena.step();
    assert_eq!(arena.wait_until(|arena| arena[BO].is_alive()), 6_000);
    assert_eq!((arena[BO].health, arena.fight.progress().wipes), (250, 0));
}

#[test]
fn a_wipe_before_any_boss_brings_everyone_back_whole_at_the_entrance() {
    let mut arena = start();
    arena.cast(ANA, "hit", FOE);
    arena.cast(ANA, "spend", ANA);
    arena.place(ANA, at(0, 3_000));
    assert_eq!(wipe(&mut arena), 6_000);
    assert_eq!((arena[ANA].position, PARTY.map(|member| arena.lost(member))), (at(0, 0), [0; 5]));
    assert_eq!(["mana", "rage"].map(|pool| arena.amount(ANA, pool)), [300, 0]);
    assert_eq!((arena.fight.progress().wipes, arena.events(Wiped).len()), (1, 1));
}

#[test]
fn a_wipe_goes_back_to_the_last_boss_with_cleared_packs_still_dead() {
    let mut arena = start();
    [FOE, FOE_2, FOE_3].into_iter().for_each(|foe| arena.cast(ANA, "slay", foe));
    arena.cast(ANA, "hit", FOE_4);
    wipe(&mut arena);
    assert!(PARTY.iter().all(|&member| arena[member].position.is_within(251, at(4_000, 0))));
    let states = [0, 1, 2, 3].map(|pack| arena.fight.pack_state(pack));
    assert_eq!(states, [Cleared, Cleared, Cleared, Asleep].map(Some));
    assert_eq!([FOE, FOE_2, FOE_3, FOE_4].map(|foe| arena[foe].health), [0, 0, 0, 10_000]);
}

#[test]
fn a_wipe_leaves_no_cooldown_spent_rune_or_locked_school() {
    let mut arena = start();
    arena.cast(ANA, "marvel", ANA);
    arena.cast(ANA, "pray", ANA);
    arena.cast(BO, "jostle", ANA);
    wipe(&mut arena);
    assert_eq!(arena.try_cast(ANA, "marvel", ANA), Ok(()));
}

#[test]
fn a_wipe_forgets_repeats_of_control() {
    let mut arena = start();
    arena.cast(BO, "jostle", ANA);
    wipe(&mut arena);
    arena.cast(BO, "jostle", ANA);
    assert_eq!(arena.raws(AuraGained), [8_000; 2]);
}

#[test]
fn the_last_boss_wins_the_dungeon_whatever_else_stands() {
    let mut arena = start();
    for (boss, is_won) in [(FOE_2, false), (FOE_4, true)] {
        arena.cast(ANA, "slay", boss);
        arena.step();
        assert_eq!(arena.fight.progress().is_won, is_won);
    }
    assert_eq!((arena.times(BossDefeated), arena.times(Won)), (vec![50, 100], vec![100]));
}

#[test]
fn resting_refills_health_and_mana_in_15_seconds_but_not_rage() {
    let mut arena = start();
    arena.hurt(ANA, 990);
    arena.cast(ANA, "spend", ANA);
    arena.act(ANA, Intent::Rest);
    arena.wait(7_500);
    assert_eq!((arena[ANA].health, arena.amount(ANA, "mana")), (510, 150));
    assert_eq!(arena.wait_until(|arena| arena.amount(ANA, "mana") == 300), 7_500);
    assert_eq!((arena.lost(ANA), arena.amount(ANA, "rage")), (0, 55));
}

#[test]
fn walking_casting_damage_and_a_pull_each_end_a_rest() {
    let disturbances: [fn(&mut Arena); 4] = [
        |arena| arena.walk(ANA, Some(Heading::SOUTH)),
        |arena| arena.cast(ANA, "pray", ANA),
        |arena| arena.cast(BO, "scratch", ANA),
        |arena| arena.cast(BO, "hit", FOE),
    ];
    let mana = disturbances.map(|disturb| {
        let mut arena = start();
        arena.cast(ANA, "spend", ANA);
        arena.act(ANA, Intent::Rest);
        arena.wait(1_000);
        disturb(&mut arena);
        arena.wait(1_000);
        arena.amount(ANA, "mana")
    });
    // A walk begins with the next tick.
    assert_eq!(mana, [21, 20, 20, 20]);
}

#[test]
fn nobody_rests_while_walking_casting_or_fighting() {
    let mut arena = start();
    arena.walk(ANA, Some(Heading::SOUTH));
    arena.cast(BO, "pray", BO);
    let answers = [ANA, BO].map(|member| arena.submit(member, Intent::Rest));
    assert_eq!(answers, [Err(Refusal::Moving), Err(Refusal::Busy)]);
    arena.cast(CY, "hit", FOE);
    assert_eq!(arena.submit(DI, Intent::Rest), Err(Refusal::InCombat));
}

#[test]
fn someone_who_dies_long_after_a_fight_still_lies_for_six_seconds() {
    let mut arena = Scene::new("").start();
    arena.wait(20_000);
    arena.fell(BO);
    assert_eq!(arena.wait_until(|arena| arena[BO].is_alive()), 6_000);
}
