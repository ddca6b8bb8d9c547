//! Puts classes, abilities and bosses into words. No ability has a description of its own, so the
//! codex cannot disagree with the rules' numbers.

mod abilities;
mod auras;
mod classes;
mod dungeons;
mod effects;
mod words;

use api::{
    CodexEntry, Refusal,
    views::{CodexContents, CodexPage},
};
use combat::content::ContentPack;
use terms::{Class, Keyword};

pub fn page(content: &ContentPack, entry: &CodexEntry) -> Result<CodexPage, Refusal> {
    match entry {
        CodexEntry::Contents => Ok(CodexPage::Contents(contents(content))),
        &CodexEntry::Class { class, level } => classes::page(content, class, level)
            .map(CodexPage::Class)
            .ok_or_else(|| Refusal::not_found("class")),
        CodexEntry::Dungeon { id, difficulty } => {
            let id = content.dungeons.find(id).ok_or_else(|| Refusal::not_found("dungeon"))?;
            Ok(CodexPage::Dungeon(dungeons::page(content, id, *difficulty)))
        }
    }
}

pub fn contents(content: &ContentPack) -> CodexContents {
    let mut dungeons: Vec<_> =
        content.dungeons.iter().map(|(id, _)| dungeons::card(content, id)).collect();
    dungeons.sort_by_key(|dungeon| dungeon.level);
    CodexContents {
        pack: content.hash().to_owned(),
        classes: Class::ALL.iter().filter_map(|&class| classes::card(content, class)).collect(),
        dungeons,
    }
}
