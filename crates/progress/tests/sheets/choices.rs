use combat::{
    Seed,
    companion::Style,
    fight::{EventKind, Fight, Setup},
    trial::Run,
};
use terms::{Class, Difficulty, Keyword};

use crate::{BOOK, at_level, loadout, talents::page};

fn ids(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[test]
fn borrowing_takes_the_cap_and_up_to_three_of_one_other_class() {
    let refusal = |level, names: &[&str]| {
        at_level(level).borrow(&BOOK, Class::Bulwark, &ids(names)).unwrap_err().message
    };
    assert_eq!(refusal(29, &["flare"]), "Borrowing begins at level 30.");
    assert!(refusal(30, &["flare", "snuff", "relight", "vigil"]).starts_with("Choose at most 3"));
    assert_eq!(refusal(30, &["flare", "poultice"]), "Borrow from one class only.");
    assert_eq!(refusal(30, &["flare", "FLARE"]), "Name each ability once.");
    for (id, name) in
        [("call-out", "Call Out"), ("last-word", "Last Word"), ("lee-shore", "Lee Shore")]
    {
        assert_eq!(refusal(30, &[id]), format!("No other class lends {name}."));
    }
}

#[test]
fn whatever_is_lent_can_be_paid_for_and_every_class_lends_three() {
    for &class in Class::ALL {
        for lender in page(&at_level(30), class).lenders {
            assert!(lender.abilities.len() >= 3, "{:?}", lender.class);
            for ability in lender.abilities {
                let mut sheet = at_level(30);
                sheet.borrow(&BOOK, class, &[ability.id]).unwrap();
                let loadout = loadout(&sheet, class);
                let cost = &BOOK.content.abilities[loadout.abilities.last().unwrap().0].cost;
                assert!(
                    cost.pool.is_none_or(|pool| loadout.pools.iter().any(|it| it.pool == pool)),
                    "{}",
                    ability.name
                );
            }
        }
    }
}

#[test]
fn borrowed_and_storm_abilities_are_cast_in_a_fight_and_the_storms_only_in_the_storm() {
    let (mut sheet, content) = (at_level(30), &BOOK.content);
    sheet.borrow(&BOOK, Class::Bulwark, &ids(&["flare"])).unwrap();
    assert!(sheet.choose_storm_abilities(&BOOK, &ids(&["flare"])).is_err());
    sheet.choose_storm_abilities(&BOOK, &ids(&["call-the-bolt"])).unwrap();
    let mut unused =
        Vec::from_iter(["flare", "call-the-bolt"].map(|id| content.abilities.find(id)));
    assert_eq!(
        sheet
            .outfit(false)
            .loadout(&BOOK, Class::Bulwark, 30)
            .unwrap()
            .abilities
            .last()
            .map(|it| it.0),
        unused[0]
    );

    let (dungeon, seed) = (content.dungeons.find("last-kiln").unwrap(), Seed::numbered(0, 0));
    let party = vec![loadout(&sheet, Class::Bulwark)];
    let setup = Setup { dungeon, difficulty: Difficulty::Heroic, party, seed, first_pack: 0 };
    let mut run = Run::of(Fight::new(content.clone(), &setup).unwrap(), Style::default(), seed);
    while !run.is_over() && !unused.is_empty() {
        run.step();
        unused.retain(|id| {
            !run.fight().events().any(|it| it.kind == EventKind::Cast && it.ability == *id)
        });
    }
    assert_eq!(unused, []);
}
