//! A content file that stands alone, in the codex and in a fight.

#![no_main]

use combat::content::{CORE, ContentPack, Source, built_in_sources};
use emberwake_fuzz::{fights, fixture, target};
use terms::{Class, Keyword};

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    let source = Source::read(CORE, "content.toml", input).ok()?;
    fights::describe_and_play(&ContentPack::load(&[source]).ok()?, Class::ALL)
}

/// Each class in a small yard, and one in each built-in dungeon.
fn seeds() -> Vec<Vec<u8>> {
    let sources = built_in_sources();
    let under = |folder| {
        sources.iter().filter(move |it| it.name.starts_with(folder)).map(|it| it.text.as_bytes())
    };
    let yard = fixture!("fuzz/seeds/yard.toml");
    let dungeons = under("dungeons/").zip(under("classes/"));
    let pairs = under("classes/").map(|class| (yard, class)).chain(dungeons);
    let common = fixture!("content/combat/common.toml");
    pairs.map(|(dungeon, class)| [common, class, dungeon].join(&b'\n')).collect()
}
