//! The bytes of a pack, under their right hash. The rules trust whoever named that, so no fight runs on it.

#![no_main]

use combat::content::{CORE, ContentPack, Source};
use emberwake_fuzz::{fights::BUILT_IN, fixture, target};
use sha2::{Digest, Sha256};

target!(read, seeds, binary);

fn read(input: &[u8]) -> Option<()> {
    let content = ContentPack::from_bytes(&hex::encode(Sha256::digest(input)), input).ok()?;
    let again = ContentPack::from_bytes(content.hash(), content.bytes()).expect("it reads back");
    assert_eq!(again.hash(), content.hash());
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let kit = Source::read(CORE, "kit.toml", fixture!("crates/combat/tests/cases/kit.toml"));
    let kit = kit.and_then(|it| ContentPack::load(&[it])).expect("the kit loads");
    vec![kit.bytes().to_vec(), BUILT_IN.bytes().to_vec()]
}
