use emberwake_combat::fight::{EventKind::*, Refusal};
use terms::{Keyword, School};

use crate::arena::*;

const SCHOOLS: [&str; 7] = ["arcane", "fire", "frost", "holy", "nature", "physical", "shadow"];

const CONTENT: &str = r#"
abilities.kick = { off_global = true, effects = [{ interrupt = 4 }] }
abilities.jostle = { target = "friendly", off_global = true, effects = [{ interrupt = 4 }] }
abilities.hymn = { target = "self", school = "holy", channel = { lasts = 3, pulses = 3 }, effects = [{ heal = { flat = 1 } }] }
abilities.doom = { cast = 2, uninterruptible = true, effects = [{ damage = { flat = 10 } }] }
creatures.mage = { health = 100, moves = [{ ability = "fire", every = 1, at = "self" }] }
creatures.herald = { health = 100, moves = [{ ability = "doom", every = 60 }] }
"#;

/// With a cast of 2 s named after each school.
fn scene() -> Scene {
    let spells = SCHOOLS.map(|school| {
        format!(
            r#"abilities.{school} = {{ target = "self", school = "{school}", cast = 2, effects = [{{ heal = {{ flat = 1 }} }}] }}"#
        )
    });
    Scene::new(&(spells.join("\n") + CONTENT))
}

#[test]
fn there_are_seven_schools() {
    assert_eq!(School::ALL.iter().map(|school| school.key()).collect::<Vec<_>>(), SCHOOLS);
}

#[test]
fn an_interrupt_locks_the_school_of_the_cast_and_no_other() {
    for interrupted in SCHOOLS {
        for next in SCHOOLS {
            let mut arena = scene().start();
            arena.cast(ANA, interrupted, ANA);
            arena.cast(BO, "jostle", ANA);
            arena.wait(1_500);
            let refusal = (next == interrupted).then_some(Refusal::LockedSchool);
            assert_eq!(arena.try_cast(ANA, next, ANA).err(), refusal, "{interrupted}, {next}");
        }
    }
}

#[test]
fn an_interrupt_ends_the_cast_and_its_lock_ends_on_time() {
    let mut arena = scene().start();
    arena.cast(ANA, "fire", ANA);
    arena.cast(BO, "jostle", ANA);
    arena.wait(3_950);
    assert_eq!(arena.raws(Interrupted(arena.ability("fire"))), [4_000]);
    assert_eq!(arena.times(Heal), [0; 0]);
    assert_eq!(arena.try_cast(ANA, "fire", ANA), Err(Refusal::LockedSchool));
    arena.step();
    assert_eq!(arena.try_cast(ANA, "fire", ANA), Ok(()));
}

#[test]
fn an_interrupt_ends_a_channel() {
    let mut arena = scene().start();
    arena.cast(ANA, "hymn", ANA);
    arena.wait(1_500);
    arena.cast(BO, "jostle", ANA);
    arena.wait(2_000);
    assert_eq!(arena.times(Heal), [1_000]);
    assert_eq!(arena.try_cast(ANA, "holy", ANA), Err(Refusal::LockedSchool));
}

#[test]
fn with_no_cast_to_end_nothing_is_locked() {
    let mut arena = scene().start();
    arena.cast(BO, "jostle", ANA);
    assert_eq!(arena.try_cast(ANA, "physical", ANA), Ok(()));
}

#[test]
fn an_interrupted_enemy_waits_out_the_lock() {
    let mut arena = scene().foe("mage", at(300, 0)).start();
    arena.wait_until(|arena| arena[FOE].cast.is_some());
    arena.cast(ANA, "kick", FOE);
    assert_eq!(arena.wait_until(|arena| arena[FOE].cast.is_some()), 4_000);
    assert_eq!(arena.times(Heal), [0; 0]);
}

#[test]
fn some_casts_cannot_be_interrupted() {
    let mut arena = scene().foe("herald", at(300, 0)).start();
    arena.wait_until(|arena| arena[FOE].cast.is_some());
    arena.cast(ANA, "kick", FOE);
    assert_eq!(arena.last(Immune).target, Some(FOE));
    assert_eq!(arena.wait_until(|arena| arena.lost(ANA) == 10), 2_000);
}
