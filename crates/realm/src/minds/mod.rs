//! Residents' minds: the queue between the world and a model, and the budget that it keeps to.
//!
//! The world's thread queues a request in one commit and delivers its answer in a later one. All
//! that lies between is the worker's, so no tick waits for a model.

mod asking;
mod attention;
mod calls;
mod commands;
mod delivery;
mod desk;
mod in_game;
mod narration;
mod settings;
mod whispers;
mod worker;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use ::minds::{Gate, Provider};
pub use asking::Asking;
pub use attention::Attention;
pub use delivery::deliver;
pub use desk::Standing;
use parking_lot::Mutex;
use settings::ModelSettings;
use terms::WallTime;
use tokio::sync::Notify;
pub use whispers::{answer_for_agent, conversation, erase};

use crate::{Clock, StoreError, Traffic, store::Store};

pub struct Minds {
    store: Store,
    clock: Clock,
    state: Mutex<State>,
    has_asked: AtomicBool,
    wake: Notify,
    /// Held through a refresh, so that no older one ends last.
    refreshing: tokio::sync::Mutex<()>,
    testing: tokio::sync::Mutex<()>,
    narrating: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct State {
    settings: Arc<ModelSettings>,
    /// Also while it is switched off, so that it can be tested.
    provider: Option<Arc<Provider>>,
    gate: Gate,
    /// Only the part about models.
    traffic: Traffic,
    /// Whether the last call was of any use. `None` until there has been one.
    went_well: Option<bool>,
    /// The budget has lately had no room for what nobody asked for.
    thrift_until: WallTime,
    /// While another node holds the world.
    told_standing: Option<Standing>,
}

impl Minds {
    pub fn new(store: Store, clock: Clock) -> Self {
        Self {
            store,
            clock,
            state: Mutex::default(),
            has_asked: AtomicBool::new(false),
            wake: Notify::new(),
            refreshing: tokio::sync::Mutex::new(()),
            testing: tokio::sync::Mutex::new(()),
            narrating: tokio::sync::Mutex::new(()),
        }
    }

    /// Reads what commands have stored, from any process. A changed provider gets a fresh start.
    pub async fn refresh(&self) -> Result<(), StoreError> {
        let _alone = self.refreshing.lock().await;
        let settings = ModelSettings::read(&mut self.store.read().await?).await?;
        let state = &mut *self.state.lock();
        let before = &state.settings;
        if (&settings.provider, settings.timeout()) != (&before.provider, before.timeout()) {
            state.provider = settings.connect().map(Arc::new);
            (state.gate, state.went_well, state.traffic.model_fault) = Default::default();
            state.traffic.model_providers += 1;
        }
        if settings != *state.settings {
            (state.settings, state.thrift_until) = (Arc::new(settings), WallTime::default());
        }
        Ok(())
    }

    pub fn traffic(&self) -> Traffic {
        self.state.lock().traffic
    }

    /// For after the commit in which a request may have been queued.
    pub fn wake_if_asked(&self) {
        if self.has_asked.swap(false, Ordering::Relaxed) {
            self.wake.notify_one();
        }
    }

    fn settings(&self) -> Arc<ModelSettings> {
        self.state.lock().settings.clone()
    }
}
