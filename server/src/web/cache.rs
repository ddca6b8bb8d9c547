//! Responses that are made once, by whoever asks first, and shared with everyone else.

use std::{hash::Hash, num::NonZeroUsize, sync::Arc};

use api::{Code, Refusal};
use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::{OnceCell, Semaphore};

use super::prepared::Prepared;

/// Each is a page's JSON, or its HTML under one host name.
const RENDITIONS_PER_PAGE: usize = 4;
const MAKING: usize = 2;
const WAITING: usize = 200;

type Slot = Arc<OnceCell<Arc<Prepared>>>;

/// An entry is good for as long as its stamp stays the same.
pub struct Cache<Key, Stamp> {
    entries: Mutex<LruCache<Key, (Stamp, Slot)>>,
}

impl<Key: Hash + Eq, Stamp: Eq> Cache<Key, Stamp> {
    pub fn new(capacity: usize) -> Self {
        Self {
            entries: Mutex::new(LruCache::new(
                NonZeroUsize::new(capacity).unwrap_or(NonZeroUsize::MIN),
            )),
        }
    }

    /// A refusal is not kept.
    pub async fn get_or_make<Making: Future<Output = Result<Prepared, Refusal>>>(
        &self,
        key: Key,
        stamp: Stamp,
        make: impl FnOnce() -> Making,
    ) -> Result<Arc<Prepared>, Refusal> {
        let slot = {
            let mut entries = self.entries.lock();
            match entries.get(&key).filter(|(made_at, _)| *made_at == stamp) {
                Some((_, slot)) => slot.clone(),
                None => {
                    let slot = Slot::default();
                    entries.put(key, (stamp, slot.clone()));
                    slot
                }
            }
        };
        match slot.get() {
            Some(prepared) => Ok(prepared.clone()),
            // Boxed, so that the usual case does not carry the making's state around.
            None => Box::pin(slot.get_or_try_init(|| async { make().await.map(Arc::new) }))
                .await
                .cloned(),
        }
    }
}

/// Keyed by the origin that the HTML was rendered for; `None` is the JSON.
pub type Renditions = Cache<Option<String>, ()>;

impl Default for Renditions {
    fn default() -> Self {
        Self::new(RENDITIONS_PER_PAGE)
    }
}

/// Bounds the work of cache misses, so that a stream of odd queries cannot starve the realm.
pub struct Workshop {
    making: Semaphore,
    admitted: Semaphore,
}

impl Default for Workshop {
    fn default() -> Self {
        Self { making: Semaphore::new(MAKING), admitted: Semaphore::new(MAKING + WAITING) }
    }
}

impl Workshop {
    pub async fn run<T>(
        &self,
        work: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let _admitted = self.admitted.try_acquire().map_err(|_| {
            Refusal::new(
                Code::Busy,
                format!("{WAITING} pages are already waiting to be made. Try again shortly."),
            )
        })?;
        let _making = self.making.acquire().await.map_err(|_| Refusal::internal())?;
        work.await
    }
}

/// Runs rendering or drawing off the threads that answer requests.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|error| {
        tracing::error!(%error, "could not make a response");
        Refusal::internal()
    })?
}
