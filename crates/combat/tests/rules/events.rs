use emberwake_combat::{
    Tick,
    fight::{ActorId, Event, EventKind, EventKind::*},
};

use crate::arena::*;

const CONTENT: &str = r#"
abilities.bolt = { range = 30, cast = 1, effects = [{ damage = { flat = 1200 } }] }
abilities.ward = { range = 30, effects = [{ apply = "ward" }] }
auras.ward = { absorb = { flat = 150 } }
abilities.burn = { range = 30, effects = [{ apply = "burn" }] }
auras.burn = { harmful = true, lasts = 1, periodic = { every = 1, effects = [{ damage = { flat = 5 } }] } }
abilities.odd = { target = "self", effects = [{ leap = 3 }, { apply = "hidden" }, { remove = "hidden" }, { summon = { creature = "rat" } }] }
auras.hidden = { stealth = true }
creatures.rat = { health = 100 }
"#;

fn start() -> Arena {
    Scene::new(CONTENT).foe("rat", at(2_000, 0)).start()
}

fn story(arena: &Arena) -> Vec<(EventKind, Option<ActorId>, Option<ActorId>)> {
    arena.log().map(|event| (event.kind, event.source, event.target)).collect()
}

#[test]
fn everything_from_a_cast_to_a_death_is_told_once_and_in_order() {
    let mut arena = start();
    arena.cast(ANA, "bolt", FOE);
    arena.wait(2_000);
    let by_ana = [CastStarted, Cast, Pulled, Damage, Died].map(|kind| (kind, Some(ANA), Some(FOE)));
    assert_eq!(story(&arena), [&by_ana[..], &[(Won, None, None)]].concat());
    assert_eq!(arena.last(Died).ability, Some(arena.ability("bolt")));
}

#[test]
fn a_blow_is_told_with_its_raw_effective_excess_and_absorbed_amounts() {
    let mut arena = start();
    arena.cast(BO, "ward", FOE);
    arena.cast(ANA, "bolt", FOE);
    arena.wait(1_000);
    let expected = Event {
        tick: Tick(20),
        kind: Damage,
        source: Some(ANA),
        target: Some(FOE),
        ability: Some(arena.ability("bolt")),
        aura: None,
        raw: 1_200,
        effective: 1_000,
        overheal: 50,
        absorbed: 150,
        is_critical: false,
        is_periodic: false,
    };
    assert_eq!(arena.events(Damage), [expected]);
}

#[test]
fn an_auras_gain_pulse_and_loss_name_it_with_its_ability_and_source() {
    let mut arena = start();
    arena.cast(ANA, "burn", FOE);
    arena.wait(1_000);
    let named = (Some(ANA), Some(arena.ability("burn")), Some(arena.aura("burn")));
    for (kind, is_periodic) in [(AuraGained, false), (Damage, true), (AuraLost, false)] {
        let event = arena.last(kind);
        assert_eq!(
            ((event.source, event.ability, event.aura), event.is_periodic),
            (named, is_periodic)
        );
    }
}

#[test]
fn being_moved_hiding_and_summoning_are_told_too() {
    let mut arena = start();
    arena.cast(ANA, "odd", ANA);
    let kinds: Vec<_> = arena.log().map(|event| event.kind).collect();
    assert_eq!(kinds, [Cast, Displaced, Hid, AuraGained, AuraLost, Revealed, Summoned]);
    assert_eq!(arena.raws(Displaced), [300]);
}

#[test]
fn a_step_forgets_the_events_before_it() {
    let mut arena = start();
    arena.cast(ANA, "hit", FOE);
    assert_eq!(arena.fight.events().count(), 3);
    arena.step();
    assert_eq!(arena.fight.events().count(), 0);
}
