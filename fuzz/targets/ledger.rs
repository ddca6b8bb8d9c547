//! A run's stored leaves, brought back and played on.
//!
//! The fight within a checkpoint is trusted once its checksum holds, so it is left out of the input and put back whole.

#![no_main]

use std::sync::LazyLock;

use delve::Delve;
use emberwake_fuzz::{fights::BUILT_IN, joined, pieces, runs, target};
use rooms::{Audience, Extent, Rules};
use terms::Class;
use wire::fight::{Command, Input};

target!(read, seeds, binary);

static LEAVES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let opening = joined(pieces(&runs::seed(Class::Wayhunter)).take(16));
    runs::play(&opening).expect("the seed plays").0
});

/// The leaf's format and kind, the checkpoint's format, its fight, and the rest of its state.
fn first_leaf() -> ([u8; 2], u8, &'static [u8], &'static [u8]) {
    let (head, checkpoint) = wire::decode(&LEAVES[0]).expect("it is a checkpoint");
    let (format, fight, state) = wire::decode(checkpoint).expect("it is a run's");
    (head, format, fight, state)
}

fn read(input: &[u8]) -> Option<()> {
    let ((head, format, fight, _), mut pieces) = (first_leaf(), pieces(input));
    let first = wire::encode(&(head, wire::encode(&(format, fight, pieces.next()?))));
    let leaves = Vec::from_iter([first].into_iter().chain(pieces.map(<[u8]>::to_vec)));
    let mut delve = rooms::recover(&leaves, |saved| Delve::restore(&BUILT_IN, saved))?;
    for seat in 0..3 {
        delve.attend(seat, false);
        _ = delve.obey(seat, &wire::encode(&Input::Order(Command::Lead)));
        (0..10).for_each(|_| delve.step());
        delve.show(Audience::Seat(seat), Extent::Whole, &mut Vec::new());
    }
    delve.ending();
    Delve::restore(&BUILT_IN, &delve.checkpoint().0).expect("a new checkpoint restores");
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let state = first_leaf().3;
    vec![state.to_vec(), joined([state].into_iter().chain(LEAVES[1..].iter().map(Vec::as_slice)))]
}
