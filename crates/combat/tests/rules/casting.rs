use emberwake_combat::{
    Heading, Tick,
    content::Stat,
    fight::{Aim, EventKind::*, Intent, Refusal},
};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.jab = { range = 30, effects = [{ damage = { power = 10 } }] }
abilities.bolt = { range = 30, cast = 2, cost = { pool = "mana", amount = 60 }, effects = [{ damage = { power = 50 } }] }
abilities.beam = { range = 30, channel = { lasts = 3, pulses = 3 }, cost = { pool = "mana", amount = 60 }, effects = [{ damage = { power = 20 } }] }
abilities.shot = { range = 30, cast = 2, while_moving = true, effects = [{ damage = { power = 50 } }] }
abilities.mend = { target = "friendly", range = 30, cast = 2, effects = [{ heal = { power = 50 } }] }
abilities.rain = { range = 30, shape = { ground = { radius = 1 } }, effects = [{ damage = { power = 10 } }] }
abilities.smash = { range = 30, cast = 1, cooldown = 10, effects = [{ damage = { power = 30 } }] }
abilities.sun = { range = 30, cooldown = 10, shares = { group = "sky", cooldown = 6 }, effects = [{ damage = { power = 1 } }] }
abilities.moon = { range = 30, shares = { group = "sky", cooldown = 6 }, effects = [{ damage = { power = 1 } }] }
abilities.reset = { target = "self", off_global = true, effects = [{ shorten = { ability = "smash" } }, { shorten = { ability = "sun" } }] }
abilities.hurry = { target = "self", off_global = true, effects = [{ shorten = { ability = "smash", by = 4 } }, { shorten = { ability = "sun", by = 4 } }] }
abilities.squander = { target = "self", off_global = true, cost = { pool = "mana", amount = 41 }, effects = [{ heal = { flat = 1 } }] }
"#;

fn scene() -> Scene {
    Scene::new(CONTENT).mana(100, 0, 0).foe("dummy", at(2_000, 0)).foe("dummy", at(2_000, 500))
}

/// In milliseconds from the start.
fn ready_at(arena: &Arena, id: &str) -> u32 {
    let (id, actor) = (arena.ability(id), &arena[ANA]);
    let known = actor.known(id).expect("a known ability");
    let Tick(tick) = actor.ready_at(known, &arena.fight.content().abilities[id]);
    tick * 50
}

#[test]
fn an_instant_lands_before_the_next_tick() {
    let mut arena = scene().start();
    arena.cast(ANA, "jab", FOE);
    assert_eq!((arena.lost(FOE), arena[ANA].cast), (10, None));
}

#[test]
fn a_cast_pays_and_lands_at_its_end() {
    let mut arena = scene().start();
    arena.cast(ANA, "bolt", FOE);
    arena.wait(1_950);
    assert_eq!((arena.lost(FOE), arena.amount(ANA, "mana")), (0, 100));
    arena.step();
    assert_eq!((arena.lost(FOE), arena.amount(ANA, "mana"), arena[ANA].cast), (50, 40, None));
}

#[test]
fn a_channel_pays_at_its_start_and_pulses_evenly() {
    let mut arena = scene().start();
    arena.cast(ANA, "beam", FOE);
    assert_eq!(arena.amount(ANA, "mana"), 40);
    assert_eq!(arena.wait_until(|arena| arena[ANA].cast.is_none()), 3_000);
    assert_eq!((arena.times(Damage), arena.lost(FOE)), (vec![1_000, 2_000, 3_000], 60));
}

#[test]
fn haste_shortens_casts_and_channels_and_loses_no_pulse() {
    for (ability, times) in [("bolt", vec![1_000]), ("beam", vec![500, 1_000, 1_500])] {
        let mut arena = scene().stat(Stat::Haste, 100).start();
        arena.cast(ANA, ability, FOE);
        arena.wait(3_000);
        assert_eq!(arena.times(Damage), times);
    }
}

#[test]
fn the_global_cooldown_is_one_and_a_half_seconds_and_never_under_one() {
    let global = [0, 25, 50, 51, 1_000].map(|haste| {
        let mut arena = scene().stat(Stat::Haste, haste).start();
        arena.cast(ANA, "jab", FOE);
        ready_at(&arena, "bolt")
    });
    assert_eq!(global, [1_500, 1_200, 1_000, 1_000, 1_000]);
}

