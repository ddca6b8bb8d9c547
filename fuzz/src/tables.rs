//! Uses sheets and orders as a realm does: at a table that is shown and stored.

use api::AccountId;
use serde_json::json;
use table::{
    Arrival, CreatureId, LIBRARY, Names, Order, Seeded, Sender, Sheet, Step, Table, Viewer,
};
use terms::Class;

pub const PLAYER: AccountId = AccountId(1);

/// Returns whether it was carried out.
pub fn give(table: &mut Table, by: Sender, creature: Option<CreatureId>, order: &Order) -> bool {
    let mut dice = Seeded::numbered(table.latest().into());
    table.give((by, 0), creature, order, &mut dice).is_ok()
}

pub fn add(table: &mut Table, sheet: &Sheet, arrival: Arrival) {
    let arrival = Arrival { sheets: vec![sheet.clone()], near: Some([4, 4]), ..arrival };
    assert!(give(table, Sender::Gm, None, &Order::Add(arrival)), "a checked sheet can be added");
}

pub fn show_and_store(table: &Table) {
    let names = Names::from([(PLAYER, "Ada".to_owned())]);
    for viewer in [Viewer::Gm, Viewer::Player(PLAYER), Viewer::Spectator] {
        table.view(viewer, &names, None, None);
    }
    table.replay(Viewer::Spectator, &names);
    let stored = table.steps().map(|(_, step)| {
        serde_json::from_value::<Step>(json!(step)).expect("a stored step reads back")
    });
    assert_eq!(Table::of(1, stored).state(), table.state());
}

/// It plays itself for two rounds, against a character and a monster.
pub fn fight_with(sheet: &Sheet) {
    table::describe(sheet);
    sheet.experience();
    let mut table = Table::default();
    for sheet in [sheet, &LIBRARY.sheet_for(Class::Bulwark, "Ila"), &LIBRARY.sheets["ash-hound"]] {
        add(&mut table, sheet, Arrival { plays_itself: true, ..Arrival::default() });
    }
    for order in [Order::BeginCombat {}, Order::PlayOn {}] {
        give(&mut table, Sender::Gm, None, &order);
    }
    show_and_store(&table);
}
