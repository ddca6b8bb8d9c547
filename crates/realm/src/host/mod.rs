//! The world host: the one thread that runs the simulation and writes it, while it holds the lease.
//!
//! Memory is ahead of the store only inside a commit. If a commit fails, the world in memory is
//! thrown away and loaded again, so what is served is always what is stored.

mod commit;
mod directing;
mod housing;
mod linking;
mod opening;
mod orders;
mod pacing;
mod settings;
mod vitals;

use std::{
    sync::{Arc, atomic::AtomicU32},
    time::Duration,
};

use api::{
    Code, Refusal,
    commands::{Command, Outcome},
    views::GameFeed,
};
use linked::{Dispatch, Tidings};
pub use opening::{Hosting, StartError};
use pacing::Pace;
pub use settings::Settings;
use sim::{Content, Simulation};
use society::{ROUND, Stillness};
use terms::{WallTime, WorldKind};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;
pub use vitals::{HUNG_AFTER, Signs, Vitals};

use crate::{
    Clock, Location, Realm, StoreError,
    agents::Oversight,
    commands::Ticket,
    feed::Narrators,
    game::Game,
    minds::{Attention, Minds},
    public::{Mirror, Showcase},
    store::{Fault, Lease, Shelf, Store, Writer},
};

const BEAT: Duration = Duration::from_secs(1);
const WAITING_COMMANDS: usize = 1_024;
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

enum Request {
    Order(Box<Order>, oneshot::Sender<Result<Outcome, Refusal>>),
    Advance(u64, oneshot::Sender<()>),
    Hear(Box<Result<Tidings, String>>, oneshot::Sender<()>),
    Dispatch(oneshot::Sender<Dispatch>),
}

/// The way in to a running host.
pub struct Door(mpsc::Sender<Request>, Arc<Vitals>);

impl Door {
    /// Answers once the command is stored.
    pub async fn submit(&self, ticket: Ticket, command: Command) -> Result<Outcome, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send(Request::Order(Box::new(Order { ticket, command }), reply)).map_err(
            |error| match error {
                mpsc::error::TrySendError::Full(_) => Refusal::new(
                    Code::Busy,
                    format!("{WAITING_COMMANDS} commands are already waiting. Try again shortly."),
                ),
                mpsc::error::TrySendError::Closed(_) => self.unsaved(),
            },
        )?;
        answer.await.map_err(|_| self.unsaved())?
    }

    pub async fn advance(&self, seconds: u64) -> Result<(), Refusal> {
        self.ask(|reply| Request::Advance(seconds, reply)).await
    }

    /// Returns once they are stored.
    pub async fn hear(&self, tidings: Result<Tidings, String>) -> Result<(), Refusal> {
        self.ask(|reply| Request::Hear(Box::new(tidings), reply)).await
    }

    pub async fn dispatch(&self) -> Result<Dispatch, Refusal> {
        self.ask(Request::Dispatch).await
    }

    async fn ask<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<T>) -> Request,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.0.send(request(reply)).await.map_err(|_| self.unsaved())?;
        answer.await.map_err(|_| self.unsaved())
    }

    fn unsaved(&self) -> Refusal {
        if self.1.fault() == Some(Fault::DiskFull) {
            return Fault::DiskFull.into();
        }
        let message =
            "The realm cannot save just now, so the command was not confirmed. Try again shortly.";
        Refusal::new(Code::Unavailable, message)
    }
}

/// A host that has its lease and its world, and is ready to run.
pub struct Running {
    host: Host,
    lease: Lease,
    world: Option<World>,
    pace: Pace,
    requests: mpsc::Receiver<Request>,
    /// The failure that was last logged, which a retry each second need not repeat.
    complaint: String,
}

impl Running {
    /// Until `stop`; then it saves and gives the lease up. It fails only if it cannot do that, or if
    /// another process has taken the world.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), StartError> {
        let mut beat = tokio::time::interval_at(Instant::now() + BEAT, BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        self.pace.restart();
        loop {
            let mut requests = Vec::new();
            let result = tokio::select! {
                biased;
                () = stop.cancelled() => break,
                _ = beat.tick() => self.beat().await,
                1.. = self.requests.recv_many(&mut requests, COMMANDS_PER_COMMIT) => self.answer(requests).await,
            };
            if let Err(error) = result {
                self.note_failure(&error);
                self.recover_from(error).await?;
            }
            self.host.vitals.note_life(self.world.as_ref());
        }
        if let Some(world) = &mut self.world {
            self.host.commit(&self.lease, world, Vec::new()).await?;
        }
        Ok(self.host.store.release_lease(self.lease).await?)
    }

