//! Keeps the rooms as the store says they should be, and lets people in.

mod following;
mod opening;

use std::{
    collections::BTreeMap,
    net::IpAddr,
    num::NonZeroU32,
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

use api::{Admission, Code, Refusal, Role, RunState, TokenId, views::RunCard};
use following::Following;
use rooms::{Guest, Hall, News, Pass, Word};
use terms::{Keyword, RunId};
use tokio::{
    sync::{Notify, mpsc, watch},
    task::JoinHandle,
};
use tokio_util::sync::CancellationToken;
use wire::room::Farewell;

use super::{commands::wrong_state, scribe};
use crate::{
    Clock, StartError, StoreError,
    cluster::Node,
    library::Library,
    public::Pages,
    store::{Reader, Signal, Store},
};

/// For changes that another process made.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const SAVE_WITHIN: Duration = Duration::from_secs(5);

pub struct Steward {
    store: Store,
    clock: Clock,
    pages: Arc<Pages>,
    library: Arc<Library>,
    node: Option<Arc<Node>>,
    /// The hall has stopped, so no room may be opened.
    is_leaving: AtomicBool,
    hall: Arc<Hall>,
    following: tokio::sync::Mutex<Following>,
    /// Each lives for as long as a socket that it let in, with the role that this took.
    tokens: parking_lot::Mutex<BTreeMap<(TokenId, Role), Weak<u32>>>,
    /// The store's count of changes, as of the last that the rooms were told of.
    revision: watch::Sender<u64>,
    room_count: AtomicU32,
    has_news: Notify,
}

/// The threads and the task that must finish for every room to be written down.
pub struct Hosts {
    steward: Arc<Steward>,
    threads: Vec<thread::JoinHandle<()>>,
    scribe: JoinHandle<()>,
}

/// All that the visitors' door has of the rooms. A room itself turns them away unless it is public.
#[derive(Default)]
pub struct Gallery {
    /// A replica has none.
    hall: Option<Arc<Hall>>,
    own_address: Option<String>,
}

impl Steward {
    /// Brings back every run that was under way.
    pub async fn start(
        store: Store,
        clock: Clock,
        pages: Arc<Pages>,
        library: Arc<Library>,
        node: Option<Arc<Node>>,
        halted: &CancellationToken,
    ) -> Result<(Arc<Self>, Hosts), StartError> {
        // Rooms bound this queue, since each stands still when too much of its own is unstored.
        let (herald, news) = mpsc::unbounded_channel();
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() / 2);
        let (hall, threads) =
            Hall::start(threads, move |news| drop(herald.send(news))).map_err(|error| {
                tracing::error!(%error, "could not start the rooms' threads");
                StartError::Crashed
            })?;
        let steward = Arc::new(Self {
            store,
            clock,
            pages,
            library,
            node,
            is_leaving: AtomicBool::new(false),
            hall: Arc::new(hall),
            following: Default::default(),
            tokens: Default::default(),
            revision: watch::Sender::default(),
            room_count: AtomicU32::new(0),
            has_news: Notify::new(),
        });
        steward.follow_store().await;
        crate::spawn_until(halted, steward.clone().keep_following());
        let scribe = tokio::spawn(steward.clone().take_news(news));
        Ok((steward.clone(), Hosts { steward, threads, scribe }))
    }

    async fn keep_following(self: Arc<Self>) {
        let mut summons = self.store.signals.listen(Signal::Play);
        loop {
            tokio::select! {
                () = summons.within(LOOK_EVERY) => {}
                () = self.has_news.notified() => {}
            }
            self.follow_store().await;
        }
    }

    /// Until the hall's threads have ended.
    async fn take_news(self: Arc<Self>, mut news: mpsc::UnboundedReceiver<News>) {
        let mut heard = Vec::new();
        while news.recv_many(&mut heard, 1_024).await > 0 {
            let (mut parcels, mut closed) = (Vec::new(), Vec::new());
            for item in heard.drain(..) {
                match item {
                    News::Parcels(more) => parcels.extend(more),
                    News::Closed { room, epoch, has_failed } => {
                        closed.push((RunId(room), epoch, has_failed))
                    }
                }
            }
            if !parcels.is_empty() {
                let storm = self.pages.showcase.storm();
                scribe::store_all(&self.store, &storm, &self.clock, &parcels).await;
            }
            // So that rewards are told, and a portal's next level is there, without waiting for a look.
            if parcels.iter().any(|it| !it.milestones.is_empty() || it.ending.is_some()) {
                self.has_news.notify_one();
            }
            for (run, epoch, has_failed) in closed {
                self.note_closed(run, epoch, has_failed).await;
            }
        }
    }

    async fn hosts(&self, reader: &mut Reader, run: RunId) -> Result<bool, StoreError> {
        let Some(node) = &self.node else { return Ok(true) };
        Ok(reader.host_of(run).await?.is_some_and(|(host, _)| host == node.id))
    }

    pub async fn admit(
        &self,
        run: RunId,
        pass: Pass,
        address: IpAddr,
        token: Option<TokenId>,
    ) -> Result<Admission, StoreError> {
        if let Some(node) = &self.node {
            let mut reader = self.store.read().await?;
            let (host, revision) = (reader.host_of(run).await?, reader.play_revision().await?);
            drop(reader);
            match host {
                Some((host, Some(door))) if host != node.id => {
                    return Ok(Admission::Elsewhere(door));
                }
                // The command that let them in may have been another node's.
                _ if revision != *self.revision.borrow() => self.follow_store().await,
                _ => {}
            }
        }
        let token = token.map(|id| {
            let key = (id, if pass == Pass::Staff { Role::Gm } else { Role::Player });
            let mut tokens = self.tokens.lock();
            let held = tokens.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(id.0));
            tokens.insert(key, Arc::downgrade(&held));
            held
        });
        Ok(admission(self.hall.clone(), run, pass, address, token))
    }

    pub fn gallery(&self) -> Gallery {
        let own_address = self.node.as_ref().and_then(|node| node.known_as.address.clone());
        Gallery { hall: Some(self.hall.clone()), own_address }
    }

    pub async fn changed(&self, seen: u64) -> u64 {
        let mut revisions = self.revision.subscribe();
        revisions.wait_for(|&revision| revision != seen).await.map_or(seen, |revision| *revision)
    }

    /// By the key of their name.
    pub fn resident_named(&self, key: &str) -> Option<(terms::ResidentId, String, terms::Class)> {
        let all = self.pages.mirror.read();
        all.residents.values().find(|it| it.key == key).map(|it| (it.id, it.name.clone(), it.class))
    }

    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    pub fn set_pace(&self, pace: NonZeroU32) {
        self.hall.set_pace(pace);
    }

    pub fn room_count(&self) -> u32 {
        self.room_count.load(Ordering::Relaxed)
    }
}

