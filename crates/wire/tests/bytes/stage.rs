//! Runs that companions play, and pictures of them.

use std::sync::{Arc, LazyLock};

use combat::{
    Seed,
    content::ContentPack,
    fight::{Event, Fight},
    trial::{Run, Trial},
    view::Own,
};
use emberwake_wire::fight::{Encoder, Party, Picture, told_since};

pub static BUILT_IN: LazyLock<Arc<ContentPack>> =
    LazyLock::new(|| ContentPack::built_in().unwrap());

/// The same numbers for the same seed, each below the bound that it is asked for.
pub fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

pub fn run(dungeon: &str, only_pack: Option<usize>, seed: u64) -> Run {
    let dungeon = BUILT_IN.dungeons.find(dungeon).unwrap();
    let trial = Trial { only_pack, wipes_allowed: 1, ..Trial::of(dungeon) };
    Run::start(&BUILT_IN, &trial, Seed::numbered(7, seed)).unwrap()
}

/// Returns what there is to tell of those ticks.
pub fn play(run: &mut Run, ticks: usize) -> Vec<Event> {
    let mut told = Vec::new();
    for _ in 0..ticks {
        run.step();
        told.extend(told_since(run.fight(), &mut 0));
    }
    told
}

pub fn picture(fight: &Fight) -> Arc<Picture> {
    Arc::new(Picture { view: fight.view(None), party: Party::default() })
}

pub fn body(
    encoder: &mut Encoder,
    picture: &Arc<Picture>,
    own: Option<Own>,
    told: &[Event],
) -> Vec<u8> {
    let mut body = Vec::new();
    encoder.encode(picture, own, told, &mut body);
    body
}

pub fn from_hex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}
