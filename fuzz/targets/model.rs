//! The audit of a GLB model.

#![no_main]

use emberwake_fuzz::{fixture, target};
use parts::audit::{self, BUDGET, Calls};
use testbed::files::glb;

target!(read, seeds, text);

/// JSON is wrapped in a sound header, and anything else is the whole file.
fn read(input: &[u8]) -> Option<()> {
    let file = serde_json::from_slice(input).map_or(input.to_vec(), |document| glb(&document, 0));
    let cost = audit::glb(&file[..], file.len() as u64).ok()?;
    cost.plus(cost).calls.excesses(BUDGET, Calls::default());
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let document = fixture!("fuzz/seeds/model.json");
    vec![document.to_vec(), glb(&serde_json::from_slice(document).expect("it is JSON"), 0)]
}
