//! Orders at a table, which may hold dice and whole sheets.

#![no_main]

use emberwake_fuzz::{
    tables::{self, PLAYER},
    target,
};
use serde_json::json;
use table::{Arrival, LIBRARY, Order, Sender, Table};
use terms::Class;

target!(read, seeds, text);

const MOST_ORDERS: usize = 30;

fn opening() -> Table {
    let mut table = Table::default();
    for class in [Class::Rimeweaver, Class::Lanternkeeper] {
        let arrival = Arrival { owner: Some(PLAYER), ..Arrival::default() };
        tables::add(&mut table, &LIBRARY.sheet_for(class, "Ila"), arrival);
    }
    for (key, is_hidden) in [("ash-hound", false), ("bog-widow", true)] {
        let arrival = Arrival { is_hidden, plays_itself: true, ..Arrival::default() };
        tables::add(&mut table, &LIBRARY.sheets[key], arrival);
    }
    table
}

/// Each line is whether the player gives it, the creature, and the order.
fn read(input: &[u8]) -> Option<()> {
    let (mut table, mut is_any_done) = (opening(), false);
    for line in input.split(|&byte| byte == b'\n').take(MOST_ORDERS) {
        let Ok((is_players, creature, order)) = serde_json::from_slice(line) else { continue };
        let by = if is_players { Sender::Player(PLAYER) } else { Sender::Gm };
        is_any_done |= tables::give(&mut table, by, creature, &order);
    }
    tables::show_and_store(&table);
    table.undo_last_event();
    tables::give(&mut table, Sender::Gm, None, &Order::PlayOn {});
    is_any_done.then_some(())
}

/// For each of the library's sheets: it is given to a creature, which uses all that it has.
fn seeds() -> Vec<Vec<u8>> {
    let ids = Vec::from_iter(opening().state().pieces.keys().copied());
    let (me, other) = (ids[0], ids[2]);
    let general = include_str!("../seeds/orders.jsonl").replace("OTHER", &other.to_string());
    let general = Vec::from_iter(general.lines().map(|order| format!("[false,{me},{order}]\n")));
    let seed = |(sheet, more): (&table::Sheet, &[String])| {
        let rewrite = json!([false, me, Order::Rewrite { sheet: Box::new(sheet.clone()) }]);
        let uses = sheet.powers.iter().map(|it| &it.name).chain(&sheet.spells).map(|name| {
            let order = json!({"type": "use", "power": name, "targets": [other], "square": [4, 5]});
            format!("{}\n", json!([true, me, order]))
        });
        format!("{rewrite}\n{}{}", String::from_iter(uses), more.concat()).into_bytes()
    };
    LIBRARY.sheets.values().zip(general.chunks(12).cycle()).map(seed).collect()
}
