//! A realm that this process serves, alone or as one of several nodes.

use std::{
    num::NonZeroU32,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use api::{Backend, PublicReader, Refusal};
use linked::Connector;
use sim::Content;
use terms::WorldKind;
use tokio::{runtime::Handle, sync::oneshot, task::JoinHandle};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::{
    Hosting, NodeName, Realm, StartError, Traffic, Watch, Watching,
    backend::RealmBackend,
    cluster::Node,
    game::Game,
    host::{Host, Vitals},
    play::{Hosts, Steward},
    public::{Follower, Following, Pages, PublicTables, VisitorReader},
    spawn_until,
};

pub struct Served {
    realm: Arc<Realm>,
    pages: Arc<Pages>,
    vitals: Arc<Vitals>,
    watch: Arc<Watch>,
    steward: Arc<Steward>,
    rooms: Option<Hosts>,
    resident_runs: Arc<AtomicU32>,
    host: JoinHandle<Result<(), StartError>>,
    halted: CancellationToken,
    stop: DropGuard,
}

impl Realm {
    /// For a realm that lives on a game server, or is to be founded on one.
    #[must_use]
    pub fn linked_by(self, connector: Arc<dyn Connector>) -> Self {
        Self { game: Some(Arc::new(Game::new(connector, self.clock.clone()))), ..self }
    }

    /// How the other nodes will know this server, if there can be any.
    #[must_use]
    pub fn known_as(self, known_as: NodeName) -> Self {
        Self { known_as, ..self }
    }

    /// Takes the world's lease, founds the realm if the store holds none, and starts the world. If
    /// another node holds it, this one stands by to take it over.
    pub async fn serve(mut self, hosting: Hosting) -> Result<Served, StartError> {
        let world = self.game.as_ref().map_or(WorldKind::BuiltIn, |_| WorldKind::AzerothCore);
        let host = Host::new(&self, world)?;
        self.minds.refresh().await?;
        self.library.show(&host.showcase).await?;
        let pages = Pages::new(
            host.mirror.clone(),
            PublicTables::new(self.store.clone()),
            host.content.clone(),
            host.showcase.clone(),
        );
        let (pages, vitals) = (Arc::new(pages), host.vitals.clone());
        let resident_runs = host.resident_runs.clone();
        let (stop, halted) = (CancellationToken::new(), CancellationToken::new());
        let (opened, door) = oneshot::channel();
        let (stopping, halting) = (stop.clone(), halted.clone().drop_guard());
        let stop = stop.drop_guard();
        if self.store.is_shared() {
            spawn_until(&halted, self.store.clone().keep_listening());
        }
        // A thread of its own, since ticks are computation and must not hold up a request.
        let host = tokio::task::spawn_blocking(move || {
            let _halting = halting;
            Handle::current().block_on(async {
                let (door, running) = host.start(hosting).await?;
                drop(opened.send(door));
                running.run(stopping).await
            })
        });
        let Ok(door) = door.await else {
            return Err(host.await.ok().and_then(Result::err).unwrap_or(StartError::Crashed));
        };
        self.host = Some(door);
        if self.store.is_shared() {
            let node = Node::join(self.store.clone(), self.clock.clone(), self.known_as.clone());
            self.node = Some(Arc::new(node.await?));
            let follower =
                Arc::new(Follower::new(pages.clone(), Following::AsNode(vitals.clone())));
            follower.look().await?;
            spawn_until(&halted, follower.clone().keep_following());
            self.follower = Some(follower);
        }
        let (store, clock, node) = (self.store.clone(), self.clock.clone(), self.node.clone());
        let watch =
            Watch::open(store.clone(), clock.clone(), pages.clone(), vitals.clone(), node.clone());
        let watch = Arc::new(watch.await?);
        self.watch = Some(watch.clone());
        if let Some(node) = &node {
            self.touch(node).await?;
        }
        let (steward, rooms) =
            Steward::start(store, clock, pages.clone(), self.library.clone(), node, &halted)
                .await?;
        self.steward = Some(steward.clone());
        let realm = Arc::new(self);
        realm.start_duties(&vitals, &halted);
        Ok(Served {
            realm,
            pages,
            vitals,
            watch,
            steward,
            rooms: Some(rooms),
            resident_runs,
            host,
            halted,
            stop,
        })
    }

    fn start_duties(self: &Arc<Self>, vitals: &Arc<Vitals>, halted: &CancellationToken) {
        let (realm, vitals) = (self.clone(), vitals.clone());
        spawn_until(halted, async move {
            let realm = &*realm;
            let as_holder = vitals.while_holding(|fence| async move {
                realm.watch.iter().for_each(|watch| watch.sync_soon());
                let work = Box::pin(realm.minds.clone().work());
                tokio::join!(
                    work,
                    Box::pin(realm.keep_tidy()),
                    realm.keep_announcing_content(fence)
                );
            });
            tokio::join!(as_holder, realm.keep_ringing(), realm.throttle.keep_forgetting());
        });
        // A task of its own, so that nothing else can hold its lease up.
        if let Some(node) = self.node.clone() {
            let realm = self.clone();
            spawn_until(halted, async move {
                tokio::join!(realm.keep_in_touch(&node), realm.keep_reading_model_settings());
            });
        }
    }
}

impl Served {
    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    pub fn backend(&self) -> Arc<dyn Backend> {
        Arc::new(RealmBackend {
            realm: self.realm.clone(),
            pages: self.pages.clone(),
            watch: self.watch.clone(),
            steward: self.steward.clone(),
        })
    }

    pub fn public_reader(&self) -> Arc<dyn PublicReader> {
        let vitals = Some(self.vitals.clone());
        Arc::new(VisitorReader::new(self.pages.clone(), vitals, self.steward.gallery()))
    }

    pub fn holds_world(&self) -> bool {
        self.vitals.holds_world()
    }

    /// Lets residents have up to this many runs of their own under way. At first they have none.
    pub fn allow_resident_runs(&self, most: u32) {
        self.resident_runs.store(most, Ordering::Relaxed);
    }

    /// Runs every fight this many times as fast as it should go.
    pub fn set_fight_pace(&self, pace: NonZeroU32) {
        self.steward.set_pace(pace);
    }

    /// Says how many rooms are open now.
    pub fn room_count(&self) -> impl Fn() -> u32 + Send + Sync + use<> {
        let steward = self.steward.clone();
        move || steward.room_count()
    }

    /// Says how calls to the model have gone. The rest of the traffic is for the server to add.
    pub fn model_traffic(&self) -> impl Fn() -> Traffic + Send + Sync + use<> {
        let minds = self.realm.minds.clone();
        move || minds.traffic()
    }

    /// Starts sampling, checking, alerting and backing up, for as long as the world runs.
    pub async fn keep_watch(&self, watching: Watching) {
        self.watch.keep(watching, &self.halted).await;
    }

    /// Polls the game server, if there is one, until nothing more is waiting there.
    pub async fn poll_game(&self) -> Result<(), Refusal> {
        match self.realm.game.as_ref().zip(self.realm.world_door()) {
            Some((game, door)) => game.catch_up(door).await,
            None => Ok(()),
        }
    }

    /// Goes on polling it whenever this process holds the world.
    pub fn keep_polling_game(&self) {
        let (realm, mirror, vitals) =
            (self.realm.clone(), self.pages.mirror.clone(), self.vitals.clone());
        spawn_until(&self.halted, async move {
            if let Some((game, door)) = realm.game.as_ref().zip(realm.host.as_ref()) {
                vitals.while_holding(|_| game.keep_polling(door, &mirror)).await;
            }
        });
    }

    /// For taking the watch's steps one at a time.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    pub fn content(&self) -> Arc<Content> {
        self.pages.content.clone()
    }

    /// Runs the world on at once and saves it. With a speed of 0, this is the only way it moves.
    pub async fn advance(&self, realm_seconds: u64) -> Result<(), Refusal> {
        self.realm.host.as_ref().ok_or_else(Refusal::internal)?.advance(realm_seconds).await
    }

    /// Resolves if the world stops by itself; [`Self::stop`] then says why.
    pub async fn halted(&self) {
        self.halted.cancelled().await;
    }

    /// Saves the rooms, and leaves them to any other node. Pages and commands are still served.
    pub async fn hand_rooms_over(&mut self) {
        if let Some(rooms) = self.rooms.take() {
            rooms.stop().await;
        }
    }

    /// Saves the rooms and the world, and gives up its lease.
    pub async fn stop(mut self) -> Result<(), StartError> {
        self.hand_rooms_over().await;
        drop(self.stop);
        let stopped = self.host.await.unwrap_or(Err(StartError::Crashed));
        if stopped.is_ok() {
            self.watch.complain("save the alerts", self.watch.refresh().await);
        }
        self.realm.close().await;
        stopped
    }
}
