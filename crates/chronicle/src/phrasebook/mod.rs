//! The wordings in `content/chronicle`, checked so that every record can be told.

mod pattern;
mod sections;

use std::{collections::BTreeMap, slice, sync::LazyLock};

use serde::Deserialize;
use world::content::{ContentError, parse};

pub use pattern::{Pattern, Piece};
use sections::Facts;
pub use sections::{Section, Slot};

macro_rules! files {
    ($($name:literal),+) => {
        &[$((concat!("chronicle/", $name), include_str!(concat!("../../../../content/chronicle/", $name)))),+]
    };
}

const BUILT_IN: &[(&str, &str)] = files![
    "answers.toml",
    "company.toml",
    "deeds.toml",
    "dungeons.toml",
    "lives.toml",
    "memories.toml",
    "moods.toml",
    "quarrels.toml",
    "staff.toml",
    "topics.toml"
];

static PHRASEBOOK: LazyLock<BTreeMap<Section, Wordings>> =
    LazyLock::new(|| load(BUILT_IN).expect("the phrasebook is compiled in, and a test loads it"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wordings {
    /// How much of a story it is, from 0 to 100.
    #[serde(default)]
    pub weight: u8,
    pub say: Vec<Pattern>,
    /// Exchanges, in which two people take turns.
    #[serde(default)]
    pub talk: Vec<Vec<Pattern>>,
}

impl Section {
    pub fn wordings(self) -> &'static Wordings {
        &PHRASEBOOK[&self]
    }
}

fn load(files: &[(&str, &str)]) -> Result<BTreeMap<Section, Wordings>, ContentError> {
    let mut book = BTreeMap::new();
    for &(file, text) in files {
        for (section, wordings) in parse::<BTreeMap<Section, Wordings>>(file, text)? {
            let fault =
                |cause| ContentError::new(file, format!("[{}] {cause}", as_written(section)));
            check(&section.facts(), &wordings).map_err(fault)?;
            if book.insert(section, wordings).is_some() {
                return Err(fault("is also in another file".into()));
            }
        }
    }
    match Section::ALL.iter().find(|section| !book.contains_key(section)) {
        Some(gap) => {
            Err(ContentError::new("chronicle", format!("[{}] is missing", as_written(gap))))
        }
        None => Ok(book),
    }
}

fn check(facts: &Facts, wordings: &Wordings) -> Result<(), String> {
    let Wordings { weight, say, talk } = wordings;
    let is_known = |slot: &Slot| facts.always.contains(slot) || facts.sometimes.contains(slot);
    let mut slots = say.iter().chain(talk.iter().flatten()).flat_map(Pattern::slots);
    if let Some(slot) = slots.find(|slot| !is_known(slot)) {
        return Err(format!("cannot use {{{}}}", as_written(slot)));
    }
    if *weight > 100 {
        return Err("has a weight over 100".into());
    }

    let always_fits = |lines: &[Pattern]| {
        lines.iter().flat_map(Pattern::slots).all(|slot| facts.always.contains(&slot))
    };
    if !say.iter().map(slice::from_ref).any(always_fits) {
        return Err("needs something to `say` that uses no optional placeholder".into());
    }
    match &facts.talk {
        None if talk.is_empty() => Ok(()),
        None => Err("cannot have `talk`".into()),
        Some(lines) if talk.iter().any(|exchange| !lines.contains(&exchange.len())) => {
            Err(format!("needs {} to {} lines in each exchange", lines.start(), lines.end()))
        }
        Some(_) if talk.iter().any(|exchange| always_fits(exchange)) => Ok(()),
        Some(_) => Err("needs some `talk` that uses no optional placeholder".into()),
    }
}

/// A section's or placeholder's name as the files spell it.
fn as_written(variant: impl std::fmt::Debug) -> String {
    let name = format!("{variant:?}");
    let words = name.chars().enumerate().flat_map(|(index, letter)| {
        let gap = (index > 0 && letter.is_uppercase()).then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    });
    words.collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn every_pattern() -> impl Iterator<Item = &'static Pattern> {
        PHRASEBOOK
            .values()
            .flat_map(|section| section.say.iter().chain(section.talk.iter().flatten()))
    }

    #[test]
    fn a_faulty_file_is_refused_with_its_cause() {
        for (text, expected) in [
            ("[arrived]\nsay = ['{nmae} came.']", "line 2: there is no placeholder called {nmae}"),
            ("[arrived]\nsay = ['{a came.']", "a brace is never closed"),
            ("[arrived]\nsay = ['a} came.']", "a brace is never opened"),
            ("[quest_alone]\nsay = ['{a} met {b}.']", "[quest_alone] cannot use {b}"),
            ("[crossed]\nsay = ['{who} took {ferry}.']", "no optional placeholder"),
            ("[arrived]\nweight = 101\nsay = ['{a} came.']", "weight over 100"),
            ("[introductions]\nsay = ['They met.']\ntalk = [['Hello.']]", "2 to 4 lines"),
            ("[arived]\nsay = []", "unknown variant `arived`"),
            ("[arrived]\nsay = ['{a} came.']", "[returned] is missing"),
        ] {
            let error = load(&[("mine.toml", text)]).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn no_pattern_assumes_a_gender() {
        let gendered = ["he", "she", "him", "her", "his", "hers", "himself", "herself"];
        for piece in every_pattern().flat_map(|pattern| &pattern.pieces) {
            let Piece::Text(text) = piece else { continue };
            let mut words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
            assert!(!words.any(|word| gendered.contains(&word.as_str())), "{text}");
        }
    }

    #[test]
    fn no_two_sentences_of_the_feed_share_an_id() {
        let told = PHRASEBOOK.values().filter(|section| section.weight > 0);
        let ids: Vec<_> = told.flat_map(|section| &section.say).map(|pattern| pattern.id).collect();
        assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len());
    }
}
