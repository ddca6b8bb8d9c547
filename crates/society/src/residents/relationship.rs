//! How one resident stands with others. Trust is directed; a bond is the same on both sides.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, FoeId, Merit, QuestId, RealmTime};

use super::acquaintance_index::Index;
use crate::{PrivateText, QuarrelCause};

pub const MAX_RELATIONSHIPS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relationship {
    pub other: CharacterId,
    /// From -100 to 100.
    pub trust: i8,
    pub bond: Bond,
    /// The note on the last change: when, by how much and why.
    pub changed_at: RealmTime,
    pub delta: i16,
    pub cause: TrustCause,
}

/// Stored by position: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    Rival,
    Acquaintance,
    Friend,
    CloseFriend,
    SwornFriend,
}

/// From the point of view of whoever trusts. Stored by position: add variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TrustCause {
    /// Staff only, like the note that may come with it.
    Operator,
    JoinedParty,
    Conversation,
    SharedQuest(QuestId),
    SharedFight(FoeId),
    RescuedBy(FoeId),
    AbandonedBy(FoeId),
    Quarrel(QuarrelCause),
    Amends,
    Faded,
    Boss(Merit),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Entries {
    all: Vec<Relationship>,
    notes: Vec<(CharacterId, PrivateText)>,
}

/// One resident's relationships.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Entries")]
pub struct Relationships {
    entries: Entries,
    index: Index,
}

impl Serialize for Relationships {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl From<Entries> for Relationships {
    fn from(entries: Entries) -> Self {
        let mut relationships = Self { entries, index: Index::default() };
        relationships.entries.all.truncate(MAX_RELATIONSHIPS);
        relationships.revise(|_| {});
        relationships
    }
}

fn mark(character: CharacterId) -> u16 {
    match character {
        CharacterId::Resident(id) => id.0 as u16,
        CharacterId::Human(id) => !id.0 as u16,
    }
}

/// Strength of feeling, then recency in minutes.
fn weight(relationship: &Relationship) -> u32 {
    let minutes = (relationship.changed_at.0 / RealmTime::MINUTE).min((1 << 25) - 1);
    u32::from(relationship.trust.unsigned_abs()) << 25 | minutes as u32
}

impl Relationships {
    /// In no meaningful order.
    pub fn all(&self) -> &[Relationship] {
        &self.entries.all
    }

    pub fn get(&self, other: CharacterId) -> Option<&Relationship> {
        self.position(other).map(|index| &self.entries.all[index])
    }

    /// Strangers are trusted 0.
    pub fn trust(&self, other: CharacterId) -> i8 {
        self.get(other).map_or(0, |relationship| relationship.trust)
    }

    /// What an operator wrote, while theirs is still the last change.
    pub fn note(&self, other: CharacterId) -> Option<&PrivateText> {
        self.entries.notes.iter().find(|(about, _)| *about == other).map(|(_, note)| note)
    }

    pub(crate) fn prefetch_search(&self) {
        self.index.prefetch();
        std::hint::black_box(self.entries.all.len());
    }

    /// The entry that a stranger would take the place of.
    pub(crate) fn prefetch_eviction(&self) {
        std::hint::black_box(self.weakest_if_full().map(|at| self.entries.all[at].trust));
    }

    fn position(&self, other: CharacterId) -> Option<usize> {
        self.index.find(mark(other), |at| self.entries.all[at].other == other)
    }

    /// Makes room by forgetting the weakest feeling, and of those the oldest.
    pub fn put(&mut self, relationship: Relationship, note: Option<PrivateText>) {
        let place = self.position(relationship.other).or_else(|| self.weakest_if_full());
        let Entries { all, notes } = &mut self.entries;
        self.index.set(place.unwrap_or(all.len()), mark(relationship.other), weight(&relationship));
        if let Some(at) = place {
            let replaced = std::mem::replace(&mut all[at], relationship);
            notes.retain(|(about, _)| *about != replaced.other);
        } else {
            if all.len() == all.capacity() {
                all.reserve_exact(20.min(MAX_RELATIONSHIPS - all.len()));
            }
            all.push(relationship);
        }
        notes.extend(note.map(|note| (relationship.other, note)));
    }

    /// Returns whether any of them was known.
    pub(crate) fn forget(&mut self, others: &[CharacterId]) -> bool {
        let is_known = others.iter().any(|other| self.position(*other).is_some());
        if is_known {
            let mut entries = std::mem::take(&mut self.entries);
            entries.all.retain(|known| !others.contains(&known.other));
            entries.notes.retain(|(about, _)| !others.contains(about));
            *self = entries.into();
        }
        is_known
    }

    /// `change` must leave `other` as it is.
    pub(crate) fn revise(&mut self, mut change: impl FnMut(&mut Relationship)) {
        for (at, relationship) in self.entries.all.iter_mut().enumerate() {
            change(relationship);
            self.index.set(at, mark(relationship.other), weight(relationship));
        }
    }

    pub(crate) fn set_bond(&mut self, other: CharacterId, bond: Bond) {
        if let Some(index) = self.position(other) {
            self.entries.all[index].bond = bond;
        }
    }

    fn weakest_if_full(&self) -> Option<usize> {
        (self.entries.all.len() == MAX_RELATIONSHIPS).then(|| self.index.weakest())?
    }
}
