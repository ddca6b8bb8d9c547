//! The public tables' copy in memory.
//!
//! It is built only from the bytes that those tables hold: loaded from them, then given each
//! commit's encoded changes. So it can know nothing that they do not, but for the realm's health:
//! that is posted here in its public form, since it must still be told when the store has failed.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    time::Duration,
};

use api::{CheckKind, FeedQuery, Health, Revision, views::Status};
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use serde::de::DeserializeOwned;
use terms::{DirectionId, GuildId, PartyId, RecipeId, ResidentId};
use tokio::sync::watch;

use super::{
    FeedSource, PublicTables,
    rows::{self, GuildRow, PartyRow, PulseRow, RealmRow, RecipeRow, ResidentRow, TaleRow},
};
use crate::{
    Clock,
    host::Settings,
    store::{FeedRow, PublicChanges, RecordChange, StoreError, blob},
};

const DELAYED_AFTER: Duration = Duration::from_secs(120);
/// The top stories are chosen among this many of the latest notable entries.
const STORY_CANDIDATES: usize = 300;

pub struct Projection {
    pub realm: RealmRow,
    pub pulse: PulseRow,
    pub residents: BTreeMap<ResidentId, Box<ResidentRow>>,
    pub parties: BTreeMap<PartyId, PartyRow>,
    pub guilds: BTreeMap<GuildId, GuildRow>,
    pub recipes: BTreeMap<RecipeId, RecipeRow>,
    pub tales: BTreeMap<DirectionId, TaleRow>,
    /// Latest first.
    pub notable: VecDeque<FeedRow>,
}

impl Default for Projection {
    fn default() -> Self {
        let Settings { profile, edition, registration, .. } = Settings::default();
        Self {
            realm: RealmRow { profile, edition, registration, version: 0 },
            pulse: PulseRow::default(),
            residents: BTreeMap::new(),
            parties: BTreeMap::new(),
            guilds: BTreeMap::new(),
            recipes: BTreeMap::new(),
            tales: BTreeMap::new(),
            notable: VecDeque::new(),
        }
    }
}

impl Projection {
    async fn read(tables: &PublicTables) -> Result<Self, StoreError> {
        let mut projection = Self::default();
        for record in tables.mirrored_records().await? {
            projection.take_in(&record.kind, record.id, Some(&record.data))?;
        }
        let notable = FeedQuery { notable: true, ..FeedQuery::default() };
        projection.notable = tables.rows(&notable, None, STORY_CANDIDATES).await?.into();
        Ok(projection)
    }

    fn take_in_commit<'a>(
        &mut self,
        records: impl Iterator<Item = (&'a str, u64, Option<&'a [u8]>)>,
        feed: Vec<FeedRow>,
    ) -> Result<(), StoreError> {
        for (kind, id, data) in records {
            self.take_in(kind, id, data)?;
        }
        // The feed is read after the records, so beside another's commits it can be ahead of them.
        let latest = self.notable.front().map(|row| row.entry.id);
        for row in feed.into_iter().filter(|row| row.entry.notable && Some(row.entry.id) > latest) {
            self.notable.truncate(STORY_CANDIDATES - 1);
            self.notable.push_front(row);
        }
        Ok(())
    }

    fn take_in(&mut self, kind: &str, id: u64, data: Option<&[u8]>) -> Result<(), StoreError> {
        fn put<Id: Ord, Row: DeserializeOwned>(
            map: &mut BTreeMap<Id, Row>,
            id: Id,
            data: Option<&[u8]>,
        ) -> Result<(), StoreError> {
            match data {
                Some(data) => map.insert(id, blob::from_json(data)?),
                None => map.remove(&id),
            };
            Ok(())
        }
        let id = id as u32;
        match (kind, data) {
            (rows::REALM, Some(data)) => self.realm = blob::from_json(data)?,
            (rows::PULSE, Some(data)) => self.pulse = blob::from_json(data)?,
            (rows::RESIDENT, _) => put(&mut self.residents, ResidentId(id), data)?,
            (rows::PARTY, _) => put(&mut self.parties, PartyId(id), data)?,
            (rows::GUILD, _) => put(&mut self.guilds, GuildId(id), data)?,
            (rows::RECIPE, _) => put(&mut self.recipes, RecipeId(id), data)?,
            (rows::TALE, _) => put(&mut self.tales, DirectionId(id), data)?,
            _ => {}
        }
        Ok(())
    }

    fn summary(&self) -> Summary {
        let edition = &self.realm.edition;
        Summary {
            pulse: self.pulse,
            visibility: self.realm.version,
            indexing: edition.enabled && edition.indexing,
            checks: 0,
        }
    }
}

/// The little that every request asks for, kept where reading it never waits on a commit.
#[derive(Clone, Copy, Default, PartialEq)]
struct Summary {
    pulse: PulseRow,
    visibility: u64,
    indexing: bool,
    checks: u64,
}

