//! What a room sends: frames, and the stream of pictures within them.

#![no_main]

use std::sync::Arc;

use emberwake_fuzz::{
    fights::{self, BUILT_IN},
    joined, pieces, target,
};
use terms::{Class, Keyword};
use wire::{
    fight::{Decoder, Encoder},
    room::{FromRoom, Update},
};

target!(read, seeds, binary);

/// A piece that is no update is taken as a bare body.
fn read(input: &[u8]) -> Option<()> {
    let (mut decoder, mut told) = (Decoder::default(), Vec::new());
    for piece in pieces(input) {
        let body = match wire::decode(piece) {
            Ok(FromRoom::Update(update)) => update.body,
            _ => piece,
        };
        told = decoder.decode(body).unwrap_or_default();
    }
    let (picture, mut body) = (Arc::new(decoder.picture()?.clone()), Vec::new());
    Encoder::default().encode(&picture, picture.view.own.clone(), &told, &mut body);
    assert_eq!(decoder.decode(&body), Ok(told));
    assert_eq!(decoder.picture(), Some(&*picture));
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let seed = |((dungeon, _), classes): (_, &[Class])| {
        let fight = fights::fight(&BUILT_IN, dungeon, classes).expect("the party is sound");
        let mut bodies = fights::play(fight);
        bodies[1] =
            wire::encode(&FromRoom::Update(Update { body: &bodies[1], ..Update::default() }));
        joined(bodies)
    };
    BUILT_IN.dungeons.iter().zip(Class::ALL.chunks(3)).map(seed).collect()
}
