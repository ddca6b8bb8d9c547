//! Has each monster of an Open5e v2 folder fight the ready-made party by itself, and lists those that do no harm.
//!
//! Usage: fight FOLDER

use std::{error::Error, fs, path::PathBuf};

use table::{Arrival, LIBRARY, Order, Seeded, Sender, Sheet, Table};

const FILES: [&str; 3] = ["Creature.json", "CreatureAction.json", "CreatureTrait.json"];
const ROUNDS: usize = 30;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args().nth(1).ok_or("Name the folder.")?);
    let texts: Vec<_> =
        FILES.iter().map(|name| fs::read_to_string(folder.join(name))).collect::<Result<_, _>>()?;
    let found = emberwake_imports::monsters(&Vec::from_iter(
        FILES.into_iter().zip(texts.iter().map(String::as_str)),
    ))?;
    // Nobody falls, so that every monster has all its turns.
    let sturdy = |sheet: &Sheet| Sheet { hit_points: 9_999, ..sheet.clone() };
    let party = Vec::from_iter(LIBRARY.sheets.values().filter(|it| it.level > 0).map(sturdy));
    let mut harmless = Vec::new();
    for monster in &found.sheets {
        let (mut table, mut dice) = (Table::default(), Seeded::numbered(1));
        let arrival = Arrival {
            sheets: [party.clone(), vec![sturdy(monster)]].concat(),
            plays_itself: true,
            ..Arrival::default()
        };
        for order in [Order::Add(arrival), Order::BeginCombat {}]
            .into_iter()
            .chain(vec![Order::PlayOn {}; ROUNDS])
        {
            table.give((Sender::Gm, 0), None, &order, &mut dice)?;
        }
        let is_unhurt = table.state().pieces.values().all(|it| it.is_foe || it.hit_points == 9_999);
        harmless.extend(is_unhurt.then_some(&*monster.name));
    }
    println!(
        "{} fought for {ROUNDS} rounds. Those that did no harm: {harmless:?}",
        found.sheets.len()
    );
    Ok(())
}
