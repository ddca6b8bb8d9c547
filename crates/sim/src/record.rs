//! The bytes that a realm is saved as.
//!
//! A record is a format byte and then JSON, which can gain fields, or postcard for the long lists.
//! A change that an older record could not be read under needs a new format number.

use std::fmt;

use linked::Entry as Linked;
use serde::{Serialize, de::DeserializeOwned};
use society::{
    Direction, Guild, Hardcore, Home, Inconsistency, Memories, Party, Population, Proposal, Recipe,
    Relationships, Resident,
};
use world::Body;

pub const FORMAT: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RecordKind {
    /// The clock, counters and switches. Its id is 0, and it is in every set of changes.
    Realm,
    /// Its id is 0.
    Firsts,
    Recipe,
    Resident,
    /// This and the next two have the resident's id.
    Body,
    Memories,
    Relationships,
    Party,
    Guild,
    Proposal,
    /// A page of what may count only once.
    Ledger,
    Direction,
    Home,
    /// This and the next have the id 0. A realm that has neither goes by the defaults.
    Population,
    Hardcore,
    /// Anything of a world on a game server. Its id is a [`linked::Key`].
    Linked,
}

impl RecordKind {
    pub const ALL: [Self; 16] = [
        Self::Realm,
        Self::Firsts,
        Self::Recipe,
        Self::Resident,
        Self::Body,
        Self::Memories,
        Self::Relationships,
        Self::Party,
        Self::Guild,
        Self::Proposal,
        Self::Ledger,
        Self::Direction,
        Self::Home,
        Self::Population,
        Self::Hardcore,
        Self::Linked,
    ];

    /// The stored name.
    pub fn key(self) -> &'static str {
        match self {
            Self::Realm => "realm",
            Self::Firsts => "firsts",
            Self::Recipe => "recipe",
            Self::Resident => "resident",
            Self::Body => "body",
            Self::Memories => "memories",
            Self::Relationships => "relationships",
            Self::Party => "party",
            Self::Guild => "guild",
            Self::Proposal => "proposal",
            Self::Ledger => "ledger",
            Self::Direction => "direction",
            Self::Home => "home",
            Self::Population => "population",
            Self::Hardcore => "hardcore",
            Self::Linked => "linked",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.key() == key)
    }

    fn is_list(self) -> bool {
        matches!(self, Self::Memories | Self::Relationships | Self::Ledger)
    }

    pub(crate) fn encode(self, value: &impl Serialize) -> Vec<u8> {
        let mut data = vec![FORMAT];
        if self.is_list() {
            postcard::to_extend(value, data).expect("lists have a known length")
        } else {
            serde_json::to_writer(&mut data, value).expect("records hold no maps and no floats");
            data
        }
    }

    pub(crate) fn decode<T: DeserializeOwned>(self, data: &[u8]) -> Result<T, RestoreError> {
        let decoded = match data {
            [] => Err("it is empty".to_owned()),
            [FORMAT, rest @ ..] if self.is_list() => {
                postcard::from_bytes(rest).map_err(|error| error.to_string())
            }
            [FORMAT, rest @ ..] => serde_json::from_slice(rest).map_err(|error| error.to_string()),
            &[found, ..] => return Err(RestoreError::UnknownFormat { kind: self, found }),
        };
        decoded.map_err(|cause| RestoreError::Damaged { kind: self, cause })
    }
}

impl fmt::Display for RecordKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.key())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordKey {
    pub kind: RecordKind,
    pub id: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub kind: RecordKind,
    pub id: u64,
    pub data: Vec<u8>,
}

impl Record {
    pub fn key(&self) -> RecordKey {
        RecordKey { kind: self.kind, id: self.id }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error(
        "A saved {kind} record has format {found}, and this version of Emberwake reads format \
         {FORMAT}. Use the version that saved it, or a later one."
    )]
    UnknownFormat { kind: RecordKind, found: u8 },
    #[error("A saved {kind} record is damaged ({cause}). Restore a backup.")]
    Damaged { kind: RecordKind, cause: String },
    #[error("The saved realm is incomplete: {0}. Restore a backup.")]
    Incomplete(#[from] Inconsistency),
}

macro_rules! decoders {
    ($($name:ident: $kind:ident,)+) => {$(
        #[doc = concat!("Reads the data of one [`RecordKind::", stringify!($kind), "`] record.")]
        pub fn $name(data: &[u8]) -> Result<$kind, RestoreError> {
            RecordKind::$kind.decode(data)
        }
    )+};
}

decoders! {
    decode_resident: Resident,
    decode_body: Body,
    decode_memories: Memories,
    decode_relationships: Relationships,
    decode_recipe: Recipe,
    decode_party: Party,
    decode_guild: Guild,
    decode_proposal: Proposal,
    decode_direction: Direction,
    decode_home: Home,
    decode_population: Population,
    decode_hardcore: Hardcore,
    decode_linked: Linked,
}
