//! Reads content files into a pack, and says where a bad one is wrong.
//!
//! A first pass numbers every entry, so that any file may refer to any other. A second puts those
//! numbers in place of the ids, and a third checks what no single value shows.

mod checks;
mod lessons;
mod references;

use std::sync::Arc;

use lessons::Lesson;
pub use lessons::MOST_TAUGHT;
use references::Names;
pub use references::{Kind, referent};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use terms::{ContentError, Keyword};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{CORE, ContentPack, Shelf, Shelves};

const MOST_BYTES: usize = 1 << 20;

/// One file.
#[derive(Clone, Debug)]
pub struct Source {
    pub namespace: String,
    /// As errors should call it.
    pub name: String,
    pub text: String,
}

/// A cause, and the byte of the file at which it lies.
type Fault = (usize, String);

impl Source {
    /// From a file as it was saved.
    pub fn read(namespace: &str, name: &str, saved: &[u8]) -> Result<Self, ContentError> {
        if saved.len() > MOST_BYTES {
            return Err(ContentError::new(name, "a content file may be at most 1 MB"));
        }
        let stray = |offset| {
            ContentError::new(name, "it is not UTF-8 text; save it as UTF-8")
                .at(&String::from_utf8_lossy(saved), Some(offset))
        };
        let text = str::from_utf8(saved).map_err(|error| stray(error.valid_up_to()))?;
        // UTF-16 without a byte-order mark is valid UTF-8, with a zero beside each letter.
        if let Some(offset) = text.find('\0') {
            return Err(stray(offset));
        }
        Ok(Self {
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            text: terms::plain_text(text),
        })
    }

    fn blame(&self, (offset, cause): Fault) -> ContentError {
        ContentError::new(&self.name, cause).at(&self.text, Some(offset))
    }

    fn entries(&self) -> Result<Vec<Entry<'_>>, Fault> {
        let tables =
            DeTable::parse(&self.text).map_err(|error| self.fault_of(&error, 0))?.into_inner();
        let mut entries = Vec::new();
        for (heading, table) in tables {
            let (Some(kind), DeValue::Table(table)) =
                (Kind::from_key(heading.get_ref()), table.into_inner())
            else {
                let kinds: Vec<_> =
                    Kind::ALL.iter().map(|kind| format!("[{}.ID]", kind.key())).collect();
                return Err((
                    heading.span().start,
                    format!("`{heading}` has no place here; expected {}", kinds.join(", ")),
                ));
            };
            for (key, value) in table {
                let offset = key.span().start;
                let replaced = key.get_ref().split_once(':');
                let replaced = replaced.filter(|(named, _)| named.eq_ignore_ascii_case(CORE));
                let (namespace, own) = replaced.unwrap_or((&self.namespace, key.get_ref()));
                let id = references::id_in(namespace, own).map_err(|cause| (offset, cause))?;
                entries.push(Entry { kind, id, offset, value, replaces: replaced.is_some() });
            }
        }
        entries.sort_by_key(|entry| entry.offset);
        Ok(entries)
    }

    fn fault_of(&self, error: &toml::de::Error, otherwise: usize) -> Fault {
        let offset = error.span().map_or(otherwise, |span| span.start);
        let start =
            self.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let splits_digits = |bytes: &[u8]| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']);
        let around = self.text.as_bytes().get(offset.saturating_sub(2)..).unwrap_or_default();
        let hint = if line.contains(['\u{a0}', '“', '”', '‘', '’']) {
            "; the line has a no-break space or a curly quote, so type it again"
        } else if around.windows(3).take(2).any(splits_digits) {
            "; write a number with a decimal point and no commas"
        } else {
            ""
        };
        (offset, format!("{}{hint}", in_plain_words(error.message())))
    }
}

/// The parser names Rust's types, which mean nothing to whoever writes content.
fn in_plain_words(message: &str) -> String {
    let terms = [
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u16", "expected a whole number from 0 to 65535"),
        ("expected i16", "expected a whole number from -32768 to 32767"),
        ("expected i32", "expected a whole number"),
        ("invalid type: unit variant, expected struct variant", "write this as `{ NAME = { … } }`"),
        ("invalid type: unit variant, expected newtype variant", "write this as `{ NAME = … }`"),
        ("unknown variant", "unknown choice"),
    ];
    terms.into_iter().fold(message.to_owned(), |words, (theirs, ours)| words.replace(theirs, ours))
}

