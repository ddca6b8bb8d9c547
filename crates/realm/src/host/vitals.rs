//! What the world's thread says about itself, kept where it can be read while that thread hangs.
//!
//! It holds numbers and ids only, so the visitors' door may have it.

use std::{collections::VecDeque, time::Duration};

use api::{Code, Refusal};
use parking_lot::Mutex;
use terms::{RealmTime, ResidentId, WallTime};
use tokio::sync::watch;

use super::{World, pacing::Beat};
use crate::{
    Clock,
    store::{Fault, Fence},
};

/// Longer than the store ever makes a commit wait.
pub const HUNG_AFTER: Duration = Duration::from_secs(15);
const BEATS_KEPT: usize = 60;
const BEATS_FOR_LAG: usize = 10;
const STALLED_LISTED: usize = 50;

#[derive(Clone, Default)]
pub struct Signs {
    /// When the loop last came round.
    pub heard_at: WallTime,
    /// Set from a failed commit until one succeeds.
    pub fault: Option<Fault>,
    pub pending_receipts: usize,
    /// In realm seconds.
    pub longest_wait: u64,
    pub stalled_count: usize,
    pub stalled: Vec<(ResidentId, RealmTime)>,
    /// Latest first.
    beats: VecDeque<Beat>,
}

impl Signs {
    pub fn tick_time(&self) -> Duration {
        let spent: Duration = self.beats.iter().map(|beat| beat.spent).sum();
        spent.checked_div(self.beats.iter().map(|beat| beat.ticks).sum()).unwrap_or_default()
    }

    pub fn lag(&self) -> Duration {
        let lags = self.beats.iter().take(BEATS_FOR_LAG).map(|beat| beat.lag);
        lags.clone().sum::<Duration>().checked_div(lags.len() as u32).unwrap_or_default()
    }
}

pub struct Vitals {
    signs: Mutex<Signs>,
    /// Set while this process holds the world, as far as it knows.
    tenure: watch::Sender<Option<Fence>>,
    clock: Clock,
}

impl Vitals {
    pub fn new(clock: Clock) -> Self {
        Self { signs: Mutex::default(), tenure: watch::Sender::default(), clock }
    }

    pub fn tenure(&self) -> Option<Fence> {
        *self.tenure.borrow()
    }

    pub fn holds_world(&self) -> bool {
        self.tenure().is_some()
    }

    /// Starts `duty` whenever this process gains the world, and drops it when it loses that.
    pub async fn while_holding<Duty: Future<Output = ()>>(&self, duty: impl Fn(Fence) -> Duty) {
        let mut tenure = self.tenure.subscribe();
        loop {
            let held = *tenure.borrow_and_update();
            let work = async {
                if let Some(fence) = held {
                    duty(fence).await;
                }
                std::future::pending().await
            };
            tokio::select! {
                () = work => {}
                _ = tenure.changed() => {}
            }
        }
    }

    pub(super) fn set_tenure(&self, tenure: Option<Fence>) {
        self.tenure.send_if_modified(|was| std::mem::replace(was, tenure) != tenure);
    }

    pub fn read(&self) -> Signs {
        self.signs.lock().clone()
    }

    pub fn fault(&self) -> Option<Fault> {
        self.signs.lock().fault
    }

    pub fn readiness(&self) -> Result<(), Refusal> {
        let signs = self.signs.lock();
        let is_hung = self.clock.now().since(signs.heard_at) > HUNG_AFTER;
        if is_hung || signs.fault.is_some() {
            return Err(Refusal::new(
                Code::Unavailable,
                "The world has stopped. The server's log and its alerts say why.",
            ));
        }
        Ok(())
    }

    /// Returns whether that is news.
    pub(super) fn set_fault(&self, fault: Option<Fault>) -> bool {
        std::mem::replace(&mut self.signs.lock().fault, fault) != fault
    }

    pub(super) fn note_beat(&self, beat: Beat) {
        let beats = &mut self.signs.lock().beats;
        beats.truncate(BEATS_KEPT - 1);
        beats.push_front(beat);
    }

    pub(super) fn note_life(&self, world: Option<&World>) {
        let mut signs = self.signs.lock();
        signs.heard_at = self.clock.now();
        let Some(world) = world else { return };
        let (society, stalled) = (world.simulation.society(), world.stillness.stalled());
        let mut pending = society.pending_proposals();
        signs.pending_receipts = pending.len();
        signs.longest_wait = pending.next().map_or(0, |oldest| society.now().since(oldest.at));
        signs.stalled_count = stalled.len();
        signs.stalled = stalled.iter().take(STALLED_LISTED).copied().collect();
    }
}
