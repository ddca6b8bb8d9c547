use std::sync::Arc;

use api::CodexEntry;
use combat::{
    Seed,
    content::{ContentPack, Source, built_in_sources},
    fight::Bearer,
    trial::{Run, Trial},
};
use emberwake_parts::{Piece, Texts};
use terms::{Class, Difficulty, Keyword};
use testbed::files::CELLAR;

fn with_copy(piece: &Piece, home: Option<Source>) -> (Texts, Arc<ContentPack>) {
    let texts = Texts::among(&piece.copy(home).unwrap()).unwrap();
    let sources = [built_in_sources(), Vec::from_iter(texts.source("copy"))].concat();
    (texts, ContentPack::load(&sources).unwrap())
}

fn is_won(content: &Arc<ContentPack>, dungeon: &str) -> bool {
    let trial = Trial::of(content.dungeons.find(dungeon).unwrap());
    let mut run = Run::start(content, &trial, Seed::numbered(0, 1)).unwrap();
    while !run.is_over() {
        run.step();
    }
    run.fight().progress().is_won
}

#[test]
fn a_copied_dungeon_needs_nothing_else_and_is_all_that_its_original_is() {
    let built_in = ContentPack::built_in().unwrap();
    for id in built_in.dungeons.iter().map(|(id, _)| built_in.dungeons.id(id)) {
        let (texts, content) = with_copy(&Piece::Dungeon(id.to_owned()), None);

        assert!(!texts.content.unwrap().contains("core:"), "{id}");
        let described = |id: &str| {
            let page = codex::page(&content, &CodexEntry::dungeon(id, Difficulty::Heroic));
            format!("{:?}", page.unwrap()).replace("copy:", "core:")
        };
        assert_eq!(described(&id.replace("core:", "copy:")), described(id));
    }
}

#[test]
fn a_copied_boss_waits_alone_and_names_nothing_of_its_home() {
    let home = Source::read("secret", "content.toml", CELLAR.as_bytes()).unwrap();
    let piece =
        Piece::Boss { dungeon: "secret:salt-cellar".into(), pack: 1, name: "Old Brine".into() };

    let (texts, content) = with_copy(&piece, Some(home));

    let lair = &content.dungeons[content.dungeons.find("copy:lair").unwrap()];
    assert_eq!((&*lair.name, lair.packs.len()), ("Lair of Old Brine", 1));
    assert!(!texts.content.unwrap().contains("secret"));
    assert!(is_won(&content, "copy:lair"));
}

#[test]
fn a_copied_class_changes_nothing_until_it_is_edited() {
    let built_in = ContentPack::built_in().unwrap();
    for &class in Class::ALL {
        assert_eq!(with_copy(&Piece::Class(class), None).1.hash(), built_in.hash(), "{class:?}");
    }
}

#[test]
fn a_copied_affix_brings_its_aura() {
    let (texts, content) =
        with_copy(&Piece::Affix { aura: "core:static".into(), on: Bearer::Enemies }, None);

    let affix = texts.affix.unwrap();
    assert_eq!(affix.on, Bearer::Enemies);
    assert!(content.auras.find(&format!("copy:{}", affix.aura)).is_some());
}
