use emberwake_combat::{
    content::Stat,
    fight::{EventKind::*, Refusal},
};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.mend = { target = "friendly", off_global = true, effects = [{ heal = { power = 100 } }] }
abilities.waver = { target = "friendly", off_global = true, effects = [{ heal = { power = 100, spread = 3 } }] }
abilities.nova = { target = "friendly", shape = { burst = 10 }, effects = [{ heal = { power = 100 } }] }
abilities.renew = { target = "friendly", off_global = true, effects = [{ apply = "renew" }] }
auras.renew = { lasts = 2, periodic = { every = 1, effects = [{ heal = { power = 100 } }] } }
abilities.raise = { target = "fallen", off_global = true, effects = [{ raise = 35 }] }
abilities.nick = { target = "friendly", off_global = true, effects = [{ apply = "nicked" }] }
auras.nicked = { lasts = 1, periodic = { every = 1, effects = [{ damage = { flat = 50 } }] } }
"#;

#[test]
fn a_critical_heal_of_100_on_950_of_1000_is_150_raw_50_effective_and_100_overheal() {
    for (chance, expected) in [(100, (true, 150, 50, 100)), (0, (false, 100, 50, 50))] {
        let mut arena = Scene::new(CONTENT).stat(Stat::Critical, chance).start();
        arena.cast(BO, "nick", BO);
        arena.wait(1_000);
        assert_eq!(arena[BO].health, 950);
        arena.cast(ANA, "mend", BO);
        let heal = arena.last(Heal);
        assert_eq!((heal.is_critical, heal.raw, heal.effective, heal.overheal), expected);
        assert_eq!(arena[BO].health, 1_000);
    }
}

#[test]
fn criticals_come_about_as_often_as_their_chance() {
    let mut arena = Scene::new(CONTENT).stat(Stat::Critical, 25).start();
    (0..2_000).for_each(|_| arena.cast(ANA, "mend", BO));
    let criticals = arena.events(Heal).iter().filter(|heal| heal.is_critical).count();
    assert!((440..=560).contains(&criticals), "{criticals}");
}

#[test]
fn a_spread_reaches_both_its_ends_and_no_further() {
    let mut arena = Scene::new(CONTENT).start();
    (0..200).for_each(|_| arena.cast(ANA, "waver", BO));
    let raws = arena.raws(Heal);
    assert_eq!((raws.iter().min(), raws.iter().max()), (Some(&97), Some(&103)));
}

#[test]
fn healing_done_and_received_multiply() {
    let mut arena =
        Scene::new(CONTENT).stat(Stat::Healing, 20).stat(Stat::HealingTaken, -50).start();
    arena.cast(ANA, "mend", BO);
    assert_eq!(arena.raws(Heal), [60]);
}

#[test]
fn no_heal_raises_the_dead() {
    let mut arena = Scene::new(CONTENT).start();
    arena.cast(ANA, "renew", BO);
    arena.fell(BO);
    assert_eq!(arena.try_cast(ANA, "mend", BO), Err(Refusal::DeadTarget));
    arena.cast(ANA, "nova", ANA);
    arena.wait(2_000);
    assert_eq!((arena[BO].health, arena.events(Heal).len()), (0, 4));
}

#[test]
fn resurrection_raises_at_its_percentage() {
    let mut arena = Scene::new(CONTENT).start();
    arena.fell(BO);
    arena.cast(ANA, "raise", BO);
    let event = arena.last(Raised);
    assert_eq!((arena[BO].health, event.source, event.effective), (350, Some(ANA), 350));
}

#[test]
fn resurrection_is_only_for_fallen_members() {
    let mut arena = Scene::new(CONTENT).foe("dummy", at(300, 0)).start();
    arena.cast(ANA, "slay", FOE);
    assert_eq!(
        [BO, FOE].map(|on| arena.try_cast(ANA, "raise", on)),
        [Err(Refusal::WrongTarget); 2]
    );
}