struct Entry<'a> {
    kind: Kind,
    id: String,
    offset: usize,
    value: Spanned<DeValue<'a>>,
    replaces: bool,
}

impl Entry<'_> {
    fn shelve<Id: From<u16> + Into<u16>, T: DeserializeOwned>(
        self,
        shelf: &mut Shelf<Id, T>,
        index: u16,
    ) -> Result<(), toml::de::Error> {
        let entry = T::deserialize(self.value.into_deserializer())?;
        match self.replaces {
            true => shelf[Id::from(index)] = entry,
            false => shelf.push(self.id, entry),
        }
        Ok(())
    }
}

pub fn built_in_sources() -> Vec<Source> {
    macro_rules! files {
        ($($name:literal)+) => {
            [$(($name, include_str!(concat!("../../../../../content/combat/", $name)))),+]
        };
    }
    let files = files! {
        "common.toml"
        "classes/bulwark.toml" "classes/barrowguard.toml"
        "classes/lanternkeeper.toml" "classes/mossmender.toml" "classes/brinespeaker.toml"
        "classes/gloamknife.toml" "classes/rimeweaver.toml" "classes/wayhunter.toml"
        "dungeons/drowned-bell.toml" "dungeons/hollow-orchard.toml" "dungeons/last-kiln.toml"
        "talents.toml" "storm.toml"
    };
    let source = |(name, text): (&str, &str)| Source {
        namespace: CORE.to_owned(),
        name: name.to_owned(),
        text: terms::plain_text(text),
    };
    files.map(source).into()
}

impl ContentPack {
    pub fn built_in() -> Result<Arc<Self>, ContentError> {
        Self::load(&built_in_sources())
    }

    /// The same sources in the same order always give the same hash.
    pub fn load(sources: &[Source]) -> Result<Arc<Self>, ContentError> {
        let (mut names, mut entries) = (Names::default(), Vec::new());
        for source in sources {
            for entry in source.entries().map_err(|fault| source.blame(fault))? {
                let index = match entry.replaces {
                    true => names.replace(entry.kind, &entry.id),
                    false => names.declare(entry.kind, &entry.id),
                };
                let index = index.map_err(|cause| source.blame((entry.offset, cause)))?;
                entries.push((source, index, entry));
            }
        }
        // A lesson adds to its class as that is in the end.
        entries.sort_by_key(|(.., entry)| entry.kind == Kind::Lesson);
        let (mut shelves, mut places) = (Shelves::default(), Vec::new());
        for (source, mut index, mut entry) in entries {
            names
                .resolve(&source.namespace, None, &mut entry.value)
                .map_err(|fault| source.blame(fault))?;
            let (offset, kind, id) = (entry.offset, entry.kind, entry.id.clone());
            let alters_another = entry.replaces || kind == Kind::Lesson;
            let misread = |error| source.blame(source.fault_of(&error, offset));
            let shelved = match kind {
                Kind::Pool => entry.shelve(&mut shelves.pools, index),
                Kind::Aura => entry.shelve(&mut shelves.auras, index),
                Kind::Ability => entry.shelve(&mut shelves.abilities, index),
                Kind::Creature => entry.shelve(&mut shelves.creatures, index),
                Kind::Class => entry.shelve(&mut shelves.classes, index),
                Kind::Dungeon => entry.shelve(&mut shelves.dungeons, index),
                Kind::Lesson => {
                    let lesson =
                        Lesson::deserialize(entry.value.into_deserializer()).map_err(misread)?;
                    let taught = lesson.teach(&mut shelves, &id);
                    index = taught.map_err(|cause| source.blame((offset, cause)))?.0;
                    Ok(())
                }
            };
            shelved.map_err(misread)?;
            // What it has altered is checked at its place first, so that it takes the blame.
            let at = if alters_another { 0 } else { places.len() };
            places.insert(at, (source, offset, kind, index, id));
        }
        let content = Self::of(shelves);
        for (source, offset, kind, index, id) in places {
            checks::check(&content, kind, index)
                .map_err(|cause| source.blame((offset, format!("{id}: {cause}"))))?;
        }
        Ok(content)
    }
}
