use std::collections::BTreeSet;

use api::{
    commands::Rehearsal,
    storm::{BossStatus, StormConfig, StormMode},
};
use combat::Seed;
use emberwake_storm::{Level, Party, starts};

use crate::{FIVE, MARL, STORM, shipped};

fn climb(config: &StormConfig, seed: u64, levels: u32, party: Party) -> Vec<Level> {
    let mut all = Vec::<Level>::new();
    for number in 1..=levels {
        let last = all.last().map(|level| &*level.boss.creature);
        all.push(STORM.draw(config, Seed::numbered(2, seed), number, party, last).unwrap());
    }
    all
}

#[test]
fn a_climb_repeats_no_boss_at_once_gains_affixes_and_grows_harder_for_ever() {
    let (config, levels) = (shipped(), climb(&shipped(), 0, 100, FIVE));
    assert!(levels.windows(2).all(|pair| pair[0].boss != pair[1].boss));
    assert_eq!(BTreeSet::from_iter(levels.iter().map(|it| &it.boss.creature)).len(), 12);
    for level in &levels {
        let boss = config.bosses.iter().find(|it| it.id == level.boss.creature).unwrap();
        assert_eq!([level.is_milestone, boss.milestone], [level.number % 5 == 0; 2]);
    }
    assert_eq!(
        [2, 3, 4, 5, 7, 21, 99].map(|number| levels[number - 1].affixes.len()),
        [0, 1, 1, 2, 2, 5, 5]
    );
    assert_eq!(levels[2].affixes[0], levels[6].affixes[0], "an affix stays once it has come");
    let firsts = BTreeSet::from_iter(
        (0..60).map(|seed| climb(&config, seed, 3, FIVE)[2].affixes[0].name.clone()),
    );
    assert_eq!(firsts.len(), 10);

    let strength = |level, character_level| {
        let with = Rehearsal {
            level: Some(level),
            character_level: Some(character_level),
            ..Rehearsal::default()
        };
        STORM.rehearse(&config, MARL, with, Seed([0; 32])).unwrap().staging.strength
    };
    assert!(
        [strength(1, 1), strength(1, 10), strength(2, 10), strength(2, 30), strength(10_000, 30)]
            .is_sorted_by(|a, b| a[0] < b[0] && a[1] < b[1])
    );
    assert_eq!(Vec::from_iter(starts(10)), [1, 6, 11]);
}

#[test]
fn a_boss_is_drawn_only_when_ready_and_within_its_mode_level_and_party() {
    let has_marl = |change: fn(&mut StormConfig), party| {
        let mut config = shipped();
        change(&mut config);
        climb(&config, 0, 60, party).iter().any(|level| level.boss.creature == MARL)
    };
    let (pair, novices) = (Party { size: 2, ..FIVE }, Party { level: 29, ..FIVE });
    assert!(!has_marl(|it| it.bosses[0].status = BossStatus::NeedsTesting, FIVE));
    assert!(!has_marl(|it| it.bosses[0].first_level = 61, FIVE));
    assert_eq!(
        [FIVE, pair].map(|party| has_marl(|it| it.bosses[0].least_party = 3, party)),
        [true, false]
    );
    assert_eq!(
        [FIVE, pair].map(|party| has_marl(|it| it.bosses[0].most_party = 2, party)),
        [false, true]
    );
    assert_eq!(
        [FIVE, novices]
            .map(|party| has_marl(|it| it.bosses[0].modes = vec![StormMode::EndGame], party)),
        [true, false]
    );
}

#[test]
fn each_switch_takes_its_part_away_and_says_so_if_that_leaves_nothing() {
    let without = |index: usize, party| {
        let mut config = shipped();
        *config.switches.each()[index] = false;
        STORM.draw(&config, Seed([0; 32]), 5, party, None).map_err(|it| it.to_string())
    };
    let novices = Party { level: 1, size: 3 };
    assert_eq!(without(0, FIVE).unwrap_err(), "The Storm is switched off.");
    assert!(
        without(1, FIVE).is_ok()
            && without(1, novices).unwrap_err().contains("levelling mode is switched off")
    );
    assert!(
        without(2, novices).is_ok()
            && without(2, FIVE).unwrap_err().contains("end-game mode is switched off")
    );
    assert_eq!(without(3, FIVE).unwrap().affixes[0].name, "Storm-crowned");
    assert_eq!(without(4, FIVE).unwrap().staging.arena.unwrap().links, []);
    assert!(!without(5, FIVE).unwrap().is_milestone);

    let mut config = shipped();
    config.bosses.iter_mut().for_each(|boss| boss.least_party = 4);
    let hindrance = STORM.draw(&config, Seed([0; 32]), 6, novices, None).unwrap_err();
    assert_eq!(
        hindrance.to_string(),
        "No boss is ready for a party of 3 at level 6 of the Storm's levelling mode."
    );
}

#[test]
fn any_boss_but_one_marked_not_ready_can_be_tested_even_with_the_storm_off() {
    let mut config = shipped();
    (config.switches.storm, config.bosses[0].status) = (false, BossStatus::NotReady);
    let rehearse = |with| STORM.rehearse(&config, "sexton-marl", with, Seed([0; 32]));
    let in_draft = Rehearsal { status: Some(BossStatus::NeedsTesting), ..Rehearsal::default() };

    assert!(rehearse(Rehearsal::default()).unwrap_err().message.contains("marked not ready"));
    assert_eq!(rehearse(in_draft.clone()).unwrap().party, FIVE);
    assert_eq!(
        rehearse(Rehearsal { size: Some(6), ..in_draft }).unwrap_err().field.unwrap(),
        "with.size"
    );
}

#[test]
fn with_one_boss_of_each_kind_the_milestones_comes_only_at_fifth_levels() {
    let mut config = shipped();
    config.bosses.retain(|it| it.id.contains("marl") || it.id.contains("tidewarden"));
    for (number, last) in [(2, "core:sexton-marl"), (5, "core:tidewarden")] {
        let level = STORM.draw(&config, Seed::numbered(2, 0), number, FIVE, Some(last)).unwrap();
        assert_eq!(level.boss.creature.contains("tidewarden"), number == 5);
    }
}

#[test]
fn the_glossary_does_not_take_the_reader_for_an_enemy() {
    let crowned = STORM.glossary().pop().unwrap().text;
    assert!(crowned.contains("70% of an ordinary enemy's health"), "{crowned}");
}