#[test]
fn an_ability_off_the_global_cooldown_neither_starts_it_nor_waits_nor_ends_a_cast() {
    let mut arena = scene().start();
    arena.cast(ANA, "hit", FOE);
    arena.cast(ANA, "bolt", FOE);
    arena.cast(ANA, "hit", FOE);
    arena.wait(2_000);
    assert_eq!(arena.times(Damage), [0, 0, 2_000]);
}

#[test]
fn a_cooldown_runs_from_the_end_of_the_cast_and_bars_only_its_own_ability_and_user() {
    let mut arena = scene().start();
    arena.cast(ANA, "smash", FOE);
    arena.wait(1_500);
    assert_eq!(ready_at(&arena, "smash"), 11_000);
    assert_eq!(arena.try_cast(ANA, "smash", FOE), Err(Refusal::Cooldown));
    assert_eq!(arena.try_cast(ANA, "jab", FOE), Ok(()));
    assert_eq!(arena.try_cast(BO, "smash", FOE), Ok(()));
}

#[test]
fn a_shared_cooldown_bars_its_whole_group() {
    let mut arena = scene().start();
    arena.cast(ANA, "sun", FOE);
    assert_eq!(["sun", "moon", "jab"].map(|id| ready_at(&arena, id)), [10_000, 6_000, 1_500]);
    arena.wait(2_000);
    assert_eq!(arena.try_cast(ANA, "moon", FOE), Err(Refusal::Cooldown));
}

#[test]
fn effects_shorten_and_reset_a_cooldown() {
    let mut arena = scene().start();
    arena.cast(ANA, "smash", FOE);
    arena.wait(2_000);
    arena.cast(ANA, "hurry", ANA);
    assert_eq!(ready_at(&arena, "smash"), 7_000);
    arena.cast(ANA, "reset", ANA);
    arena.cast(ANA, "hurry", ANA);
    assert_eq!(ready_at(&arena, "smash"), 2_000);
    assert_eq!(arena.raws(CooldownShortened(arena.ability("smash"))), [4_000, 5_000]);
}

#[test]
fn effects_shorten_and_reset_a_shared_cooldown_too() {
    let mut arena = scene().start();
    arena.cast(ANA, "sun", FOE);
    arena.cast(ANA, "hurry", ANA);
    assert_eq!(["sun", "moon"].map(|id| ready_at(&arena, id)), [6_000, 2_000]);
    arena.cast(ANA, "reset", ANA);
    assert_eq!(["sun", "moon"].map(|id| ready_at(&arena, id)), [1_500, 1_500]);
}

#[test]
fn moving_cancels_a_cast_or_a_channel_unless_it_allows_it() {
    for (ability, cancelled, lost) in [("bolt", 1, 0), ("beam", 1, 20), ("shot", 0, 50)] {
        let mut arena = scene().start();
        arena.cast(ANA, ability, FOE);
        arena.wait(1_500);
        arena.walk(ANA, Some(Heading::EAST));
        arena.wait(1_500);
        assert_eq!((arena.events(CastCancelled).len(), arena.lost(FOE)), (cancelled, lost));
    }
}

#[test]
fn a_walker_can_begin_only_instants_and_what_allows_moving() {
    let answers = ["bolt", "beam", "shot", "jab"].map(|ability| {
        let mut arena = scene().start();
        arena.walk(ANA, Some(Heading::EAST));
        arena.try_cast(ANA, ability, FOE)
    });
    assert_eq!(answers, [Err(Refusal::Moving), Err(Refusal::Moving), Ok(()), Ok(())]);
}

#[test]
fn cancelling_drops_the_cast_and_the_queue_and_costs_only_the_global_cooldown() {
    let mut arena = scene().start();
    arena.cast(ANA, "smash", FOE);
    arena.act(ANA, Intent::Cancel);
    assert_eq!(ready_at(&arena, "smash"), 1_500);
    arena.wait(1_200);
    arena.cast(ANA, "jab", FOE);
    arena.act(ANA, Intent::Cancel);
    arena.wait(2_000);
    assert_eq!((arena.times(CastCancelled), arena.lost(FOE)), (vec![0], 0));
}

#[test]
fn an_intent_up_to_400_ms_early_is_queued() {
    let behind = [("jab", 1_500, Refusal::Cooldown), ("bolt", 2_000, Refusal::Busy)];
    for (first, free_at, refusal) in behind {
        let mut arena = scene().start();
        arena.cast(ANA, first, FOE);
        arena.wait(free_at - 450);
        assert_eq!(arena.try_cast(ANA, "jab", FOE_2), Err(refusal));
        arena.step();
        arena.cast(ANA, "jab", FOE_2);
        assert_eq!(arena.wait_until(|arena| arena.lost(FOE_2) == 10), 400);
    }
}

