use emberwake_table::{
    Arrival, Budget, Dice, LIBRARY, Order, Seeded, Sender, Table, build_encounter,
};
use serde_json::json;

use crate::scene::sheet;

#[test]
fn the_budget_is_the_sum_over_the_characters() {
    assert_eq!(Budget::of(&[3, 3, 3]), Ok(Budget { low: 450, moderate: 675, high: 1_200 }));
    assert_eq!(Budget::of(&[1, 20]), Ok(Budget { low: 6_450, moderate: 13_275, high: 22_100 }));
    assert!([&[][..], &[0], &[21]].iter().all(|levels| Budget::of(levels).is_err()));
}

#[test]
fn an_encounter_has_the_count_asked_for_and_keeps_within_the_budget() {
    let worth =
        Vec::from_iter(LIBRARY.sheets.values().map(|it| it.experience()).filter(|&it| it > 0));
    for count in 1..=64 {
        let picks =
            build_encounter(&worth, 3_000, count, &mut Seeded::numbered(count.into())).unwrap();
        assert_eq!(picks.iter().map(|it| it.1).sum::<u32>(), count);
        assert!(
            (1_200..=3_000).contains(&picks.iter().map(|it| worth[it.0] * it.1).sum::<u32>()),
            "{count}: {picks:?}"
        );
    }
    for (budget, count) in [(3_000, 0), (3_000, 65), (50, 6)] {
        assert_eq!(
            build_encounter(&worth, budget, count, &mut Seeded::numbered(0))
                .unwrap_err()
                .field
                .unwrap(),
            "count"
        );
    }
}

#[test]
fn each_of_the_dozen_monsters_fights_the_ready_made_party_to_an_end_by_itself() {
    let (party, monsters): (Vec<_>, Vec<_>) =
        LIBRARY.sheets.values().cloned().partition(|it| it.level > 0);
    assert_eq!(monsters.len(), 12);
    for monster in monsters {
        let (mut table, mut dice, name) =
            (Table::default(), Seeded::numbered(1), monster.name.clone());
        let arrival = Arrival {
            sheets: [party.clone(), vec![monster; 3]].concat(),
            plays_itself: true,
            ..Arrival::default()
        };
        for order in [Order::Add(arrival), Order::BeginCombat {}]
            .into_iter()
            .chain(vec![Order::PlayOn {}; 40])
        {
            table.give((Sender::Gm, 0), None, &order, &mut dice).unwrap();
        }
        let stands = |is_foe| {
            table.state().pieces.values().any(|it| it.is_foe == is_foe && it.hit_points > 0)
        };
        assert_ne!(stands(true), stands(false), "{name}");
    }
}

#[test]
fn dice_are_read_as_people_write_them() {
    for (typed, read) in [
        ("D20", "1d20"),
        (" 2d6 + 3 ", "2d6+3"),
        ("1d8−1", "1d8-1"),
        ("+5", "5"),
        ("2d6-1d4+1+1", "2d6-1d4+2"),
    ] {
        assert_eq!(typed.parse::<Dice>().unwrap().to_string(), read);
    }
    assert!(
        ["", "d", "1d0", "101d6", "1d1001", "2d6+", "1d6*2", "99999999999"]
            .iter()
            .all(|it| it.parse::<Dice>().is_err())
    );
}

#[test]
fn a_faulty_sheet_is_refused_by_its_field() {
    for (change, field) in [
        (json!({"name": " "}), "name"),
        (json!({"abilities": [10, 10, 31, 10, 10, 10]}), "abilities[2]"),
        (json!({"hit_points": 0}), "hit_points"),
        (json!({"challenge": "1/3"}), "challenge"),
        (json!({"spells": ["Wish"]}), "spells"),
        (json!({"multiattack": ["Bite"]}), "multiattack"),
        (json!({"powers": [{"name": "a"}, {"name": "A"}]}), "powers[1].name"),
        (json!({"powers": [{"name": "a", "attack": 1}]}), "powers[0].reach"),
    ] {
        assert_eq!(
            sheet("Orc", change).check().unwrap_err().field.unwrap(),
            format!("sheet.{field}")
        );
    }
}
