//! The game server that a realm lives on: polling it, testing it, its console, and the pages about it.

mod commands;
mod polling;
mod views;

use std::sync::Arc;

use linked::Connector;
use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};
use terms::{Diagnosis, Soundness, WallTime};
pub use views::GameState;

use crate::{Clock, public::Mirror};

/// What the node that polls the game tells the others.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameReport {
    state: GameState,
    tested: Option<(WallTime, Vec<Diagnosis>)>,
}

pub struct Game {
    pub connector: Arc<dyn Connector>,
    clock: Clock,
    /// As of the world's last commit.
    state: RwLock<GameState>,
    tested: Mutex<Option<(WallTime, Vec<Diagnosis>)>>,
    /// Held for a whole poll: what one takes in, the next acknowledges.
    polling: tokio::sync::Mutex<()>,
}

impl Game {
    pub fn new(connector: Arc<dyn Connector>, clock: Clock) -> Self {
        Self {
            connector,
            clock,
            state: RwLock::default(),
            tested: Mutex::default(),
            polling: tokio::sync::Mutex::default(),
        }
    }

    pub fn post(&self, state: GameState) {
        *self.state.write() = state;
    }

    pub fn report(&self) -> GameReport {
        GameReport { state: self.state.read().clone(), tested: self.tested.lock().clone() }
    }

    pub fn hear(&self, GameReport { state, tested }: GameReport) {
        self.post(state);
        let mut own = self.tested.lock();
        if tested.as_ref().map(|it| it.0) > own.as_ref().map(|it| it.0) {
            *own = tested;
        }
    }

    /// The error is what keeps the realm from watching the game.
    pub async fn test(&self, mirror: &Mirror) -> Result<(), String> {
        let checks = self.connector.diagnose().await;
        let failed = checks.iter().find(|check| check.status == Soundness::Failed);
        let verdict = failed.map_or(Ok(()), |check| Err(check.detail.clone()));
        *self.tested.lock() = Some((self.clock.now(), checks));
        mirror.note_change();
        verdict
    }
}
