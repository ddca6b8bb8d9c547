//! Fights of random orders, most of them taken from the controls that a page would offer.

use api::{
    Refusal,
    views::{Aim, Control, FieldKind},
};
use emberwake_table::{
    Arrival, CreatureId, LIBRARY, Order, Roller, Seeded, Sender, Step, Table, Viewer,
};
use serde_json::{Value, json};

use crate::scene::{ADA, names};

const FIGHTS: u64 = 24;
const ORDERS: u64 = 120;
const LURKER: &str = "Lurker";

type Given = (Sender, Option<CreatureId>, Order);

fn give(table: &mut Table, (by, creature, order): &Given, seed: u64) -> Result<(), Refusal> {
    table.give((*by, 0), *creature, order, &mut Seeded::numbered(seed))
}

fn pick<T: Clone>(dice: &mut Seeded, all: &[T]) -> T {
    all[dice.roll(0, all.len() as u32) as usize - 1].clone()
}

fn square(dice: &mut Seeded) -> [i16; 2] {
    [0; 2].map(|_| dice.roll(0, 8) as i16 - 1)
}

fn opening(dice: &mut Seeded) -> Table {
    let (mut table, sheets) = (Table::default(), Vec::from_iter(LIBRARY.sheets.values().cloned()));
    give(&mut table, &(Sender::Gm, None, Order::Resize { width: 10, height: 10 }), 0).unwrap();
    for count in 0..6 {
        let sheet = pick(
            dice,
            &Vec::from_iter(
                sheets
                    .iter()
                    .filter(|it| (it.level > 0) == (count < 3) && it.hit_points < 100)
                    .cloned(),
            ),
        );
        let arrival = Arrival {
            sheets: vec![sheet],
            near: Some([4, 4]),
            owner: (count < 2).then_some(ADA),
            plays_itself: count % 3 == 2,
            ..Arrival::default()
        };
        give(&mut table, &(Sender::Gm, None, Order::Add(arrival)), count).unwrap();
    }
    table
}

fn filled(control: &Control, targets: &[CreatureId], dice: &mut Seeded) -> Order {
    let mut order = control.command["order"].clone();
    for field in &control.fields {
        order[field.key.trim_start_matches("order.")] = match field.kind {
            FieldKind::Choice => {
                serde_json::from_str::<Value>(&pick(dice, &field.options)[0]).unwrap()
            }
            FieldKind::Number => json!(dice.roll(0, 12)),
            _ => json!("2d6"),
        };
    }
    match control.aim {
        Aim::Nothing => {}
        Aim::Creature => order["target"] = json!(pick(dice, targets)),
        Aim::Creatures => order["targets"] = json!([pick(dice, targets)]),
        Aim::Square => order["square"] = json!(square(dice)),
        Aim::Rectangle => [order["from"], order["to"]] = [square(dice); 2].map(|it| json!(it)),
    }
    serde_json::from_value(order).unwrap()
}

/// For `creature`, or else mostly for whoever has the turn.
fn random_order(table: &Table, creature: Option<CreatureId>, dice: &mut Seeded) -> Given {
    let ids = Vec::from_iter(table.state().pieces.keys().copied());
    let chosen = creature.or_else(|| (dice.roll(0, 5) == 1).then(|| pick(dice, &ids)));
    let view = table.view(Viewer::Gm, &names(), chosen, None);
    let hand = view.hand.unwrap();
    let groups: &[&str] = match dice.roll(0, 20) {
        _ if view.round.is_none() && creature.is_none() && dice.roll(0, 3) == 1 => {
            return (Sender::Gm, None, Order::BeginCombat {});
        }
        1..=4 => return (Sender::Gm, Some(hand.id), Order::EndTurn {}),
        5..=7 => &["Overrule"],
        8 => &["Map", "Play"],
        9..=12 => &["Turn", "Actions", "Rolls"],
        _ => &["Attacks and powers", "Spells"],
    };
    let is_kept = |it: &&Control| {
        groups.contains(&&*it.group)
            && it.label != "Resize"
            && (it.label != "Remove" || ids.len() > 3)
    };
    let control =
        pick(dice, &Vec::from_iter(hand.controls.iter().chain(&view.controls).filter(is_kept)));
    let order = filled(control, &ids, dice);
    let is_hers = table.state().pieces[&hand.id].owner.is_some() && !order.is_for_the_gm();
    (if is_hers { Sender::Player(ADA) } else { Sender::Gm }, Some(hand.id), order)
}

