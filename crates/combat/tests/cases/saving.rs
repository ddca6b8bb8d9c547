//! Saves that are restored, and saves that must not be.

use emberwake_combat::{
    RestoreError, Seed,
    fight::{Aim, Fight},
    trial::{Run, Trial},
    view::View,
};
use sha2::{Digest, Sha256};
use terms::Difficulty;

use crate::stage::{BUILT_IN, KIT, ME, cast, creature, kit_fight, kit_with, wait};

fn fight_under_way() -> Fight {
    let mut fight = kit_fight("lane", 1);
    let gamble = cast(&fight, "gamble", Aim::Actor(creature(&fight, "brute")));
    fight.submit(ME, gamble).expect("the brute is in range");
    wait(&mut fight, 70);
    fight
}

fn run_under_way() -> Run {
    let (dungeon, _) = BUILT_IN.dungeons.iter().next().expect("there is a dungeon");
    let mut run =
        Run::start(&BUILT_IN, &Trial::of(dungeon), Seed::numbered(0, 0)).expect("it starts");
    (0..300).for_each(|_| run.step());
    run
}

fn fight_refusal(saved: &[u8]) -> Option<RestoreError> {
    Fight::restore(KIT.clone(), saved).err()
}

fn run_refusal(saved: &[u8]) -> Option<RestoreError> {
    Run::restore(&BUILT_IN, saved).err()
}

/// Changes what is under a save's checksum, and makes the checksum right again.
fn resealed(saved: &[u8], change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = saved[..saved.len() - 32].to_vec();
    change(&mut bytes);
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

#[test]
fn a_whole_run_that_is_restored_again_and_again_ends_as_one_that_never_was() {
    for (dungeon, _) in BUILT_IN.dungeons.iter() {
        let trial =
            Trial { difficulty: Difficulty::Heroic, wipes_allowed: 1, ..Trial::of(dungeon) };
        let start = || Run::start(&BUILT_IN, &trial, Seed::numbered(2, dungeon.0.into())).unwrap();
        let mut run = start();
        while !run.is_over() {
            // A prime, so that saves fall at every stage of whatever repeats.
            if run.fight().now().0.is_multiple_of(37) {
                run = Run::restore(&BUILT_IN, &run.save()).unwrap();
            }
            run.step();
        }
        let outcome = run.finish();
        assert!(outcome.combat_ticks > 0);
        assert_eq!(outcome, start().finish());
    }
}

#[test]
fn going_back_to_any_tick_of_a_fight_and_playing_on_gives_the_same_digest() {
    let (mut fight, mut saves) = (fight_under_way(), Vec::new());
    for _ in 0..200 {
        saves.push(fight.save());
        fight.step();
    }
    for saved in saves {
        let mut again = Fight::restore(KIT.clone(), &saved).unwrap();
        assert_ne!(again.digest(), fight.digest());
        let behind = fight.now().since(again.now());
        wait(&mut again, behind.0);
        assert_eq!(again.digest(), fight.digest());
    }
}

#[test]
fn a_save_with_any_byte_changed_is_damaged() {
    type Refuse = fn(&[u8]) -> Option<RestoreError>;
    let saves: [(_, Refuse, _); 2] =
        [(fight_under_way().save(), fight_refusal, 1), (run_under_way().save(), run_refusal, 13)];
    for (saved, refusal, stride) in saves {
        assert_eq!(refusal(&saved), None);
        for index in (0..saved.len()).step_by(stride) {
            let mut changed = saved.clone();
            changed[index] ^= 1 << (index % 8);
            assert_eq!(refusal(&changed), Some(RestoreError::Damaged), "byte {index}");
        }
    }
}

#[test]
fn a_save_that_is_cut_short_or_runs_on_is_damaged() {
    let (fight, run) = (fight_under_way().save(), run_under_way().save());
    for length in 0..fight.len() {
        assert_eq!(fight_refusal(&fight[..length]), Some(RestoreError::Damaged), "{length} bytes");
    }
    for length in (0..run.len()).step_by(13) {
        assert_eq!(run_refusal(&run[..length]), Some(RestoreError::Damaged), "{length} bytes");
    }
    assert_eq!(fight_refusal(&[&fight[..], &[0]].concat()), Some(RestoreError::Damaged));
    assert_eq!(
        fight_refusal(&resealed(&fight, |bytes| bytes.push(0))),
        Some(RestoreError::Damaged)
    );
}

#[test]
fn a_save_from_other_content_says_so() {
    let other = kit_with("[auras.spare]\nname = \"Spare\"");
    assert_eq!(
        Fight::restore(other, &fight_under_way().save()).err(),
        Some(RestoreError::OtherContent)
    );
    assert_eq!(Run::restore(&KIT, &run_under_way().save()).err(), Some(RestoreError::OtherContent));
}

#[test]
fn a_save_from_other_rules_says_so() {
    let later = |saved: Vec<u8>| resealed(&saved, |bytes| bytes[0] += 1);
    assert_eq!(fight_refusal(&later(fight_under_way().save())), Some(RestoreError::OtherRules));
    assert_eq!(run_refusal(&later(run_under_way().save())), Some(RestoreError::OtherRules));
}

#[test]
fn a_run_and_a_fight_are_not_taken_for_each_other() {
    let run = run_under_way();
    assert_eq!(Fight::restore(BUILT_IN.clone(), &run.save()).err(), Some(RestoreError::Damaged));
    assert_eq!(run_refusal(&run.fight().save()), Some(RestoreError::Damaged));
}

#[test]
fn a_view_reads_back_from_its_bytes_and_from_no_part_of_them() {
    let view = fight_under_way().view(Some(ME));
    let mut bytes = view.to_bytes();
    assert_eq!(View::from_bytes(&bytes), Ok(view));
    for length in 0..bytes.len() {
        assert_eq!(View::from_bytes(&bytes[..length]), Err(RestoreError::Damaged));
    }
    bytes.push(0);
    assert_eq!(View::from_bytes(&bytes), Err(RestoreError::Damaged));
    bytes[0] += 1;
    assert_eq!(View::from_bytes(&bytes), Err(RestoreError::OtherRules));
}
