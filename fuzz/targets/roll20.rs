//! A Roll20 character, into a sheet and onto a table.

#![no_main]

use emberwake_fuzz::{fixture, tables, target};

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    let character = imports::character(str::from_utf8(input).ok()?).ok()?;
    character.summary();
    tables::fight_with(&character.sheet);
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    vec![fixture!("fuzz/seeds/roll20.json").to_vec()]
}
