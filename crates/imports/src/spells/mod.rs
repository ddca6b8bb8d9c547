//! Spells from the owner's own 3.3.5a files, as lessons for one of the classes. docs/spells.md has the rules.

mod ability;
mod aim;
mod dbc;
mod effects;
mod spell;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ability::Draft;
use api::{Code, Refusal};
use combat::content::{ContentPack, Kind, MOST_TAUGHT};
use effects::Scale;
use parts::Entries;
use serde_json::{Value, json};
use spell::Spell;
pub use spell::SpellFiles;
use terms::{Class, Keyword};

const MOST_FOLLOWED: usize = 200;

pub struct Spells {
    /// The text of a content file.
    pub content: String,
    /// The names of those that the class is taught.
    pub taught: Vec<String>,
    /// How many more come along because they are triggered.
    pub triggered: usize,
    /// All that was left out or cut.
    pub warnings: Vec<String>,
}

fn key_of(spell: u32) -> String {
    format!("spell-{spell}")
}

/// In whole ticks, and within what content may ask for.
fn seconds(milliseconds: i64) -> f64 {
    ((milliseconds + 25) / 50).clamp(1, 72_000) as f64 / 20.0
}

fn table(mut entry: Value) -> toml::Table {
    entry.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));
    toml::Table::try_from(entry).unwrap_or_default()
}

impl SpellFiles {
    /// Each once, however they trigger one another, with the level that it is meant for.
    fn follow(&self, chosen: &[u32]) -> Result<BTreeMap<u32, (Spell, u32)>, Refusal> {
        let (mut found, mut waiting) =
            (BTreeMap::new(), VecDeque::from_iter(chosen.iter().map(|&id| (id, 0))));
        while let Some((id, level)) = waiting.pop_front() {
            match self.spell(id).filter(|_| !found.contains_key(&id)) {
                Some(_) if found.len() == MOST_FOLLOWED => {
                    let message = format!(
                        "With those that they trigger, that is over the limit of {MOST_FOLLOWED} spells."
                    );
                    return Err(Refusal::new(Code::LimitReached, message).at("ids"));
                }
                Some(spell) => {
                    let level = spell.level.max(level);
                    waiting.extend(
                        spell.effects.iter().filter_map(|it| Some((it.triggered()?, level))),
                    );
                    found.insert(id, (spell, level));
                }
                None => {}
            }
        }
        match chosen.iter().find(|id| !found.contains_key(id)) {
            Some(id) => Err(Refusal::invalid("ids", format!("Spell.dbc has no spell {id}."))),
            None => Ok(found),
        }
    }

    pub fn import(
        &self,
        ids: &[u32],
        class: Class,
        content: &ContentPack,
    ) -> Result<Spells, Refusal> {
        let mut seen = BTreeSet::new();
        let chosen = Vec::from_iter(ids.iter().copied().filter(|&id| seen.insert(id)));
        let room =
            MOST_TAUGHT.saturating_sub(content.class(class).map_or(0, |it| it.abilities.len()));
        if !(1..=room).contains(&chosen.len()) {
            let message = format!(
                "Choose from 1 to {room} spells, which is what the {} has room for.",
                class.label()
            );
            return Err(Refusal::invalid("ids", message));
        }
        let found = self.follow(&chosen)?;
        let pool = content.class(class).and_then(|it| Some(content.pools.id(*it.pools.first()?)));
        // A spell that has nothing left takes the triggers of it along, which may leave others with nothing.
        let mut usable = BTreeSet::from_iter(found.keys().copied());
        let drafts = loop {
            let draft = |(spell, level): &(Spell, u32)| {
                Draft::of(&Scale { spell, level: *level, usable: &usable }, pool)
            };
            let drafts = BTreeMap::from_iter(found.iter().map(|(&id, it)| (id, draft(it))));
            let before = usable.len();
            usable.retain(|id| drafts[id].entries.first().is_some_and(|it| it.0 == Kind::Ability));
            if usable.len() == before {
                break drafts;
            }
        };

        let (mut entries, mut warnings) = (Entries::default(), Vec::new());
        let (mut abilities, mut passives, mut taught) = (Vec::new(), Vec::new(), Vec::new());
        let others = Vec::from_iter(found.keys().copied().filter(|id| !chosen.contains(id)));
        for id in chosen.iter().chain(&others) {
            let (Draft { entries: own, notes }, name) = (&drafts[id], &found[id].0.name);
            let nothing = own.is_empty().then(|| "nothing of it is left".to_owned());
            warnings.extend(
                notes.iter().cloned().chain(nothing).map(|note| format!("{name} ({id}): {note}.")),
            );
            entries
                .0
                .extend(own.iter().cloned().map(|(kind, key, entry)| (kind, key, table(entry))));
            if chosen.contains(id) && !own.is_empty() {
                taught.push(name.clone());
                match usable.contains(id) {
                    true => abilities.push(key_of(*id)),
                    false => passives.extend(own.iter().map(|it| it.1.clone())),
                }
            }
        }
        if taught.is_empty() {
            return Err(Refusal::invalid(
                "ids",
                format!("None of them can be expressed here. {}", warnings.join(" ")),
            ));
        }
        let lesson = table(json!({"abilities": abilities, "passives": passives}));
        entries.0.insert(0, (Kind::Lesson, class.key().to_owned(), lesson));
        let triggered = others.iter().filter(|id| usable.contains(id)).count();
        Ok(Spells { content: entries.to_string(), taught, triggered, warnings })
    }
}

impl Spells {
    pub fn summary(&self, class: Class) -> String {
        let more = match self.triggered {
            0 => String::new(),
            count => format!(", with {count} more that they trigger"),
        };
        format!("For the {}: {}{more}.", class.label(), self.taught.join(", "))
    }
}
