//! A part's files: packed, published, received, loaded beside what is built in, played and copied.

#![no_main]

use combat::fight::Bearer;
use emberwake_fuzz::{fights, fixture, joined, pieces, target};
use parts::{Bundle, Manifest, Piece};
use terms::Class;

target!(read, seeds, text);

/// Each piece is a path, a line break and the file.
fn read(input: &[u8]) -> Option<()> {
    let named = pieces(input).filter_map(|piece| {
        let (path, data) = piece.split_at(piece.iter().position(|&byte| byte == b'\n')?);
        Some((String::from_utf8_lossy(path).into_owned(), data[1..].to_vec()))
    });
    let (manifest, files) = Bundle::open(named.collect()).ok()?;
    // One that is fetched is checked as it was written.
    _ = manifest.check();
    let Bundle { manifest, files, texts } =
        Bundle::pack(manifest, files, |id| format!("realm.example/{id}")).ok()?;
    _ = (manifest.check_credit(), manifest.next_version(), texts.role(&manifest));
    texts.entries().expect("it was read in packing").in_words();
    let published = Manifest::read(&manifest.published().bytes()).ok()?;
    for entry in published.files() {
        entry.verify(&files[&entry.path]).expect("packing lists each file as it is");
    }
    assert_eq!(Bundle::received(published, files).expect("it was packed").texts, texts);

    let Some(source) = texts.source(manifest.id()) else { return Some(()) };
    let content = fights::beside_the_built_in(source.clone()).ok()?;
    let dungeon = content.dungeons.id(content.dungeons.iter().last()?.0).to_owned();
    Piece::Boss { dungeon, pack: 0, name: manifest.name().to_owned() }.copy(Some(source));
    fights::describe_and_play(&content, &[Class::Bulwark])
}

fn seeds() -> Vec<Vec<u8>> {
    let named = |path: &str, data: &[u8]| [path.as_bytes(), data].join(&b'\n');
    let manifest = named("part.json", fixture!("docs/examples/salt-cellar/part.json"));
    let affix = Piece::Affix { aura: "core:storm-crowned".into(), on: Bearer::Boss };
    let copies = [affix, Piece::Class(Class::Bulwark)].map(|piece| {
        Vec::from_iter(
            piece.copy(None).into_iter().flatten().map(|(path, data)| named(&path, &data)),
        )
    });
    let cellar = named("content.toml", fixture!("docs/examples/salt-cellar/content.toml"));
    let own = [cellar, named("recipe.toml", fixture!("fuzz/seeds/recipe.toml"))].map(|it| vec![it]);
    let asset =
        joined([named("part.json", fixture!("fuzz/seeds/part.json")), named("art/a.png", b"a")]);
    let seed = |files: Vec<_>| joined([&manifest].into_iter().chain(&files));
    own.into_iter().chain(copies).map(seed).chain([asset]).collect()
}
