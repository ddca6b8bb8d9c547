//! The classes and dungeons that ship.

use std::{collections::BTreeSet, fs, path::Path};

use emberwake_combat::content::{Attribute, ClassSheet, Stat, built_in_sources};
use terms::{Class, CombatRole, Keyword, LEVEL_CAP};

use crate::stage::BUILT_IN;

fn sheets() -> impl Iterator<Item = (Class, &'static ClassSheet)> {
    Class::ALL.iter().map(|&class| (class, BUILT_IN.class(class).expect("every class has a sheet")))
}

fn files_in(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).expect("the folder is there").flatten();
    entries.map(|entry| if entry.path().is_dir() { files_in(&entry.path()) } else { 1 }).sum()
}

#[test]
fn every_file_in_the_content_folder_is_built_in() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/combat");
    assert_eq!(built_in_sources().len(), files_in(&folder));
}

#[test]
fn there_are_two_tanks_three_healers_and_three_who_deal_damage() {
    let count = |role| sheets().filter(|(class, _)| class.role() == role).count();
    assert_eq!([CombatRole::Tank, CombatRole::Healer, CombatRole::Damage].map(count), [2, 3, 3]);
    assert_eq!(BUILT_IN.classes.iter().count(), 8);
}

#[test]
fn each_class_has_five_abilities_at_first_and_ten_or_more_in_the_end() {
    for (class, sheet) in sheets() {
        let known =
            |level| BTreeSet::from_iter(BUILT_IN.loadout(class, level).unwrap().abilities).len();
        assert!(known(1) >= 5 && known(LEVEL_CAP) >= 10, "{class:?}");
        assert_eq!(known(LEVEL_CAP), sheet.abilities.len(), "{class:?} lists one twice");
    }
}

#[test]
fn each_class_grows_with_every_level_and_learns_stronger_ranks() {
    for (class, sheet) in sheets() {
        let levels: Vec<_> =
            (1..=LEVEL_CAP).filter_map(|level| BUILT_IN.loadout(class, level)).collect();
        for stat in [Stat::Health, Stat::Power] {
            assert!(
                levels.is_sorted_by(|one, next| one.stats[stat] < next.stats[stat]),
                "{class:?}"
            );
        }
        for &attribute in Attribute::ALL {
            let [first, last] = [1, LEVEL_CAP].map(|level| sheet.attribute(attribute, level));
            assert!(0 < first && first < last, "{class:?}, {attribute:?}");
        }
        let has_grown =
            |&&(id, rank): &&(_, u8)| BUILT_IN.abilities.get(id).unwrap().strength_at(rank) > 100;
        assert!(
            levels.last().unwrap().abilities.iter().filter(has_grown).count() >= 3,
            "{class:?}"
        );
    }
}

#[test]
fn three_dungeons_each_have_rooms_corridors_packs_and_a_harder_heroic() {
    assert_eq!(BUILT_IN.dungeons.iter().count(), 3);
    for (_, dungeon) in BUILT_IN.dungeons.iter() {
        let name = &dungeon.name;
        assert!(dungeon.rooms.len() > 1 && !dungeon.corridors.is_empty(), "{name}");
        assert!(dungeon.packs.iter().any(|pack| pack.boss(&BUILT_IN).is_none()), "{name}");
        let (normal, heroic) = (dungeon.normal, dungeon.heroic);
        assert!(
            heroic != normal && heroic.health >= normal.health && heroic.power >= normal.power,
            "{name}"
        );
    }
}

#[test]
fn each_dungeon_has_four_bosses_of_its_own_each_with_a_phase_and_an_enrage() {
    let mut all = BTreeSet::new();
    for (_, dungeon) in BUILT_IN.dungeons.iter() {
        assert_eq!(dungeon.bosses(&BUILT_IN).count(), 4, "{}", dungeon.name);
        all.extend(dungeon.bosses(&BUILT_IN).map(|(_, boss)| boss));
    }
    assert_eq!(all.len(), 12);
    for boss in all.into_iter().map(|id| &BUILT_IN.creatures[id]) {
        assert!(!boss.phases.is_empty() && boss.enrage.is_some(), "{}", boss.name);
        for (number, phase) in (2..).zip(&boss.phases) {
            let brings_a_move =
                boss.moves.iter().any(|step| step.phase == number && !step.heroic_only);
            assert!(brings_a_move || phase.trigger.is_some(), "{} changes nothing", phase.name);
        }
    }
}