pub struct Mirror {
    projection: RwLock<Projection>,
    summary: watch::Sender<Summary>,
    status: RwLock<Status>,
    is_cut_off: AtomicBool,
    run_changes: AtomicU64,
    clock: Clock,
}

impl Mirror {
    pub fn new(clock: Clock) -> Self {
        Self {
            projection: RwLock::default(),
            summary: watch::Sender::default(),
            status: RwLock::default(),
            is_cut_off: AtomicBool::new(false),
            run_changes: AtomicU64::new(0),
            clock,
        }
    }

    pub async fn load(&self, tables: &PublicTables) -> Result<(), StoreError> {
        let loaded = Projection::read(tables).await?;
        self.change(None, |projection| {
            *projection = loaded;
            Ok(())
        })
    }

    /// Takes in what a commit has just written to the public tables.
    pub fn apply(&self, records: &[RecordChange], feed: Vec<FeedRow>) -> Result<(), StoreError> {
        let records = records.iter().map(|it| (it.kind, it.id, it.data.as_deref()));
        self.change(None, |projection| projection.take_in_commit(records, feed))
    }

    /// As [`Self::load`], unless the world's own thread has moved the mirror on from `seen` meanwhile.
    pub(super) async fn reload(&self, seen: u64, tables: &PublicTables) -> Result<(), StoreError> {
        let loaded = Projection::read(tables).await?;
        self.change(Some(seen), |projection| {
            *projection = loaded;
            Ok(())
        })
    }

    /// Takes in the commit after `seen`, which another process made.
    pub(super) fn follow(&self, seen: u64, changes: &PublicChanges) -> Result<(), StoreError> {
        let records =
            changes.records.iter().map(|(kind, id, data)| (&**kind, *id, data.as_deref()));
        let notable = changes.notable()?;
        self.change(Some(seen), |projection| projection.take_in_commit(records, notable))
    }

    fn change(
        &self,
        only_at: Option<u64>,
        change: impl FnOnce(&mut Projection) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let mut projection = self.projection.write();
        if only_at.is_none_or(|commit| commit == projection.pulse.commit) {
            change(&mut projection)?;
            self.announce(RwLockWriteGuard::downgrade(projection).summary());
        }
        Ok(())
    }

    fn announce(&self, summary: Summary) {
        self.summary.send_if_modified(|latest| {
            let summary = Summary { checks: latest.checks, ..summary };
            std::mem::replace(latest, summary) != summary
        });
    }

    pub fn post(&self, status: Status) {
        *self.status.write() = status;
        self.note_change();
    }

    pub fn note_run_change(&self) {
        self.run_changes.fetch_add(1, Ordering::Relaxed);
        self.note_change();
    }

    pub(super) fn run_changes(&self) -> u64 {
        self.run_changes.load(Ordering::Relaxed)
    }

    /// For what is public and is not the world's, such as parts.
    pub fn note_change(&self) {
        self.summary.send_modify(|summary| summary.checks += 1);
    }

    pub fn status(&self) -> Status {
        let mut status = self.status.read().clone();
        // Whoever posts it may have no way left to tell this process.
        if self.is_cut_off() {
            status.health = Health::Down;
            let store = status.checks.iter_mut().filter(|check| check.kind == CheckKind::Store);
            store.for_each(|check| check.health = Health::Down);
        }
        status
    }

    /// Whether the database is known to be out of reach.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off.load(Ordering::Relaxed)
    }

    pub(super) fn set_cut_off(&self, is_cut_off: bool) {
        if self.is_cut_off.swap(is_cut_off, Ordering::Relaxed) != is_cut_off {
            self.note_change();
        }
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Projection> {
        self.projection.read()
    }

    pub fn is_delayed(&self, pulse: &PulseRow) -> bool {
        self.is_cut_off()
            || self.clock.now().since(pulse.observed_at) > DELAYED_AFTER
            || pulse.game.is_some_and(|game| game.trouble.is_some())
    }

    pub fn revision(&self) -> Revision {
        let Summary { pulse, visibility, checks, .. } = *self.summary.borrow();
        Revision {
            epoch: pulse.epoch,
            commit: pulse.commit,
            visibility,
            delayed: self.is_delayed(&pulse),
            checks,
        }
    }

    pub fn allows_indexing(&self) -> bool {
        self.summary.borrow().indexing
    }

    pub async fn changed(&self, seen: Revision) -> Revision {
        let mut commits = self.summary.subscribe();
        loop {
            let revision = self.revision();
            if revision != seen {
                return revision;
            }
            // Becoming delayed is a change that no commit announces.
            let _ = tokio::time::timeout(Duration::from_secs(1), commits.changed()).await;
        }
    }
}
