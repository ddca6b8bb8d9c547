//! A replay: its file, its legend as content, and its pictures.

#![no_main]

use emberwake_fuzz::{fixture, joined, lines, pieces, target};
use wire::{
    fight::Decoder,
    replay::{self, Replay},
};

target!(read, seeds, binary);

/// A whole file, or else its parts.
fn read(input: &[u8]) -> Option<()> {
    let of_parts = || replay::file(&Vec::from_iter(pieces(input).map(<[u8]>::to_vec)));
    let Replay { legend, bodies } =
        Replay::read(input).or_else(|_| Replay::read(&of_parts())).ok()?;
    let content = legend.into_content();
    let (id, dungeon) = content.dungeons.iter().last()?;
    content.map(id).is_floor(dungeon.entrance.point());
    let mut decoder = Decoder::default();
    bodies.iter().try_for_each(|body| decoder.decode(body).ok().map(drop))
}

fn seeds() -> Vec<Vec<u8>> {
    let stored = lines(fixture!("crates/wire/tests/bytes/format-1.txt"));
    let parts = Vec::from_iter(stored.iter().map(|line| hex::decode(line).expect("it is hex")));
    vec![replay::file(&parts), joined(&parts), joined(&parts[..1])]
}
