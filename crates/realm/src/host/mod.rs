//! The world host: the one thread that runs the simulation and writes it, while it holds the lease.
//!
//! Memory is ahead of the store only inside a commit. If a commit fails, the world in memory is
//! thrown away and loaded again, so what is served is always what is stored.

mod commit;
mod directing;
mod door;
mod housing;
mod linking;
mod opening;
mod orders;
mod pacing;
mod running;
mod settings;
mod vitals;

use std::{
    sync::{Arc, atomic::AtomicU32},
    time::Duration,
};

use api::{Code, Refusal, commands::Command, views::GameFeed};
pub use door::Door;
pub use opening::{Hosting, StartError};
use pacing::Pace;
pub use settings::Settings;
use sim::{Content, Simulation};
use society::{ROUND, Stillness};
use terms::{WallTime, WorldKind};
use tokio::time::Instant;
pub use vitals::{HUNG_AFTER, Signs, Vitals};

use crate::{
    Clock, Location, Realm, StoreError,
    agents::Oversight,
    commands::Ticket,
    feed::Narrators,
    game::Game,
    minds::{Attention, Minds},
    public::{Mirror, Showcase},
    store::{Lease, Shelf, Store, Writer},
};

const BEAT: Duration = Duration::from_secs(1);
const COMMANDS_PER_COMMIT: usize = 64;

/// What the host needs besides the world itself.
#[derive(Clone)]
pub struct Host {
    store: Store,
    clock: Clock,
    minds: Arc<Minds>,
    game: Option<Arc<Game>>,
    pub content: Arc<Content>,
    pub showcase: Arc<Showcase>,
    /// The most runs that residents may have under way by themselves.
    pub resident_runs: Arc<AtomicU32>,
    pub mirror: Arc<Mirror>,
    pub vitals: Arc<Vitals>,
}

/// The world in memory, as of the last commit and the ticks since.
pub struct World {
    simulation: Simulation,
    settings: Settings,
    narrators: Narrators,
    stillness: Stillness,
    attention: Attention,
    oversight: Oversight,
    /// These three are news for the next commit to publish.
    speed: Option<u32>,
    heard_at: Option<WallTime>,
    feed: Option<GameFeed>,
    /// Why the game server could not be polled.
    outage: Option<String>,
    saved_at: Instant,
    /// When residents last thought of a run of their own.
    mustered_at: Option<Instant>,
}

impl World {
    fn new(simulation: Simulation, settings: Settings, narrators: Narrators) -> Self {
        Self {
            attention: Attention::new(simulation.now()),
            simulation,
            settings,
            narrators,
            stillness: Stillness::default(),
            oversight: Oversight::default(),
            speed: None,
            heard_at: None,
            feed: None,
            outage: None,
            saved_at: Instant::now(),
            mustered_at: None,
        }
    }

    /// A tick is word from the built-in world, but none from a game server.
    fn note_ticks(&mut self, speed: u32, now: WallTime) {
        self.speed = Some(speed);
        if self.simulation.linked().is_none() {
            self.heard_at = Some(now);
        }
    }

    fn tick(&mut self) {
        self.simulation.tick();
        if self.simulation.now().0.is_multiple_of(ROUND) {
            self.stillness.look(self.simulation.society());
        }
    }
}

struct Order {
    ticket: Ticket,
    command: Command,
}

/// Gives a restored realm a new epoch, so that no older cursor is taken for a current one. It fails
/// if the world cannot be loaded.
pub async fn adopt_restored(writer: &mut Writer, now: WallTime) -> Result<(), StartError> {
    if let Some((_, mut settings)) = opening::read_world(writer, None).await? {
        settings.epoch = (settings.epoch + 1).max((now.0 / 1000) as u32);
        writer.change_records(Shelf::Private, &[settings.record()]).await?;
    }
    Ok(())
}

/// Loads the stored world, if there is one, and forgets it.
pub async fn try_loading(location: Location) -> Result<(), StartError> {
    let store = Store::at(location)?;
    let loaded = async { opening::read_world(&mut store.read().await?, None).await };
    let loaded = loaded.await.map(drop);
    store.close().await;
    loaded
}

/// The world that the stored realm was founded on, if there is one.
pub async fn stored_world(location: Location) -> Result<Option<WorldKind>, StoreError> {
    let store = Store::at(location)?;
    let found = Settings::world_of(&store).await;
    store.close().await;
    found
}

/// With no server running, the command line holds the world just long enough to empty the queue.
pub async fn answer_queue_alone(realm: &Realm, lease: Lease) -> Result<(), Refusal> {
    let answered = async {
        let host = Host::new(realm, Settings::world_of(&realm.store).await?.unwrap_or_default())?;
        let mut world = host.load().await?.ok_or(StartError::NotFounded)?;
        Ok(host.commit(&lease, &mut world, Vec::new()).await?)
    };
    let answered: Result<_, StartError> = answered.await;
    realm.store.release_lease(lease).await?;
    answered.map(drop).map_err(|error| match error {
        StartError::Store(error) => error.into(),
        other => Refusal::new(Code::WrongState, other.to_string()),
    })
}
