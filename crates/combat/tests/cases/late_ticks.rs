//! Ticks past 65,535 behave like any other.

use std::cell::Cell;

use emberwake_combat::{
    Tick,
    fight::{Aim, Event, EventKind, Fight},
    view::{Prediction, View},
};

use crate::{
    stage::{KIT, ME, cast, creature, for_all, kit_fight, wait},
    whims::whims,
};

/// A multiple of 15 seconds apart, since resting spreads its remainders over that long.
const EARLY: u32 = 400;
const LATE: u32 = 65_500;

fn idle_until(tick: u32) -> Fight {
    let mut fight = kit_fight("lane", 1);
    wait(&mut fight, tick);
    fight
}

#[test]
fn a_fight_across_tick_65536_is_the_fight_that_it_would_have_been_earlier() {
    let (starts, blows) = ([EARLY, LATE].map(idle_until), Cell::new(0));
    for_all(20, whims(2, 0..8, 100..200), |whims| {
        let [early, late] = starts.clone().map(|mut fight| {
            let (begun, mut answers, mut events) = (fight.now().0, Vec::new(), Vec::new());
            for whim in &whims {
                answers.push(fight.submit(whim.seat, whim.intent(&fight)));
                for _ in 0..whim.pause {
                    let rebased =
                        |event: &Event| Event { tick: Tick(event.tick.0 - begun), ..*event };
                    events.extend(fight.events().map(rebased));
                    fight.step();
                }
            }
            let ends = fight.actors().map(|actor| {
                (
                    actor.position,
                    actor.health,
                    actor.pools.iter().map(|pool| pool.held).collect::<Vec<_>>(),
                )
            });
            (answers, events, ends.collect::<Vec<_>>())
        });
        assert_eq!(early, late);
        let is_late_blow =
            |event: &&Event| event.kind == EventKind::Damage && LATE + event.tick.0 > 65_535;
        blows.set(blows.get() + late.1.iter().filter(is_late_blow).count());
    });
    assert!(blows.get() > 100);
}

#[test]
fn a_cast_across_tick_65536_survives_a_save_a_view_and_a_prediction() {
    let mut fight = idle_until(LATE);
    fight.submit(ME, cast(&fight, "bolt", Aim::Actor(creature(&fight, "brute")))).unwrap();
    wait(&mut fight, 38);

    let view = View::from_bytes(&fight.view(Some(ME)).to_bytes()).unwrap();
    let guess = Prediction::replay(KIT.clone(), &view, &[], Tick(65_541)).unwrap();
    let mut restored = Fight::restore(KIT.clone(), &fight.save()).unwrap();
    wait(&mut restored, 3);

    assert_eq!(view.figures[0].cast.unwrap().ends, Tick(65_540));
    assert_eq!(restored.members()[0].hands.known[0].ready_at, Tick(65_660));
    assert_eq!(guess.actor().hands.known, restored.members()[0].hands.known);
}