    async fn beat(&mut self) -> Result<(), StartError> {
        let Some(world) = &mut self.world else {
            // Loading is costly, and of no use until the store takes a write.
            let mut writer = self.host.store.write().await?;
            writer.renew(&self.lease, self.host.clock.now()).await?;
            writer.commit().await?;
            self.world = Some(self.host.load().await?.ok_or(StartError::NotFounded)?);
            self.pace.restart();
            return Ok(());
        };
        world.keep_time(self.host.clock.now());
        let beat = self.pace.run(|| world.tick());
        self.host.vitals.note_beat(beat);
        if beat.ticks > 0 {
            world.note_ticks(self.pace.speed, self.host.clock.now());
        }
        Ok(self.host.commit_if_worthwhile(&self.lease, world).await?)
    }

    /// A reply that is dropped tells its caller that the command was not saved.
    async fn answer(&mut self, requests: Vec<Request>) -> Result<(), StartError> {
        let Some(world) = &mut self.world else { return Ok(()) };
        let (mut orders, mut replies, mut advanced) = (Vec::new(), Vec::new(), Vec::new());
        let (mut dispatched, mut is_urgent) = (Vec::new(), false);
        world.keep_time(self.host.clock.now());
        for request in requests {
            is_urgent |= matches!(request, Request::Order(..) | Request::Advance(..));
            match request {
                Request::Dispatch(reply) => dispatched.push(reply),
                Request::Hear(tidings, reply) => {
                    self.host.hear(world, *tidings);
                    advanced.push(reply);
                }
                Request::Order(order, reply) => {
                    orders.push(*order);
                    replies.push(reply);
                }
                Request::Advance(seconds, reply) => {
                    (0..seconds).for_each(|_| world.tick());
                    world.note_ticks(self.pace.speed, self.host.clock.now());
                    advanced.push(reply);
                }
            }
        }
        let answers = match is_urgent {
            true => self.host.commit(&self.lease, world, orders).await,
            false => self.host.commit_if_worthwhile(&self.lease, world).await.map(|()| Vec::new()),
        };
        if answers.is_ok() {
            if is_urgent || !advanced.is_empty() {
                self.host.post_game(world);
            }
            let dispatch =
                || world.simulation.linked().map(|it| it.dispatch(self.host.clock.now()));
            dispatched
                .into_iter()
                .for_each(|reply| drop(reply.send(dispatch().unwrap_or_default())));
        }
        let answers = answers.map_err(StartError::from);
        // Before the replies go, so that whoever gets one finds the vitals up to date.
        let answers = answers.inspect_err(|error| self.note_failure(error))?;
        self.host.vitals.note_life(self.world.as_ref());
        replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer)));
        advanced.into_iter().for_each(|reply| reply.send(()).unwrap_or_default());
        Ok(())
    }

    fn note_failure(&mut self, error: &StartError) {
        let fault = if let StartError::Store(error) = error { error.fault() } else { Fault::Other };
        let is_repeat = std::mem::replace(&mut self.complaint, error.to_string()) == self.complaint;
        if self.host.vitals.set_fault(Some(fault)) || !is_repeat {
            tracing::error!(%error, "the world is stopped until the store works again");
        }
    }

    async fn recover_from(&mut self, error: StartError) -> Result<(), StartError> {
        self.world = None;
        if !matches!(error, StartError::Store(StoreError::LeaseLost)) {
            return Ok(());
        }
        // The command line takes a lapsed lease for a moment; another server keeps it.
        match self.host.await_lease().await {
            Ok(lease) => self.lease = lease,
            Err(StartError::Taken) => return Err(StoreError::LeaseLost.into()),
            Err(error) => tracing::error!(%error, "could not take the world back yet"),
        }
        Ok(())
    }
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
