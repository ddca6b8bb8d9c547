use api::{Code, limits::ITEMS};
use combat::content::Stat;
use emberwake_progress::{Kill, Sheet, Wearer};
use terms::{Class, GearSlot, Keyword, Rarity, ResidentId};

use crate::{BOOK, at_level, kill, loadout, talents::page};

#[test]
fn the_first_boss_gives_a_level_and_the_cap_takes_fifty_eight() {
    let mut sheet = Sheet::default();
    assert!(
        page(&sheet, Class::Bulwark)
            .upcoming
            .unwrap()
            .starts_with("Level 3 brings Rim to the Teeth")
    );
    sheet.grant(&BOOK, &kill(0));
    assert_eq!((sheet.level, sheet.experience, sheet.items.len()), (2, 65, 1));
    assert!(sheet.rewards[0].words.starts_with("Marl: 165 experience, level 2, "));

    let kills = (2..).find(|&number| (sheet.grant(&BOOK, &kill(number)), sheet.level == 30).1);
    assert_eq!(
        (kills, sheet.experience, page(&sheet, Class::Bulwark).experience),
        (Some(58), 0, None)
    );
    assert!(
        loadout(&sheet, Class::Bulwark).abilities.len()
            > loadout(&at_level(1), Class::Bulwark).abilities.len()
    );
}

#[test]
fn rarer_items_come_less_often_and_give_more() {
    let drop = |number| {
        let mut sheet = at_level(30);
        sheet.grant(&BOOK, &kill(number));
        sheet.items.remove(0)
    };
    let items = Vec::from_iter((0..2_000).map(drop));
    let of = |rarity| items.iter().filter(move |it| it.rarity == rarity);
    let [counts, weapons] =
        [
            Vec::from_iter(Rarity::ALL.iter().map(|&it| of(it).count() as i32)),
            Vec::from_iter(Rarity::ALL.iter().map(|&it| {
                of(it).find(|it| it.slot == GearSlot::Weapon).unwrap().stats[&Stat::Power]
            })),
        ];
    assert!(
        counts
            .iter()
            .zip([900, 700, 340, 60])
            .all(|(count, expected)| count.abs_diff(expected) < 60),
        "{counts:?}"
    );
    assert_eq!((weapons, drop(7)), (vec![7, 11, 15, 20], items[7].clone()));
}

#[test]
fn an_item_is_worn_by_one_replaces_its_like_and_is_brought_down_to_a_lower_fight() {
    let mut sheet = at_level(30);
    (0..40).for_each(|number| sheet.grant(&BOOK, &kill(number)));
    let weapons =
        Vec::from_iter(sheet.items.iter().filter(|it| it.slot == GearSlot::Weapon).cloned());
    let gain = |sheet: &Sheet, level| {
        let power = |sheet: &Sheet| {
            sheet.outfit(false).loadout(&BOOK, Class::Bulwark, level).unwrap().stats[Stat::Power]
        };
        power(sheet) - power(&at_level(30))
    };

    for weapon in &weapons[..2] {
        sheet.equip(weapon.id, Some(Wearer::Own)).unwrap();
    }
    let power = weapons[1].stats[&Stat::Power];
    assert_eq!([gain(&sheet, 30), gain(&sheet, 13)], [power, power / 2]);
    assert_eq!(Vec::from_iter(sheet.look().worn()), [(GearSlot::Weapon, weapons[1].rarity)]);
    sheet.equip(weapons[1].id, Some(Wearer::Companion(ResidentId(4)))).unwrap();
    assert_eq!((gain(&sheet, 30), Vec::from_iter(sheet.outfitted())), (0, vec![ResidentId(4)]));
}

#[test]
fn a_drop_that_finds_the_bag_full_waits_in_a_cache() {
    let mut sheet = at_level(30);
    (0..=ITEMS as u64).for_each(|number| sheet.grant(&BOOK, &kill(number)));
    let cache = sheet.caches[0].id;
    assert_eq!(sheet.open_cache(cache).unwrap_err().code, Code::LimitReached);

    sheet.discard(1).unwrap();
    assert_eq!(sheet.open_cache(cache).unwrap().id, cache);
    assert_eq!(
        (sheet.open_cache(cache).unwrap_err().code, sheet.items.len()),
        (Code::NotFound, ITEMS)
    );
}

#[test]
fn the_storm_fills_caches_keeps_the_highest_checkpoint_and_raises_items_past_the_cap() {
    let mut sheet = at_level(30);
    for level in [1, 2, 3, 4, 10, 5] {
        let checkpoint_for = (level % 5 == 0).then_some(2);
        sheet.grant(&BOOK, &Kill { storm: Some(level), checkpoint_for, ..kill(level.into()) });
    }

    assert_eq!((sheet.checkpoints, sheet.meter, sheet.items[4].level), ([0, 10, 0, 0, 0], 70, 40));
    assert!(matches!(&sheet.caches[..], [only] if only.rarity >= Rarity::Rare));
}
