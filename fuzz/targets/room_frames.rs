//! Players' frames, through a room and into a fight. Its ledger must bring the same fight back.

#![no_main]

use delve::Delve;
use emberwake_fuzz::{fights::BUILT_IN, runs, target};
use terms::{Class, Keyword};

target!(read, seeds, binary);

fn read(input: &[u8]) -> Option<()> {
    let (leaves, last) = runs::play(input).filter(|(leaves, _)| !leaves.is_empty())?;
    let [replayed, closed] = [leaves, vec![last]].map(|leaves| {
        let delve = rooms::recover(&leaves, |saved| Delve::restore(&BUILT_IN, saved));
        delve.expect("a room's own ledger recovers").fight().digest()
    });
    assert_eq!(replayed, closed);
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    Class::ALL.iter().map(|&class| runs::seed(class)).collect()
}
