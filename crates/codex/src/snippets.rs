//! One ability or aura in a paragraph, for wherever it is offered.

use api::views::CodexNote;
use combat::content::{AbilityId, AuraId, ContentPack};

use crate::effects::{Named, Teller, Voice};

fn joined(opening: String, notes: impl IntoIterator<Item = CodexNote>) -> String {
    notes.into_iter().fold(opening, |text, note| format!("{text} {}: {}", note.name, note.text))
}

pub fn ability_in_words(content: &ContentPack, id: AbilityId, power: i32) -> String {
    let entry = Teller::of_player(content, power).entry(&content.abilities[id], None);
    joined(format!("{}. {}", entry.facts.join(" · "), entry.text), entry.notes)
}

pub fn aura_in_words(content: &ContentPack, id: AuraId, power: i32) -> String {
    told_by(Teller::of_player(content, power), id)
}

/// The same, for one that an enemy bears.
pub fn enemy_aura_in_words(content: &ContentPack, id: AuraId, power: i32) -> String {
    let voice = Voice::Enemy { dungeon_health: None, dungeon_power: power };
    told_by(Teller { voice, ..Teller::of_player(content, power) }, id)
}

fn told_by(teller: Teller<'_>, id: AuraId) -> String {
    let mut notes = teller.notes(vec![Named::Aura(id)]).into_iter();
    joined(notes.next().map(|note| note.text).unwrap_or_default(), notes)
}
