//! Uses combat content as a realm does: in the codex, and in a fight that is shown and saved.

use std::sync::{Arc, LazyLock};

use api::CodexEntry;
use combat::{
    Seed,
    companion::Style,
    content::{ContentPack, DungeonId, Source, built_in_sources},
    fight::{Fight, Seat, Setup},
    trial::Run,
};
use terms::{Class, Difficulty, Keyword, LEVEL_CAP, PARTY_SIZE};
use wire::fight::{Decoder, Encoder, Party, Picture, told_since};

const TICKS: usize = 300;
const SHOWN_EVERY: usize = 20;

pub static BUILT_IN: LazyLock<Arc<ContentPack>> =
    LazyLock::new(|| ContentPack::built_in().expect("what is built in loads"));

pub fn beside_the_built_in(source: Source) -> Result<Arc<ContentPack>, terms::ContentError> {
    ContentPack::load(&[built_in_sources(), vec![source]].concat())
}

/// Companions of those classes that the content has, in its last dungeon.
pub fn describe_and_play(content: &Arc<ContentPack>, classes: &[Class]) -> Option<()> {
    let (dungeon, _) = content.dungeons.iter().last()?;
    codex::contents(content);
    _ = codex::page(
        content,
        &CodexEntry::dungeon(content.dungeons.id(dungeon), Difficulty::Heroic),
    );
    classes.iter().for_each(|&class| _ = codex::page(content, &CodexEntry::class(class)));
    play(fight(content, dungeon, classes)?);
    Some(())
}

/// The pack that it starts at varies with the content, so that later ones are fought too.
pub fn fight(content: &Arc<ContentPack>, dungeon: DungeonId, classes: &[Class]) -> Option<Fight> {
    let party = classes.iter().filter_map(|&class| content.loadout(class, LEVEL_CAP));
    let setup = Setup {
        dungeon,
        difficulty: Difficulty::ALL[0],
        party: party.take(PARTY_SIZE).collect(),
        seed: Seed::numbered(0, 1),
        first_pack: content.bytes().len() % content.dungeons[dungeon].packs.len(),
    };
    Fight::new(content.clone(), &setup).ok()
}

/// Returns the bodies that the first seat was sent, each of which has read back as it was.
pub fn play(fight: Fight) -> Vec<Vec<u8>> {
    let mut run = Run::of(fight, Style::default(), Seed::numbered(0, 1));
    let (mut encoder, mut decoder) = (Encoder::default(), Decoder::default());
    let show = |_| {
        let (mut told, mut body) = (Vec::new(), Vec::new());
        for _ in 0..SHOWN_EVERY {
            run.step();
            told.extend(told_since(run.fight(), &mut 0));
        }
        let picture = Arc::new(Picture { view: run.fight().view(None), party: Party::default() });
        encoder.encode(&picture, run.fight().own(Seat(0)), &told, &mut body);
        decoder.decode(&body).expect("a client can read what it is sent");
        assert_eq!(decoder.picture().map(|it| &it.view.figures), Some(&picture.view.figures));
        body
    };
    let bodies = (0..TICKS / SHOWN_EVERY).map(show).collect();
    Run::restore(run.fight().content(), &run.save()).expect("a save restores");
    bodies
}
