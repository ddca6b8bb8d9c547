//! Content that would go on for ever if the rules let it.

use emberwake_combat::fight::{Aim, EventKind, Intent};

use crate::{
    invariants::Watched,
    stage::{ME, ability, cast, creature, kit_member, kit_with, start},
};

const ENDLESS: &str = r#"
[abilities.flick]
name = "Flick"
range = 30
off_global = true
effects = [{ damage = { flat = 1 } }]

[abilities.echo]
name = "Echo"
range = 30
effects = [{ damage = { flat = 1 } }, { trigger = "echo" }, { trigger = "echo" }, { trigger = "echo" }, { trigger = "echo" }, { trigger = "echo" }]

[abilities.soothe]
name = "Soothe"
target = "self"
effects = [{ heal = { flat = 1 } }]

[auras.heal-on-hit]
name = "Heal on Hit"
proc = { on = "hit", trigger = "soothe" }

[auras.hit-on-heal]
name = "Hit on Heal"
proc = { on = "heal", trigger = "flick" }

[auras.thorns]
name = "Thorns"
proc = { on = "struck", trigger = "flick" }

[abilities.relight]
name = "Relight"
target = "self"
effects = [{ apply = "wick" }]

[auras.wick]
name = "Wick"
lasts = 0.001
on_expiry = [{ apply = "wick" }]

[creatures.flicker]
name = "Flicker"
health = 10000
moves = [{ ability = "flick", every = 0 }]

[creatures.bramble]
name = "Bramble"
health = 10000
passives = ["thorns"]
"#;

/// One member with these passives, facing a `foe` whom it has targeted.
fn facing(foe: &str, passives: &[&str]) -> Watched {
    let content = kit_with(&format!(
        r#"{ENDLESS}
        [dungeons.ring]
        name = "Ring"
        about = ""
        level = 1
        normal = {{ health = 60000, power = 1 }}
        heroic = {{ health = 60000, power = 1 }}
        entrance = [2, 2]
        rooms = [{{ name = "Ring", at = [0, 0], size = [9, 9] }}]
        packs = [{{ at = [5, 2], creatures = ["{foe}"] }}]"#
    ));
    let mut member = kit_member(&content);
    member.abilities = ["flick", "echo", "relight"].map(|id| (ability(&content, id), 1)).into();
    member.passives = passives.iter().filter_map(|id| content.auras.find(id)).collect();
    let mut ring = Watched::new(start(&content, "ring", vec![member], 0));
    ring.submit(ME, Intent::Target(Some(creature(&ring.fight, foe)))).expect("it is in sight");
    ring
}

fn use_once(ring: &mut Watched, id: &str) {
    ring.submit(ME, cast(&ring.fight, id, Aim::Current)).expect("it is ready");
}

fn count(ring: &Watched, kind: EventKind) -> usize {
    ring.count(|event| event.kind == kind)
}

#[test]
fn an_ability_that_takes_no_time_and_stays_ready_acts_once_for_each_intent() {
    let mut ring = facing("post", &[]);
    (0..50).for_each(|_| use_once(&mut ring, "flick"));
    ring.wait(20);
    assert_eq!(count(&ring, EventKind::Damage), 50);
}

#[test]
fn a_creature_uses_such_an_ability_at_most_once_a_tick() {
    let mut ring = facing("flicker", &[]);
    ring.wait(100);
    assert!(count(&ring, EventKind::Damage) > 10);
    let hits = ring.history.iter().filter(|event| event.kind == EventKind::Damage);
    assert!(hits.is_sorted_by(|one, next| one.tick < next.tick));
}

#[test]
fn two_procs_that_trigger_each_other_stop() {
    let mut ring = facing("post", &["heal-on-hit", "hit-on-heal"]);
    use_once(&mut ring, "flick");
    ring.wait(20);
    assert_eq!((count(&ring, EventKind::Damage), count(&ring, EventKind::Heal)), (3, 2));
}

#[test]
fn two_actors_who_each_strike_back_stop() {
    let mut ring = facing("bramble", &["thorns"]);
    use_once(&mut ring, "flick");
    ring.wait(20);
    assert_eq!(count(&ring, EventKind::Damage), 5);
}

#[test]
fn an_ability_that_triggers_itself_many_times_over_is_cut_off_and_works_again_later() {
    let mut ring = facing("post", &[]);
    use_once(&mut ring, "echo");
    let first = count(&ring, EventKind::Damage);
    // Depth alone would allow 781.
    assert!((100..300).contains(&first), "{first} hits");
    ring.wait(30);
    use_once(&mut ring, "echo");
    assert_eq!(count(&ring, EventKind::Damage), 2 * first);
}

#[test]
fn an_aura_that_renews_itself_as_it_ends_does_so_once_a_tick() {
    let mut ring = facing("post", &[]);
    use_once(&mut ring, "relight");
    ring.wait(20);
    assert_eq!(count(&ring, EventKind::AuraGained), 21);
}
