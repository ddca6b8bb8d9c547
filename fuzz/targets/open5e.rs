//! Open5e's monsters, into sheets and onto a table.

#![no_main]

use emberwake_fuzz::{fixture, tables, target};

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    let monsters = imports::monsters(&[("Creature.json", str::from_utf8(input).ok()?)]).ok()?;
    monsters.summary();
    monsters.sheets.iter().for_each(tables::fight_with);
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    vec![fixture!("fuzz/seeds/open5e.json").to_vec()]
}
