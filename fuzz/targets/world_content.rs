//! A map, the recipes or the names in place of the built-in file, and a realm that lives on them.

#![no_main]

use emberwake_fuzz::{fixture, joined, pieces, target};
use sim::{Content, Founding, Simulation};
use world::atlas::Atlas;

target!(read, seeds, text);

const FILES: [(&str, &[u8]); 5] = [
    ("wendlemark", fixture!("content/maps/wendlemark.toml")),
    ("far-skerrow", fixture!("content/maps/far-skerrow.toml")),
    ("highkiln", fixture!("content/maps/highkiln.toml")),
    ("recipes", fixture!("content/recipes.toml")),
    ("names", fixture!("content/names.toml")),
];

/// The file's name, and then its text.
fn read(input: &[u8]) -> Option<()> {
    let [replaced, text] = Vec::from_iter(pieces(input))[..] else { return None };
    FILES.iter().find(|(name, _)| name.as_bytes() == replaced)?;
    let [maps @ .., (_, recipes), (_, names)] = &FILES.map(|(name, own)| {
        (name, String::from_utf8_lossy(if name.as_bytes() == replaced { text } else { own }))
    });
    let atlas = Atlas::load(&maps.each_ref().map(|(name, text)| (*name, &**text))).ok()?;
    let content = Content::load(atlas, recipes, names).ok()?;
    let mut realm = Simulation::found(content, Founding { seed: 1, residents: 20 }).ok()?;
    realm.run_headless(1_200);
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    FILES.map(|(name, text)| joined([name.as_bytes(), text])).into()
}
