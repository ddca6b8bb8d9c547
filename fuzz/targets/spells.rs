//! A game client's spell files, into lessons that must load and are then played.

#![no_main]

use std::fs;

use combat::content::Source;
use emberwake_fuzz::{
    fights::{self, BUILT_IN},
    joined, pieces, target,
};
use imports::SpellFiles;
use terms::Class;
use testbed::files::{self, CELLAR};

target!(read, seeds, binary);

const NAMES: [&str; 5] =
    ["Spell.dbc", "SpellCastTimes.dbc", "SpellDuration.dbc", "SpellRadius.dbc", "SpellRange.dbc"];
const CLASS: Class = Class::Rimeweaver;

/// A byte for the id of each spell to import, and then the files.
fn read(input: &[u8]) -> Option<()> {
    let (folder, mut pieces) = (tempfile::tempdir().expect("there is room"), pieces(input));
    let ids = Vec::from_iter(pieces.next()?.iter().map(|&id| u32::from(id)));
    for (name, data) in NAMES.iter().zip(pieces) {
        fs::write(folder.path().join(name), data).expect("there is room");
    }
    let spells = SpellFiles::open(folder.path()).ok()?.import(&ids, CLASS, &BUILT_IN).ok()?;
    spells.summary(CLASS);
    let text = format!("{}\n{CELLAR}", spells.content);
    let content =
        Source::read("own", "spells", text.as_bytes()).and_then(fights::beside_the_built_in);
    fights::describe_and_play(&content.expect("what was imported loads"), &[CLASS])
}

/// Only the chosen spells' records are kept, so that a change lands in one of them.
fn seeds() -> Vec<Vec<u8>> {
    const RECORD_BYTES: usize = 234 * 4;
    let folder = tempfile::tempdir().expect("there is room");
    files::write_spells(folder.path());
    let [spells, others @ ..] =
        NAMES.map(|name| fs::read(folder.path().join(name)).expect("it was written"));
    let (header, body) = spells.split_at(20);
    let (records, strings) = body.as_chunks::<RECORD_BYTES>();
    let seed = |pair: &[[u8; RECORD_BYTES]]| {
        let file =
            [b"WDBC", &2_u32.to_le_bytes(), &header[8..], pair.as_flattened(), strings].concat();
        joined([vec![pair[0][0], pair[1][0]], file].iter().chain(&others))
    };
    records.windows(2).map(seed).collect()
}
