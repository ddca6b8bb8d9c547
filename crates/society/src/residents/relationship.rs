//! How one resident stands with others. Trust is directed; a bond is the same on both sides.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, FoeId, QuestId, RealmTime};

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
    // Both run parallel to `entries.all`, so that a search reads a few cache lines, not fifty.
    keys: Vec<u32>,
    weights: Vec<u32>,
}

impl Serialize for Relationships {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl From<Entries> for Relationships {
    fn from(entries: Entries) -> Self {
        let keys = entries.all.iter().map(|entry| key(entry.other)).collect();
        let weights = entries.all.iter().map(weight).collect();
        Self { entries, keys, weights }
    }
}

fn key(character: CharacterId) -> u32 {
    match character {
        CharacterId::Resident(id) => id.0,
        CharacterId::Human(id) => !id.0,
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

    fn position(&self, other: CharacterId) -> Option<usize> {
        let wanted = key(other);
        self.keys.iter().position(|&key| key == wanted)
    }

    /// Makes room by forgetting the weakest feeling, and of those the oldest.
    pub fn put(&mut self, relationship: Relationship, note: Option<PrivateText>) {
        let index = self.position(relationship.other).or_else(|| self.weakest_if_full());
        if let Some(index) = index {
            let replaced = std::mem::replace(&mut self.entries.all[index], relationship);
            self.entries.notes.retain(|(about, _)| *about != replaced.other);
            self.keys[index] = key(relationship.other);
            self.weights[index] = weight(&relationship);
        } else {
            if self.keys.len() == self.entries.all.capacity() {
                let more = 20.min(MAX_RELATIONSHIPS - self.keys.len());
                self.entries.all.reserve_exact(more);
                self.keys.reserve_exact(more);
                self.weights.reserve_exact(more);
            }
            self.entries.all.push(relationship);
            self.keys.push(key(relationship.other));
            self.weights.push(weight(&relationship));
        }
        self.entries.notes.extend(note.map(|note| (relationship.other, note)));
    }

    /// `change` must leave `other` as it is.
    pub(crate) fn revise(&mut self, mut change: impl FnMut(&mut Relationship)) {
        for (relationship, its_weight) in self.entries.all.iter_mut().zip(&mut self.weights) {
            change(relationship);
            *its_weight = weight(relationship);
        }
    }

    pub(crate) fn set_bond(&mut self, other: CharacterId, bond: Bond) {
        if let Some(index) = self.position(other) {
            self.entries.all[index].bond = bond;
        }
    }

    fn weakest_if_full(&self) -> Option<usize> {
        if self.keys.len() < MAX_RELATIONSHIPS {
            return None;
        }
        let least = self.weights.iter().copied().min()?;
        self.weights.iter().position(|&weight| weight == least)
    }
}