impl Gallery {
    /// `door` is the address of the node that has the room.
    pub fn admit(
        &self,
        run: &RunCard,
        door: Option<String>,
        address: IpAddr,
    ) -> Result<Admission, Refusal> {
        require_live(run.state)?;
        match (door.filter(|door| Some(door) != self.own_address.as_ref()), &self.hall) {
            (Some(door), _) => Ok(Admission::Elsewhere(door)),
            (None, Some(hall)) => Ok(admission(hall.clone(), run.id, Pass::Visitor, address, None)),
            (None, None) => Err(Refusal::new(Code::Unavailable, Farewell::Unavailable.label())),
        }
    }
}

impl Hosts {
    /// Writes every room down, and then leaves them to the other nodes.
    pub async fn stop(mut self) {
        self.steward.is_leaving.store(true, Ordering::Relaxed);
        self.steward.hall.stop();
        let threads = std::mem::take(&mut self.threads);
        _ = tokio::task::spawn_blocking(|| threads.into_iter().for_each(|it| drop(it.join())))
            .await;
        if tokio::time::timeout(SAVE_WITHIN, &mut self.scribe).await.is_err() {
            tracing::error!("the rooms' last moments could not be stored");
        }
        if let Some(node) = &self.steward.node
            && !matches!(tokio::time::timeout(SAVE_WITHIN, node.leave()).await, Ok(Ok(())))
        {
            tracing::warn!("the other nodes will take this one's rooms only when its lease lapses");
        }
    }
}

/// Without a stop, nothing more is stored, as in a crash.
impl Drop for Hosts {
    fn drop(&mut self) {
        self.scribe.abort();
        self.steward.hall.stop();
    }
}

fn admission(
    hall: Arc<Hall>,
    run: RunId,
    pass: Pass,
    address: IpAddr,
    token: Option<Arc<u32>>,
) -> Admission {
    Admission::Here(Box::new(move |link| {
        hall.tell(run.0, Word::Enter(Guest { pass, address, token, link }))
    }))
}

pub fn require_live(state: RunState) -> Result<(), Refusal> {
    (state == RunState::Live)
        .then_some(())
        .ok_or_else(|| wrong_state("That run is over. Watch its replay."))
}
