//! The table's rules by themselves, with 64 creatures on the largest map.

use std::time::Instant;

use table::{Arrival, LIBRARY, Order, Seeded, Sender, Table};

use crate::{
    Result,
    report::{Report, Target, median},
};

const CREATURES: usize = 64;
const EVENTS: u32 = 10_000;

fn give(table: &mut Table, creature: Option<u32>, order: &Order) -> bool {
    table
        .give((Sender::Gm, 0), creature, order, &mut Seeded::numbered(table.latest().into()))
        .is_ok()
}

pub fn measure(report: &mut Report) -> Result<()> {
    let sturdy = |key: &str| table::Sheet { hit_points: 9_999, ..LIBRARY.sheets[key].clone() };
    let sheets = Vec::from_iter(
        ["hedge-wizard", "reed-stalker"].map(sturdy).into_iter().cycle().take(CREATURES),
    );
    let mut table = Table::default();
    let arrival = Arrival { sheets, near: Some([30, 30]), ..Arrival::default() };
    for order in
        [Order::Resize { width: 60, height: 60 }, Order::Add(arrival), Order::BeginCombat {}]
    {
        give(&mut table, None, &order).then_some(()).ok_or("the table could not be laid")?;
    }
    let (start, mut times) = (table.latest(), Vec::new());
    while table.latest() < start + EVENTS {
        let (state, turns) = (table.state(), table.latest() as i16);
        let id = state.combat.and_then(|it| it.marker).ok_or("nobody has the turn")?;
        let (at, is_foe) = (state.pieces[&id].at, state.pieces[&id].is_foe);
        let enemies = state.pieces.iter().filter(|it| it.1.is_foe != is_foe);
        let (&enemy, aim) = enemies
            .min_by_key(|it| (it.1.at[0] - at[0]).abs().max((it.1.at[1] - at[1]).abs()))
            .ok_or("no enemy")?;
        let strike =
            if is_foe { "Fish Spear" } else { ["Shatter", "Fire Bolt"][turns as usize % 2] };
        let refresh =
            Order::Overrule(table::Overrule { refresh: true, ..table::Overrule::default() });
        let step = Order::Move { square: [at[0] + turns % 7 - 3, at[1] + turns / 7 % 7 - 3] };
        for order in [Order::used(strike, &[enemy], Some(aim.at)), step, refresh, Order::EndTurn {}]
        {
            let began = Instant::now();
            let is_done = give(&mut table, Some(id), &order);
            times.extend(is_done.then(|| began.elapsed().as_secs_f64() * 1e3));
        }
    }
    times.sort_by(f64::total_cmp);
    let alongside = format!(
        "median {:.3} ms of {} attacks, spells, moves and turns",
        median(times.clone()),
        times.len()
    );
    report.row(
        &format!("An action at a table of {CREATURES}, p99"),
        (times[times.len() * 99 / 100], "ms"),
        Target::AtMost(1.0),
        &alongside,
    );

    let (steps, began) = (table.latest() - start, Instant::now());
    table.rewind(start)?;
    report.row(
        "Rewinding 10,000 events",
        (began.elapsed().as_secs_f64() * 1e3, "ms"),
        Target::AtMost(50.0),
        &format!("{steps} steps"),
    );
    Ok(())
}
