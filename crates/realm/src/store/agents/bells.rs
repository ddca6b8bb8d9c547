//! Wakes whoever waits on a seat, once the transaction that concerns it is committed.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use terms::ResidentId;
use tokio::sync::watch;

/// One for each seat that has been waited on.
#[derive(Default)]
pub struct Bells(Mutex<HashMap<ResidentId, watch::Sender<()>>>);

pub struct Ringer {
    bells: Arc<Bells>,
    pub seats: Vec<ResidentId>,
}

impl Bells {
    /// Listen before reading the store, or a change in between is missed.
    pub fn listen(&self, seat: ResidentId) -> watch::Receiver<()> {
        self.0.lock().entry(seat).or_default().subscribe()
    }

    pub fn ring_those(&self, has_news: impl Fn(&ResidentId) -> bool) {
        let bells = self.0.lock();
        bells.iter().filter(|(seat, _)| has_news(seat)).for_each(|(_, bell)| bell.send_replace(()));
    }

    pub fn ringer(self: &Arc<Self>) -> Ringer {
        Ringer { bells: self.clone(), seats: Vec::new() }
    }
}

impl Ringer {
    pub fn ring(self) {
        for seat in self.seats {
            if let Some(bell) = self.bells.0.lock().get(&seat) {
                bell.send_replace(());
            }
        }
    }
}
