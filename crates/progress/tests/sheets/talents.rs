use api::views::{CharacterPage, CharacterView};
use combat::content::{Amount, Effect, Stat};
use emberwake_progress::Sheet;
use terms::{Ancestry, Class, Cloak, HumanId, Keyword, Look};

use crate::{BOOK, at_level, loadout};

pub fn page(sheet: &Sheet, class: Class) -> CharacterPage {
    let (id, name, ancestry, level) =
        (HumanId(1), "Ada".to_owned(), Ancestry::Valefolk, sheet.level);
    let character = CharacterView {
        id,
        name,
        class,
        ancestry,
        cloak: Cloak::None,
        level,
        look: Look(0),
        waiting: [0; 2],
    };
    sheet.page(&BOOK, character, Vec::new()).unwrap()
}

fn learn(sheet: &mut Sheet, id: &str, times: usize) -> Result<(), String> {
    (0..times).try_for_each(|_| {
        sheet.learn(&BOOK, Class::Bulwark, id, None).map(drop).map_err(|it| it.message)
    })
}

#[test]
fn every_rank_of_every_talent_can_be_reached_and_changes_the_loadout() {
    for (&class, tree) in Class::ALL.iter().flat_map(|class| [(class, 0), (class, 1)]) {
        let mut sheet = at_level(30);
        for talent in &page(&sheet, class).trees[tree].talents {
            assert!(!talent.text.is_empty(), "{}", talent.id);
            for _ in 0..talent.ranks {
                let before = loadout(&sheet, class);
                sheet.learn(&BOOK, class, &talent.id, None).unwrap();
                let after = loadout(&sheet, class);
                assert_ne!(after, before, "{}", talent.id);
                for ((id, _), _) in
                    before.abilities.iter().zip(&after.abilities).filter(|(was, is)| was != is)
                {
                    assert!(
                        BOOK.content.abilities[*id].all_effects().any(grows_with_power),
                        "{}",
                        talent.id
                    );
                }
            }
        }
        assert_eq!(sheet.points(&BOOK, class), 8, "too few for the other tree's last tier");
    }
}

fn grows_with_power(effect: &Effect) -> bool {
    let grows = |amount: &Amount| amount.power + amount.per_combo > 0;
    match effect {
        Effect::Damage(amount) | Effect::Heal(amount) => grows(amount),
        Effect::Apply(aura) => {
            let aura = &BOOK.content.auras[*aura];
            aura.absorb.as_ref().is_some_and(grows) || aura.all_effects().any(grows_with_power)
        }
        _ => false,
    }
}

#[test]
fn a_talent_needs_its_tier_its_forerunner_and_a_point() {
    let mut sheet = at_level(8);
    assert_eq!(
        learn(&mut sheet, "double-rivets", 1).unwrap_err(),
        "Needs 5 points in the tiers above."
    );
    assert_eq!(
        learn(&mut sheet, "thick-planks", 6).unwrap_err(),
        "Thick Planks is at its full rank."
    );
    assert_eq!(
        learn(&mut sheet, "deep-footing", 1).unwrap_err(),
        "Needs Shoulder Into It at its full rank."
    );
    assert!(learn(&mut sheet, "Double-Rivets", 3).unwrap_err().starts_with("There is no point"));
    assert!(
        learn(&mut sheet, "clean-glass", 1).unwrap_err().contains("talent"),
        "it is another class's"
    );

    let (bare, stats) =
        (loadout(&at_level(8), Class::Bulwark).stats, loadout(&sheet, Class::Bulwark).stats);
    assert_eq!(
        [stats[Stat::Health], stats[Stat::Armour]],
        [bare[Stat::Health] * 110 / 100, bare[Stat::Armour] + 2]
    );
    sheet.reset_talents();
    assert_eq!(
        (sheet.points(&BOOK, Class::Bulwark), loadout(&sheet, Class::Bulwark).stats),
        (7, bare)
    );
}

#[test]
fn asking_twice_for_one_rank_spends_one_point() {
    let mut sheet = at_level(5);
    for _ in 0..2 {
        sheet.learn(&BOOK, Class::Bulwark, "thick-planks", Some(1)).unwrap();
    }
    assert_eq!(sheet.points(&BOOK, Class::Bulwark), 3);
    assert_eq!(
        sheet.learn(&BOOK, Class::Bulwark, "thick-planks", Some(3)).unwrap_err().field.unwrap(),
        "rank"
    );
}
