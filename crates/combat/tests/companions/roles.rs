use emberwake_combat::{
    companion::Handicap,
    fight::{ActorId, Event, EventKind},
};
use terms::{Class, CombatRole, Keyword};

use crate::yard::*;

fn of_role(role: CombatRole) -> impl Iterator<Item = Class> {
    Class::ALL.iter().copied().filter(move |class| class.role() == role)
}

fn with_healer(healer: Class) -> Yard {
    Yard::of([Class::Bulwark, healer, Class::Gloamknife, Class::Rimeweaver], &["post"])
}

#[test]
fn either_tank_pulls_and_taunts_back_what_turns_on_another() {
    for tank in of_role(CombatRole::Tank) {
        let classes = [tank, Class::Mossmender, Class::Gloamknife, Class::Rimeweaver];
        let mut yard = Yard::of(classes, &["post"]);
        assert_eq!(yard.first(|kind| kind == EventKind::Pulled).source, Some(TANK), "{tank:?}");
        let mut yard = yard.fighting();
        yard.wait(8);

        yard.cast(PERSON, "insult", FOE);
        yard.until(|yard| yard.actor(FOE).target == Some(PERSON));

        let took = yard.until(|yard| yard.actor(FOE).target == Some(TANK));
        assert!((250..=700).contains(&took), "{tank:?} took {took} ms");
    }
}

#[test]
fn every_healer_sees_first_to_whoever_is_nearest_death() {
    for healer in of_role(CombatRole::Healer) {
        for (worst, other) in [(KNIFE, CASTER), (CASTER, KNIFE)] {
            let mut yard = with_healer(healer).fighting();
            yard.wound(other, 80);
            yard.wound(worst, 20);

            yard.wait(5);

            let healed = |member| -> i32 {
                let is_on_them =
                    |event: &Event| event.kind == EventKind::Heal && event.target == Some(member);
                yard.events(is_on_them).iter().map(|event| event.effective).sum()
            };
            assert!(healed(worst) > 2 * healed(other), "{healer:?}");
            assert!(yard.actor(worst).health_percent() > 50, "{healer:?}");
        }
    }
}

#[test]
fn every_healer_dispels_and_raises_the_dead_in_a_fight() {
    for healer in of_role(CombatRole::Healer) {
        let mut yard = with_healer(healer).fighting();

        yard.cast(PERSON, "hex", CASTER);
        let dispelled = yard.first(|kind| kind == EventKind::Dispelled);
        yard.wound(KNIFE, 0);
        let raised = yard.first(|kind| kind == EventKind::Raised);

        assert_eq!((dispelled.source, dispelled.target), (Some(HEALER), Some(CASTER)));
        assert_eq!((raised.source, raised.target), (Some(HEALER), Some(KNIFE)));
        assert!(yard.fight.progress().in_combat);
    }
}

#[test]
fn every_class_interrupts() {
    for &class in Class::ALL {
        let mut yard = Yard::of([class; 4], &["chanter"]);
        yard.companions.truncate(1);
        yard.cast(PERSON, "insult", FOE);

        let interrupted = yard.first(|kind| matches!(kind, EventKind::Interrupted(_)));

        assert_eq!(
            (interrupted.source, interrupted.target),
            (Some(ActorId(0)), Some(FOE)),
            "{class:?}"
        );
    }
}

#[test]
fn everyone_steps_out_of_fire_unless_made_to_ignore_it() {
    let burns = |ignores: bool| {
        let mut yard = Yard::new(&["burner"]);
        let blaze = yard.fight.content().abilities.find("blaze");
        for companion in yard.companions.iter_mut().filter(|_| ignores) {
            companion.style.handicap = blaze.map(Handicap::Ignores);
        }
        yard.wait(120);
        let burns = yard.events(|event| event.kind == EventKind::Damage && event.ability == blaze);
        burns.iter().filter(|event| event.target < Some(PERSON)).count()
    };
    assert_eq!(burns(false), 0);
    assert!(burns(true) >= 10);
}

#[test]
fn a_tank_waits_for_the_dead() {
    let mut yard = Yard::new(&["post"]);
    yard.wound(HEALER, 0);

    let raised = yard.first(|kind| kind == EventKind::Raised);
    let moved = yard.metres_between(TANK, HEALER);
    let pulled = yard.first(|kind| kind == EventKind::Pulled);

    assert!(moved <= 3 && raised.tick < pulled.tick);
    assert!(yard.actor(HEALER).health_percent() >= 55);
}

#[test]
fn a_tank_waits_for_the_healers_mana() {
    let wait = |squanders: bool| {
        let mut yard = Yard::new(&["post"]);
        if squanders {
            yard.cast(HEALER, "squander", HEALER);
        }
        let took = yard.until(|yard| yard.fight.progress().in_combat);
        (took, yard.actor(HEALER).pools[0].percent())
    };
    let ((at_once, _), (later, mana)) = (wait(false), wait(true));
    assert!(later >= at_once + 5_000, "{at_once} and {later} ms");
    assert!(mana >= 60, "{mana}%");
}

#[test]
fn whoever_can_open_from_stealth_does_so_even_against_a_crowd() {
    let mut yard = Yard::new(&["post"; 4]);
    let opener = yard.fight.content().abilities.find("out-of-the-dusk");

    yard.wait(15);

    let blows = yard.events(|event| event.kind == EventKind::Damage && event.source == Some(KNIFE));
    assert_eq!(blows[0].ability, opener);
}
