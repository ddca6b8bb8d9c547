//! Plays each built-in dungeon at each difficulty, and reports the runs as `digests.txt` has them.
//!
//! This crate's test compares the two natively, and `scripts/golden` does so in WebAssembly.

use std::{error::Error, fmt::Write, sync::LazyLock};

use combat::{
    Seed,
    content::ContentPack,
    trial::{Run, Trial},
};
use terms::{Difficulty, Keyword};

/// A line for each run, or why they could not be played.
pub static REPORT: LazyLock<String> =
    LazyLock::new(|| report().unwrap_or_else(|error| format!("{error}\n")));

fn report() -> Result<String, Box<dyn Error>> {
    let content = ContentPack::built_in()?;
    let mut report = String::from("# dungeon difficulty seed digest\n");
    let trials = content.dungeons.iter().flat_map(|(dungeon, _)| {
        // Going on after a wipe puts the regrouping in the digest too.
        let trial = move |&difficulty| Trial { difficulty, wipes_allowed: 1, ..Trial::of(dungeon) };
        Difficulty::ALL.iter().map(trial)
    });
    for (seed, trial) in (1..).zip(trials) {
        let digest = Run::start(&content, &trial, Seed::numbered(0, seed))?.finish().digest;
        let (dungeon, difficulty) = (content.dungeons.id(trial.dungeon), trial.difficulty.key());
        writeln!(report, "{dungeon} {difficulty} {seed} {digest}")?;
    }
    Ok(report)
}

/// 0 past the end. Plain numbers cross into JavaScript with no generated glue.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn report_byte(index: usize) -> u8 {
    REPORT.as_bytes().get(index).copied().unwrap_or(0)
}