#[test]
fn rewinding_to_any_point_equals_having_played_only_that_far() {
    let mut taken = 0;
    for fight in 0..FIGHTS {
        let mut dice = Seeded::numbered(fight);
        let mut table = opening(&mut dice);
        let mut prefixes = Vec::new();
        for seed in 0..ORDERS {
            prefixes.push(table.clone());
            let order = random_order(&table, None, &mut dice);
            taken += u64::from(give(&mut table, &order, seed).is_ok());
            // Whatever the safety card leaves must be fit to play on.
            if seed % 10 == 9 {
                let mut carded = table.clone();
                carded.undo_last_event();
                for _ in 0..3 {
                    let order = random_order(&carded, None, &mut dice);
                    _ = give(&mut carded, &order, seed);
                }
            }
        }
        let stored =
            table.steps().map(|it| serde_json::from_str::<Step>(&json!(it.1).to_string()).unwrap());
        assert_eq!(Table::of(1, stored), table, "fight {fight}, read back");
        let (mut shortened, middle) = (table.clone(), &prefixes[prefixes.len() / 2]);
        shortened.forget(middle.latest() as usize);
        assert!(
            shortened.rewind(middle.latest() - 1).is_err()
                && shortened.rewind(middle.latest()).is_ok()
        );
        assert_eq!(
            Table::of(shortened.earliest(), shortened.steps().map(|it| it.1.clone())).state(),
            middle.state()
        );
        for prefix in prefixes.iter().rev() {
            table.rewind(prefix.latest()).unwrap();
            assert_eq!(table, *prefix, "fight {fight}");
        }
    }
    assert!(taken > FIGHTS * ORDERS / 2, "{taken}");
}

/// Two tables get the same orders and dice. One also has hidden creatures, which the GM plays.
#[test]
fn a_hidden_creature_leaves_no_trace_in_any_view_refusal_or_replay() {
    let mut secrets = 0;
    for fight in 0..FIGHTS {
        let mut dice = Seeded::numbered(100 + fight);
        let mut without = opening(&mut dice);
        let mut with = without.clone();
        for seed in 0..ORDERS {
            if seed % 40 == 0 {
                let mut sheet = pick(
                    &mut dice,
                    &["drowned-ringer", "ash-hound", "bog-widow"]
                        .map(|it| LIBRARY.sheets[it].clone()),
                );
                sheet.name = pick(&mut dice, &[LURKER, &sheet.name]).to_owned();
                let arrival = Arrival {
                    sheets: vec![sheet],
                    near: Some([4, 4]),
                    is_hidden: true,
                    plays_itself: true,
                    ..Arrival::default()
                };
                _ = give(&mut with, &(Sender::Gm, None, Order::Add(arrival)), 1_000 + seed);
            }
            let lurkers = Vec::from_iter(
                with.state()
                    .pieces
                    .keys()
                    .copied()
                    .filter(|id| !without.state().pieces.contains_key(id)),
            );
            if let Some(lurker) = (!lurkers.is_empty()).then(|| pick(&mut dice, &lurkers)) {
                let (mut tried, (_, _, order)) =
                    (with.clone(), random_order(&with, Some(lurker), &mut dice));
                let is_its_own = !matches!(order, Order::Door { .. } | Order::Paint { .. })
                    && (!order.is_for_the_gm() || matches!(order, Order::Overrule(_)));
                let is_done = is_its_own
                    && give(&mut tried, &(Sender::Gm, Some(lurker), order), 2_000 + seed).is_ok();
                // What it does to the GM's other secrets would rightly show once they are revealed.
                let mut unseen = without
                    .state()
                    .pieces
                    .iter()
                    .filter(|it| it.1.owner.is_none() && without.state().is_veiled(*it.0));
                let is_done = is_done
                    && unseen.all(|(id, _)| tried.state().pieces[id] == with.state().pieces[id]);
                let piece = tried.state().pieces.get(&lurker);
                if is_done
                    && piece.is_some_and(|it| it.is_hidden && it.owner.is_none())
                    && tried.latest() == with.latest() + 1
                {
                    (with, secrets) = (tried, secrets + 1);
                }
            }
            let order = random_order(&without, None, &mut dice);
            assert_eq!(
                give(&mut with, &order, seed),
                give(&mut without, &order, seed),
                "fight {fight}: {order:?}"
            );
            for viewer in [Viewer::Player(ADA), Viewer::Spectator] {
                let [one, other] =
                    [&with, &without].map(|it| it.view(viewer, &names(), None, None));
                assert!(
                    one == other,
                    "fight {fight}: {order:?}\n{:?}\n{:?}",
                    &one.lines[..one.lines.len().min(4)],
                    &other.lines[..other.lines.len().min(4)]
                );
            }
        }
        for viewer in [Viewer::Player(ADA), Viewer::Spectator] {
            assert_eq!(
                with.replay(viewer, &names()),
                without.replay(viewer, &names()),
                "fight {fight}"
            );
        }
        assert_ne!(with.replay(Viewer::Gm, &names()), without.replay(Viewer::Gm, &names()));
    }
    assert!(secrets > FIGHTS * 10, "{secrets}");
}
