//! Taking the lease, then loading the realm or founding it.

use std::{collections::VecDeque, ops::ControlFlow, sync::Arc, time::Duration};

use sim::{Changes, Content, Founding, Record, RecordKind, RestoreError, Simulation};
use society::Event;
use terms::{RealmTime, WorldKind};
use tokio::time::Instant;
use world::content::ContentError;

use super::{Door, Host, Settings, Vitals, World, running::Running, settings};
use crate::{
    Realm, StoreError,
    feed::Narrators,
    public::{Mirror, PublicTables, Showcase},
    store::{Lease, Reader, Shelf},
};

/// A new realm lives this long before anyone sees it, so that no page is empty.
const FIRST_HOURS: u64 = 6 * RealmTime::HOUR;
/// A large realm's first hours hold far more than anyone would page back through.
const FIRST_EVENTS_KEPT: usize = 10_000;
/// Founding stores this many things at a time, so that the realm is never in memory twice.
const FOUNDING_BATCH: usize = 1_024;
const CONTEND_EVERY: Duration = Duration::from_millis(100);

pub struct Hosting {
    /// Used only if the store holds no realm yet.
    pub founding: Founding,
    /// For benchmarks: the founded residents start with full memories.
    pub full_memories: bool,
    /// Realm seconds in a thousand wall seconds.
    pub speed: u32,
    /// Told how many of how many realm seconds have been lived, while founding. It can call
    /// the founding off.
    pub on_founding: Box<dyn FnMut(u64, u64) -> ControlFlow<()> + Send>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "Another Emberwake server is already running this realm. Stop it, or choose another realm with --data. Only on PostgreSQL can several share one."
    )]
    Taken,
    #[error("A replica and its role need PostgreSQL. Give its address with --database-url.")]
    NotShared,
    #[error(
        "PostgreSQL has no role named {0}. Create it first: CREATE ROLE {0} LOGIN PASSWORD '…';"
    )]
    NoSuchRole(String),
    #[error(
        "This role cannot read {0}. Start a node of this version with --visitor-role and the role's name, which grants it all that it needs."
    )]
    Ungranted(String),
    #[error("There is no realm here yet. Run `emberwake serve` once to found it.")]
    NotFounded,
    #[error("The world stopped unexpectedly. The log has the cause.")]
    Crashed,
    #[error("Stopped before the realm was founded. Nothing of it was stored.")]
    CalledOff,
    #[error(
        "This realm lives on an AzerothCore server. Give its database with --azerothcore-url, or choose another realm with --data."
    )]
    NeedsGame,
    #[error(
        "This realm was founded in the built-in world, and cannot move. To found one on the game server, choose another folder with --data."
    )]
    IsBuiltIn,
    #[error("No realm was founded. {0}")]
    Game(String),
    #[error(transparent)]
    Founding(#[from] society::Rejection),
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Restore(#[from] RestoreError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl Host {
    pub fn new(realm: &Realm, world: WorldKind) -> Result<Self, StartError> {
        let (store, clock) = (realm.store.clone(), realm.clock.clone());
        Ok(Self {
            store,
            minds: realm.minds.clone(),
            game: realm.game.clone(),
            content: Content::of(world)?,
            showcase: Arc::new(Showcase::new(realm.library.built_in()?)),
            resident_runs: Arc::default(),
            mirror: Arc::new(Mirror::new(clock.clone())),
            vitals: Arc::new(Vitals::new(clock.clone())),
            clock,
        })
    }

    pub async fn start(self, mut hosting: Hosting) -> Result<(Door, Running), StartError> {
        let held = match self.contend(&mut hosting).await? {
            Some(lease) => {
                let _kept = self.store.keep_lease(&lease, &self.clock);
                let mut world = match self.load().await? {
                    Some(world) => world,
                    None => self.found(&lease, &mut hosting).await?,
                };
                self.begin_tenure(&lease, &mut world, hosting.speed).await?;
                Some((lease, world))
            }
            None => {
                self.mirror.load(&PublicTables::new(self.store.clone())).await?;
                None
            }
        };
        let (door, requests) = Door::new(self.vitals.clone());
        Ok((door, Running::new(self, held, hosting.speed, requests)))
    }

    /// `None` once another node is seen to be running the realm.
    async fn contend(&self, hosting: &mut Hosting) -> Result<Option<Lease>, StartError> {
        if !self.store.is_shared() {
            return self.store.await_lease(&self.clock).await?.ok_or(StartError::Taken).map(Some);
        }
        let (mut first_expiry, began) = (None, Instant::now());
        loop {
            if let Some(lease) = self.store.take_lease(&self.clock).await? {
                return Ok(Some(lease));
            }
            let mut reader = self.store.read().await?;
            let (expiry, settings) =
                (reader.lease_expiry().await?, Settings::read(&mut reader).await?);
            drop(reader);
            // A holder whose clock is ahead could keep it without a sign of life for any time.
            let is_alive =
                *first_expiry.get_or_insert(expiry) != expiry || began.elapsed() > 2 * Lease::TERM;
            match settings {
                Some(settings) if is_alive => {
                    return require_world(&self.content, &settings).map(|()| None);
                }
                Some(_) => {}
                None => (hosting.on_founding)(0, FIRST_HOURS)
                    .continue_value()
                    .ok_or(StartError::CalledOff)?,
            }
            tokio::time::sleep(CONTEND_EVERY).await;
        }
    }

    pub(super) async fn begin_tenure(
        &self,
        lease: &Lease,
        world: &mut World,
        speed: u32,
    ) -> Result<(), StoreError> {
        world.note_ticks(speed, self.clock.now());
        self.commit(lease, world, Vec::new()).await?;
        self.post_game(world);
        self.vitals.set_tenure(Some(lease.fence));
        Ok(())
    }

    /// `None` if the store holds no realm.
    pub(super) async fn load(&self) -> Result<Option<World>, StartError> {
        let stored = read_world(&mut self.store.read().await?, Some(self.content.clone())).await?;
        let Some((simulation, settings)) = stored else { return Ok(None) };
        self.mirror.load(&PublicTables::new(self.store.clone())).await?;
        Ok(Some(World::new(simulation, settings, Narrators::default())))
    }

    /// All in one transaction: a realm is founded whole or not at all.
    async fn found(&self, lease: &Lease, hosting: &mut Hosting) -> Result<World, StartError> {
        let Founding { seed, residents } = hosting.founding;
        match &self.game {
            Some(game) => game.test(&self.mirror).await.map_err(StartError::Game)?,
            None => tracing::info!(seed, residents, "founding a realm"),
        }
        if let Some(latest) = self.store.location().list_backups().first() {
            let latest = self.store.location().backups().join(&latest.file);
            tracing::warn!(
                latest = %latest.display(),
                "this is a new realm, but there are backups of an earlier one; `emberwake restore` brings that back"
            );
        }
        let mut simulation = Simulation::found(self.content.clone(), hosting.founding)?;
        let events = live_first_hours(&mut simulation, hosting).ok_or(StartError::CalledOff)?;

        let now = self.clock.now();
        let settings = Settings {
            world: self.content.world,
            epoch: (now.0 / 1000) as u32,
            ..Settings::default()
        };
        let mut writer = self.store.write().await?;
        writer.require_fence(lease.fence).await?;
        let mut narrators = Narrators::default();
        let mut records = simulation.all_records().peekable();
        let mut events = events.into_iter().peekable();
        while records.peek().is_some() || events.peek().is_some() {
            let batch = Changes {
                records: records.by_ref().take(FOUNDING_BATCH).collect(),
                events: events.by_ref().take(FOUNDING_BATCH).collect(),
                removed: Vec::new(),
            };
            self.draft(batch, &simulation, &mut narrators).write(&mut writer, now).await?;
        }
        drop(records);
        writer.change_records(Shelf::Private, &[settings.record()]).await?;
        // Last, since a large realm takes longer to write than the lease lasts.
        writer.renew(lease, &self.clock).await?;
        writer.commit().await?;
        self.mirror.load(&PublicTables::new(self.store.clone())).await?;
        Ok(World::new(simulation, settings, narrators))
    }
}

/// Without `content`, it is loaded in whichever world it was founded in.
pub(super) async fn read_world(
    reader: &mut Reader,
    content: Option<Arc<Content>>,
) -> Result<Option<(Simulation, Settings)>, StartError> {
    let Some(settings) = Settings::read(reader).await? else { return Ok(None) };
    let content = match content {
        None => Content::of(settings.world)?,
        Some(content) => require_world(&content, &settings).map(|()| content)?,
    };
    let records =
        reader.records_except(Shelf::Private, settings::RECORD).await?.into_iter().map(|record| {
            let kind = RecordKind::from_key(&record.kind).ok_or(StoreError::Newer)?;
            Ok(Record { kind, id: record.id, data: record.data })
        });
    let records = records.collect::<Result<Vec<_>, StoreError>>()?;
    Ok(Some((Simulation::restore(content, records)?, settings)))
}

fn require_world(content: &Content, settings: &Settings) -> Result<(), StartError> {
    match content.world {
        world if world == settings.world => Ok(()),
        world if world.is_built_in() => Err(StartError::NeedsGame),
        _ => Err(StartError::IsBuiltIn),
    }
}

fn live_first_hours(simulation: &mut Simulation, hosting: &mut Hosting) -> Option<VecDeque<Event>> {
    if simulation.linked().is_some() {
        return Some(VecDeque::new());
    } else if hosting.full_memories {
        simulation.fill_memories();
    }
    let mut events = VecDeque::new();
    for second in 1..=FIRST_HOURS {
        simulation.tick();
        events.extend(simulation.drain_unsaved());
        events.drain(..events.len().saturating_sub(FIRST_EVENTS_KEPT));
        if second % RealmTime::MINUTE == 0 {
            (hosting.on_founding)(second, FIRST_HOURS).continue_value()?;
        }
    }
    Some(events)
}
