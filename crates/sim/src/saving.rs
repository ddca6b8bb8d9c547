//! Turns a simulation, or only what changed in it, into records, and records back into one.

use std::sync::Arc;

use linked::{Key, LinkedWorld};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use society::{Capabilities, Common, Event, Inconsistency, Part, Proposal, Saved, Society};
use terms::{ResidentId, WorldKind};
use world::BuiltInWorld;

use crate::{
    Content, Record, RecordKey, RecordKind, RestoreError, Simulation,
    either::{Either, Unsaved},
};

/// To be stored in one transaction. No key is both in `records` and in `removed`.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub records: Vec<Record>,
    /// A key here may never have been stored.
    pub removed: Vec<RecordKey>,
    pub events: Vec<Event>,
}

impl Changes {
    /// The ids of the written records of one kind.
    pub fn written(&self, kind: RecordKind) -> impl Iterator<Item = u64> {
        self.records.iter().filter(move |record| record.kind == kind).map(|record| record.id)
    }

    /// The residents whose bodies were written, in either world.
    pub fn moved(&self) -> impl Iterator<Item = ResidentId> {
        let bots = self.written(RecordKind::Linked).filter_map(Key::bot_of);
        self.written(RecordKind::Body).map(|id| ResidentId(id as u32)).chain(bots)
    }
}

#[derive(Serialize, Deserialize)]
struct RealmRecord {
    society: Common,
    routine_proposals: Vec<Proposal>,
    last_evidence: u64,
}

/// Reads the switches from the data of the [`RecordKind::Realm`] record.
pub fn decode_switches(data: &[u8]) -> Result<society::Switches, RestoreError> {
    Ok(RecordKind::Realm.decode::<RealmRecord>(data)?.society.switches)
}

/// The record, or just its key if there is nothing to write.
pub(crate) fn record(
    kind: RecordKind,
    id: impl Into<u64>,
    value: Option<&impl Serialize>,
) -> Result<Record, RecordKey> {
    let id = id.into();
    value.map(|value| Record { kind, id, data: kind.encode(value) }).ok_or(RecordKey { kind, id })
}

impl Simulation {
    /// What changed since the last call. The first call after founding returns everything.
    pub fn take_changes(&mut self) -> Changes {
        let (parts, bodies) = (self.society.take_dirty(), self.world.take_dirty());
        let mut changes =
            Changes { events: self.society.drain_events().collect(), ..Changes::default() };
        for encoded in self.encode(parts, bodies) {
            match encoded {
                Ok(record) => changes.records.push(record),
                Err(key) => changes.removed.push(key),
            }
        }
        changes
    }

    /// The whole state, each record encoded as it is asked for.
    pub fn all_records(&self) -> impl Iterator<Item = Record> {
        self.encode(self.society.all_parts(), self.world.everything()).flatten()
    }

    /// The SHA-256 of the whole state, in hex.
    pub fn digest(&self) -> String {
        let mut hasher = Sha256::new();
        for Record { kind, id, data } in self.all_records() {
            hasher.update(kind.key());
            hasher.update(id.to_le_bytes());
            hasher.update((data.len() as u64).to_le_bytes());
            hasher.update(data);
        }
        hex::encode(hasher.finalize())
    }

    fn encode(
        &self,
        parts: Vec<Part>,
        bodies: Vec<Unsaved>,
    ) -> impl Iterator<Item = Result<Record, RecordKey>> {
        use RecordKind as Kind;
        let society = &self.society;
        let realm = RealmRecord {
            society: society.common().clone(),
            routine_proposals: society.routine_proposals().cloned().collect(),
            last_evidence: self.world.last_evidence(),
        };
        let parts = parts.into_iter().map(|part| match part {
            Part::Resident(id) => record(Kind::Resident, id.0, society.resident(id)),
            Part::Memories(id) => record(Kind::Memories, id.0, society.memories(id)),
            Part::Relationships(id) => record(Kind::Relationships, id.0, society.relationships(id)),
            Part::Recipe(id) => record(Kind::Recipe, id.0, society.recipe(id)),
            Part::Party(id) => record(Kind::Party, id.0, society.party(id)),
            Part::Guild(id) => record(Kind::Guild, id.0, society.guild(id)),
            Part::Proposal(id) => record(Kind::Proposal, id.0, society.proposal(id)),
            Part::LedgerPage(number) => record(Kind::Ledger, number, society.ledger_page(number)),
            Part::Firsts => record(Kind::Firsts, 0u64, Some(society.firsts())),
            Part::Direction(id) => record(Kind::Direction, id.0, society.direction(id)),
            Part::Home(id) => record(Kind::Home, id.0, society.home(id)),
            Part::Population => record(Kind::Population, 0u64, Some(society.population())),
            Part::Hardcore => record(Kind::Hardcore, 0u64, Some(society.hardcore())),
        });
        let bodies = bodies.into_iter().filter_map(|part| self.world.encode(part));
        [record(Kind::Realm, 0u64, Some(&realm))].into_iter().chain(parts).chain(bodies)
    }

    /// Takes the latest record for every key, in any order.
    pub fn restore(
        content: Arc<Content>,
        records: impl IntoIterator<Item = Record>,
    ) -> Result<Self, RestoreError> {
        let (mut saved, mut bodies, mut realm) = (Saved::default(), Vec::new(), None);
        let mut entries = Vec::new();
        for Record { kind, id, data } in records {
            let owner = ResidentId(id as u32);
            match kind {
                RecordKind::Realm => realm = Some(kind.decode::<RealmRecord>(&data)?),
                RecordKind::Firsts => saved.firsts = kind.decode(&data)?,
                RecordKind::Recipe => saved.recipes.push(kind.decode(&data)?),
                RecordKind::Resident => saved.residents.push(kind.decode(&data)?),
                RecordKind::Body => bodies.push(kind.decode(&data)?),
                RecordKind::Memories => saved.memories.push((owner, kind.decode(&data)?)),
                RecordKind::Relationships => saved.relationships.push((owner, kind.decode(&data)?)),
                RecordKind::Party => saved.parties.push(kind.decode(&data)?),
                RecordKind::Guild => saved.guilds.push(kind.decode(&data)?),
                RecordKind::Proposal => saved.proposals.push(kind.decode(&data)?),
                RecordKind::Ledger => saved.ledger.push((id, kind.decode(&data)?)),
                RecordKind::Direction => saved.directions.push(kind.decode(&data)?),
                RecordKind::Home => saved.homes.push(kind.decode(&data)?),
                RecordKind::Population => saved.population = kind.decode(&data)?,
                RecordKind::Hardcore => saved.hardcore = kind.decode(&data)?,
                RecordKind::Linked => entries.push(kind.decode(&data)?),
            }
        }
        let realm = realm.ok_or_else(|| Inconsistency("the realm record".to_owned()))?;
        saved.common = realm.society;
        saved.proposals.extend(realm.routine_proposals);
        let mut society = Society::restore(Arc::clone(&content.setting), Capabilities::ALL, saved)?;
        let atlas = Arc::clone(&content.atlas);
        let mut world = match content.world {
            WorldKind::BuiltIn => Either::BuiltIn(BuiltInWorld::restore(
                atlas,
                &society,
                realm.last_evidence,
                bodies,
            )?),
            WorldKind::AzerothCore => {
                Either::Linked(Box::new(LinkedWorld::restore(atlas, &society, entries)?))
            }
        };
        society.set_capabilities(world.seam().capabilities());
        Ok(Self::new(content, society, world))
    }
}
