//! Parties that press every key at random, in the built-in dungeons.

use std::cell::Cell;

use emberwake_combat::{
    Seed,
    fight::{ActorId, EventKind, Fight, Seat, Setup},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use terms::{Class, Difficulty, Keyword, LEVEL_CAP, PARTY_SIZE};

use crate::{
    invariants::Watched,
    stage::{BUILT_IN, for_all},
    whims::{Wish, whims},
};

/// A dungeon, a pack, a difficulty, each member's class and level, and a seed.
type Plan = (Index, Index, Difficulty, Vec<(Class, u8)>, u64);

/// Any party, before any pack of any dungeon.
fn setups() -> impl Strategy<Value = Plan> {
    let member = (select(Class::ALL), prop_oneof![1..=LEVEL_CAP, Just(LEVEL_CAP)]);
    (
        any::<Index>(),
        any::<Index>(),
        select(Difficulty::ALL),
        vec(member, 1..=PARTY_SIZE),
        any::<u64>(),
    )
}

fn begin((dungeon, pack, difficulty, party, seed): Plan) -> Fight {
    let &(dungeon, plan) = dungeon.get(&BUILT_IN.dungeons.iter().collect::<Vec<_>>());
    let setup = Setup {
        dungeon,
        difficulty,
        party: party.iter().filter_map(|&(class, level)| BUILT_IN.loadout(class, level)).collect(),
        seed: Seed::numbered(1, seed),
        first_pack: pack.index(plan.packs.len()),
    };
    Fight::new(BUILT_IN.clone(), &setup).expect("the setup is sound")
}

/// Walks everyone towards the nearest enemy until a fight starts.
fn pick_a_fight(fight: &mut Fight) {
    while !fight.progress().in_combat {
        assert!(fight.now().0 < 3_000, "the party found nobody to fight");
        for seat in (0..fight.members().len() as u8).map(Seat) {
            fight.submit(seat, Wish::Approach.intent(fight, seat)).expect("anyone may walk");
        }
        fight.step();
    }
    fight.step();
}

#[test]
fn random_intents_break_no_invariant() {
    let kinds = [
        EventKind::Died,
        EventKind::Wiped,
        EventKind::Raised,
        EventKind::Reset,
        EventKind::Summoned,
        EventKind::Displaced,
    ];
    let (met, brawls) = (Cell::new([0; 6]), Cell::new(0));
    // One seat more than there can be.
    for_all(40, (setups(), whims(PARTY_SIZE as u8 + 1, 0..4, 400..800)), |(setup, whims)| {
        let mut fight = begin(setup);
        pick_a_fight(&mut fight);
        let seats = fight.members().len() as u32;
        let mut watched = Watched::new(fight);

        watched.play(&whims);

        let is_member = |id: Option<ActorId>| id.is_some_and(|id| id.0 < seats);
        let dealt =
            watched.count(|event| event.kind == EventKind::Damage && is_member(event.source));
        let taken =
            watched.count(|event| event.kind == EventKind::Damage && is_member(event.target));
        brawls.set(brawls.get() + u32::from(dealt > 0 && taken > 0));
        let count = |index: usize| watched.count(|event| event.kind == kinds[index]);
        met.set(std::array::from_fn(|index| met.get()[index] + count(index)));
    });
    assert!(brawls.get() >= 28, "only {} parties traded blows", brawls.get());
    assert!(!met.get().contains(&0), "of {kinds:?}, there were {:?}", met.get());
}

#[test]
fn a_refused_intent_changes_nothing() {
    let refusals = Cell::new(0);
    for_all(8, (setups(), whims(PARTY_SIZE as u8, 0..6, 100..200)), |(setup, whims)| {
        let mut fight = begin(setup);
        pick_a_fight(&mut fight);
        for whim in whims {
            let (before, intent) = ((fight.save(), fight.events().count()), whim.intent(&fight));
            if let Err(refusal) = fight.submit(whim.seat, intent) {
                assert!(
                    before == (fight.save(), fight.events().count()),
                    "{intent:?}: {refusal:?}"
                );
                refusals.set(refusals.get() + 1);
            }
            (0..whim.pause).for_each(|_| fight.step());
        }
    });
    assert!(refusals.get() > 100);
}

#[test]
fn a_fight_that_is_saved_and_restored_at_every_tick_is_the_same_fight() {
    for_all(6, (setups(), whims(PARTY_SIZE as u8, 0..3, 200..400)), |(setup, whims)| {
        let mut steady = begin(setup);
        pick_a_fight(&mut steady);
        let mut restored = steady.clone();
        for whim in whims {
            let intent = whim.intent(&steady);
            assert_eq!(restored.submit(whim.seat, intent), steady.submit(whim.seat, intent));
            for _ in 0..whim.pause {
                restored = Fight::restore(BUILT_IN.clone(), &restored.save()).unwrap();
                restored.step();
                steady.step();
                assert!(restored.events().eq(steady.events()), "at {:?}", steady.now());
            }
        }
        assert_eq!(restored.digest(), steady.digest());
    });
}