#[test]
fn a_later_intent_takes_the_place_of_the_queued_one() {
    let mut arena = scene().start();
    arena.cast(ANA, "jab", FOE);
    arena.wait(1_200);
    arena.cast(ANA, "jab", FOE);
    arena.cast(ANA, "jab", FOE_2);
    arena.wait(4_000);
    assert_eq!((arena.lost(FOE), arena.lost(FOE_2)), (10, 10));
}

#[test]
fn a_queued_intent_keeps_the_target_that_was_meant() {
    for ability in ["jab", "rain"] {
        let mut arena = scene().start();
        arena.cast(ANA, "jab", FOE);
        arena.wait(1_200);
        assert_eq!(arena.try_aim(ANA, ability, Aim::Current), Ok(()));
        arena.act(ANA, Intent::Target(Some(FOE_2)));
        arena.wait(500);
        assert_eq!((arena.lost(FOE), arena.lost(FOE_2)), (20, 0), "{ability}");
    }
}

#[test]
fn a_queued_intent_outlasts_pushback() {
    let mut arena = scene().start();
    arena.cast(ANA, "bolt", FOE);
    arena.wait(1_800);
    arena.cast(ANA, "jab", FOE_2);
    arena.hurt(ANA, 20);
    assert_eq!(arena.wait_until(|arena| arena.lost(FOE_2) == 10), 1_200);
}

#[test]
fn a_queued_intent_that_cannot_be_done_says_why() {
    let mut arena = scene().start();
    arena.cast(ANA, "bolt", FOE);
    arena.wait(1_800);
    arena.cast(ANA, "bolt", FOE);
    arena.wait(1_000);
    assert_eq!(arena.times(CastFailed(Refusal::Cost)), [2_000]);
}

#[test]
fn range_sight_and_life_are_checked_again_on_completion() {
    type Change = fn(&mut Arena);
    let changes: [(Change, _); 4] = [
        (|arena| arena.place(BO, at(-3_000, 0)), Cast),
        (|arena| arena.place(BO, at(-3_001, 0)), CastFailed(Refusal::Range)),
        (
            |arena| {
                [at(-2_000, -1_500), at(0, -1_500)].into_iter().for_each(|to| arena.place(BO, to))
            },
            CastFailed(Refusal::Sight),
        ),
        (|arena| arena.fell(BO), CastFailed(Refusal::DeadTarget)),
    ];
    for (change, outcome) in changes {
        let mut arena = scene().start();
        arena.cast(ANA, "mend", BO);
        change(&mut arena);
        arena.wait(2_000);
        assert_eq!(arena.times(outcome).last(), Some(&2_000), "{outcome:?}");
        assert_eq!(arena.events(Heal).len(), usize::from(outcome == Cast));
    }
}

#[test]
fn cost_is_checked_again_on_completion() {
    let mut arena = scene().start();
    arena.cast(ANA, "bolt", FOE);
    arena.cast(ANA, "squander", ANA);
    arena.wait(2_000);
    assert_eq!(arena.times(CastFailed(Refusal::Cost)), [2_000]);
    assert_eq!((arena.lost(FOE), arena.amount(ANA, "mana")), (0, 59));
}

#[test]
fn the_repeating_attack_keeps_its_pace_and_waits_for_a_cast() {
    let mut arena = Scene::new(CONTENT).attack("bite").foe("dummy", at(300, 0)).start();
    arena.act(ANA, Intent::Target(Some(FOE)));
    arena.act(ANA, Intent::Attack(true));
    arena.wait(3_000);
    arena.cast(ANA, "mend", ANA);
    arena.wait(2_000);
    arena.act(ANA, Intent::Attack(false));
    arena.wait(4_000);
    assert_eq!(arena.times(Damage), [50, 2_050, 5_000]);
}

#[test]
fn amounts_follow_the_resolved_stats_and_the_rank() {
    let bolt = |scene: Scene| {
        let mut arena = scene.start();
        arena.cast(ANA, "bolt", FOE);
        arena.wait(2_000);
        arena.lost(FOE)
    };
    assert_eq!(bolt(scene().stat(Stat::Power, 300)), 150);
    assert_eq!(bolt(scene().stat(Stat::Damage, 20)), 60);
    assert_eq!(bolt(scene().stat(Stat::Critical, 100)), 75);
    assert_eq!(bolt(scene().rank(3)), 55);
}
