//! Puts classes, abilities and bosses into words. No ability has a description of its own, so the
//! codex cannot disagree with the rules' numbers.

mod abilities;
mod auras;
mod classes;
mod dungeons;
mod effects;
mod snippets;
mod words;

use api::{
    CodexEntry, PracticeQuery, Refusal,
    views::{CodexContents, CodexPage, PracticePage},
};
pub use auras::modifiers;
pub use classes::{abilities_of, stats};
use combat::content::ContentPack;
pub use dungeons::plan;
pub use snippets::{ability_in_words, aura_in_words, enemy_aura_in_words};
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

pub fn practice(content: &ContentPack, query: &PracticeQuery) -> Result<PracticePage, Refusal> {
    let CodexContents { pack, dungeons, .. } = contents(content);
    let wanted = query.dungeon.as_ref().map(|id| content.dungeons.find(id));
    let chosen = dungeons
        .iter()
        .position(|card| wanted.is_none_or(|wanted| content.dungeons.find(&card.id) == wanted))
        .ok_or_else(|| Refusal::not_found("dungeon"))?;
    if query.boss.is_some_and(|boss| usize::from(boss) > dungeons[chosen].bosses.len()) {
        return Err(Refusal::not_found("boss"));
    }
    let class = classes::page(content, query.class, dungeons[chosen].level)
        .ok_or_else(|| Refusal::not_found("class"))?;
    Ok(PracticePage { pack, dungeons, chosen, class })
}
