//! The only place that reads the wall clock, so that tests can move it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::{Duration, SystemTime},
};

use terms::WallTime;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    skipped_millis: Arc<AtomicI64>,
}

impl Clock {
    /// A clock that starts in the past, so that skipping can build up a history.
    pub fn behind(span: Duration) -> Self {
        Self { skipped_millis: Arc::new(AtomicI64::new(-(span.as_millis() as i64))) }
    }

    pub fn now(&self) -> WallTime {
        let since_epoch = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        WallTime(self.skipped_millis.load(Ordering::Relaxed)) + since_epoch
    }

    /// Moves this clock and its clones forward.
    pub fn skip(&self, span: Duration) {
        self.skipped_millis.fetch_add(span.as_millis() as i64, Ordering::Relaxed);
    }
}
