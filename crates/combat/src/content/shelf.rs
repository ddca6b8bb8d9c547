//! Entries of one kind, found by index at play and by id everywhere else.

use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::CORE;

macro_rules! indices {
    ($($(#[$meta:meta])* $name:ident)+) => {$(
        $(#[$meta])*
        /// It means something only within its own pack.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        pub struct $name(pub u16);

        impl From<u16> for $name {
            fn from(index: u16) -> Self {
                Self(index)
            }
        }

        impl From<$name> for u16 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                index(deserializer).map(Self)
            }
        }
    )+};
}

indices! {
    PoolId AuraId AbilityId CreatureId ClassId DungeonId
    /// A label that cooldowns, auras or totems share.
    GroupId
}

/// Starts the text that the loader puts in place of an id. It lets no file's own text start so.
pub(super) const INDEX_MARK: char = '\0';

/// In a file, the loader has already put each index in place of its id, as marked text.
fn index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    if !deserializer.is_human_readable() {
        return u16::deserialize(deserializer);
    }
    let text = String::deserialize(deserializer).ok();
    let index = text.and_then(|text| text.strip_prefix(INDEX_MARK)?.parse().ok());
    index.ok_or_else(|| D::Error::custom("expected an id, in quotes and under its key"))
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shelf<Id, Entry> {
    ids: Vec<String>,
    entries: Vec<Entry>,
    index: PhantomData<Id>,
}

impl<Id, Entry> Default for Shelf<Id, Entry> {
    fn default() -> Self {
        Self { ids: Vec::new(), entries: Vec::new(), index: PhantomData }
    }
}

impl<Id: From<u16> + Into<u16>, Entry> Shelf<Id, Entry> {
    pub fn push(&mut self, id: String, entry: Entry) {
        self.ids.push(id);
        self.entries.push(entry);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Entry)> {
        self.entries.iter().enumerate().map(|(index, entry)| (Id::from(index as u16), entry))
    }

    pub fn get(&self, index: Id) -> Option<&Entry> {
        self.entries.get(usize::from(index.into()))
    }

    /// Its namespaced id.
    pub fn id(&self, index: Id) -> &str {
        &self.ids[usize::from(index.into())]
    }

    /// By id, in any letter case. Without a namespace it means the built-in one.
    pub fn find(&self, id: &str) -> Option<Id> {
        let full = if id.contains(':') { id.to_owned() } else { format!("{CORE}:{id}") };
        self.ids
            .iter()
            .position(|known| known.eq_ignore_ascii_case(&full))
            .map(|index| Id::from(index as u16))
    }
}

impl<Id: Into<u16>, Entry> Index<Id> for Shelf<Id, Entry> {
    type Output = Entry;

    fn index(&self, index: Id) -> &Entry {
        &self.entries[usize::from(index.into())]
    }
}

impl<Id: Into<u16>, Entry> IndexMut<Id> for Shelf<Id, Entry> {
    fn index_mut(&mut self, index: Id) -> &mut Entry {
        &mut self.entries[usize::from(index.into())]
    }
}
