//! Keeps pages live. Each page is loaded, compared and encoded once per change, however many
//! follow it, and all of them are sent the same bytes.
//!
//! Nothing here knows what a page holds or who may see it: that is the [`Source`]'s business.

mod follower;
mod frame;

use std::{
    collections::HashMap, future::Future, hash::Hash, num::NonZeroUsize, sync::Arc, time::Duration,
};

use api::{Code, PublicReader, Refusal, Revision, views::Snapshot};
use bytes::Bytes;
pub use frame::Frame;
use futures_util::Stream;
use lru::LruCache;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio_util::sync::CancellationToken;

const RECENT_PAGES: NonZeroUsize = NonZeroUsize::new(128).unwrap();
const FOLLOWED_PAGES: usize = 256;

pub trait Source: Send + Sync + 'static {
    type Key: Clone + Eq + Hash + Send + Sync + 'static;

    /// Set if a page can change while the revision does not: it is then never served from memory,
    /// and is loaded this often while followed.
    const RECHECK: Option<Duration>;

    /// One of a small, fixed set of pages that can be followed however many others are.
    fn is_front_page(_key: &Self::Key) -> bool {
        false
    }

    /// Waits until a count of changes that the revision does not show is no longer `seen`.
    fn changed(&self, _seen: u64) -> impl Future<Output = u64> + Send {
        std::future::pending()
    }

    fn load(&self, key: &Self::Key) -> impl Future<Output = Result<Snapshot, Refusal>> + Send;
}

type Showing = Result<Arc<Frame>, Refusal>;

/// One page's latest state.
struct Channel {
    loading: tokio::sync::Mutex<()>,
    latest: watch::Sender<Option<(Revision, Showing)>>,
}

struct Channels<Key> {
    /// Kept so that a page which was just rendered can be followed from its cursor.
    recent: LruCache<Key, Arc<Channel>>,
    followed: HashMap<Key, Arc<Channel>>,
}

pub struct Hub<S: Source> {
    source: S,
    revisions: Arc<dyn PublicReader>,
    channels: Mutex<Channels<S::Key>>,
    seats: Arc<Semaphore>,
    most_streams: usize,
    closing: CancellationToken,
}

impl<S: Source> Hub<S> {
    pub fn start(
        source: S,
        revisions: Arc<dyn PublicReader>,
        most_streams: usize,
        closing: CancellationToken,
    ) -> Arc<Self> {
        let channels =
            Mutex::new(Channels { recent: LruCache::new(RECENT_PAGES), followed: HashMap::new() });
        let seats = Arc::new(Semaphore::new(most_streams));
        let hub = Arc::new(Self {
            source,
            revisions,
            channels,
            seats,
            most_streams,
            closing: closing.clone(),
        });
        tokio::spawn(closing.run_until_cancelled_owned(hub.clone().keep_followers_current()));
        hub
    }

    pub fn open_streams(&self) -> usize {
        self.most_streams - self.seats.available_permits()
    }

    pub async fn frame(&self, key: &S::Key) -> Showing {
        self.refresh(key, &self.channel(key)).await
    }

    /// Server-sent events that take a reader from `cursor` to now, and keep them there.
    pub async fn follow(
        &self,
        key: S::Key,
        cursor: Option<String>,
    ) -> Result<impl Stream<Item = Bytes> + use<S>, Refusal> {
        let full = |limit: usize, what: &str| {
            Refusal::new(
                Code::Busy,
                format!("The limit of {limit} {what} is reached. Try again shortly."),
            )
        };
        let seat = self
            .seats
            .clone()
            .try_acquire_owned()
            .map_err(|_| full(self.most_streams, "open streams"))?;
        let channel = self.channel(&key);
        self.refresh(&key, &channel).await?;
        let (channel, changes) = {
            let followed = &mut self.channels.lock().followed;
            if followed.len() >= FOLLOWED_PAGES
                && !followed.contains_key(&key)
                && !S::is_front_page(&key)
            {
                return Err(full(FOLLOWED_PAGES, "different live pages"));
            }
            let channel = followed.entry(key.clone()).or_insert(channel).clone();
            let changes = channel.latest.subscribe();
            (channel, changes)
        };
        // A change since the refresh above came before this page counted as followed.
        if self.current(&channel).is_none() && S::RECHECK.is_none() {
            self.refresh(&key, &channel).await?;
        }
        Ok(follower::events(changes, cursor, seat, self.closing.clone()))
    }

    fn channel(&self, key: &S::Key) -> Arc<Channel> {
        let Channels { recent, followed } = &mut *self.channels.lock();
        if let Some(channel) = followed.get(key).or_else(|| recent.get(key)) {
            return channel.clone();
        }
        let channel = Arc::new(Channel {
            loading: tokio::sync::Mutex::new(()),
            latest: watch::Sender::new(None),
        });
        recent.put(key.clone(), channel.clone());
        channel
    }

    fn current(&self, channel: &Channel) -> Option<Showing> {
        let latest = channel.latest.borrow();
        let (revision, showing) = latest.as_ref()?;
        let may_clear_up = showing.as_ref().is_err_and(|refusal| refusal.code.is_passing());
        (S::RECHECK.is_none() && !may_clear_up && *revision == self.revisions.revision())
            .then(|| showing.clone())
    }

    async fn refresh(&self, key: &S::Key, channel: &Channel) -> Showing {
        if let Some(showing) = self.current(channel) {
            return showing;
        }
        let _loading = channel.loading.lock().await;
        if let Some(showing) = self.current(channel) {
            return showing;
        }
        let revision = self.revisions.revision();
        let loaded = self.source.load(key).await;
        // Steps from before a change of visibility may hold what is now hidden.
        let previous = channel
            .latest
            .borrow()
            .clone()
            .filter(|(before, _)| before.visibility == revision.visibility);
        let previous = previous.and_then(|(_, showing)| showing.ok());
        let showing = loaded.and_then(|snapshot| Frame::after(previous, revision, &snapshot));
        channel.latest.send_replace(Some((revision, showing.clone())));
        showing
    }

    /// One page at a time, so that followers never take more than one core from the realm.
    async fn keep_followers_current(self: Arc<Self>) {
        let mut own_changes = 0;
        loop {
            let seen = self.revisions.revision();
            let followed: Vec<_> = {
                let Channels { recent, followed } = &mut *self.channels.lock();
                for (key, channel) in
                    followed.extract_if(|_, channel| channel.latest.receiver_count() == 0)
                {
                    recent.put(key, channel);
                }
                followed.iter().map(|(key, channel)| (key.clone(), channel.clone())).collect()
            };
            for (key, channel) in followed {
                // A refusal reaches the followers through the channel.
                let _ = self.refresh(&key, &channel).await;
                tokio::task::yield_now().await;
            }
            tokio::select! {
                _ = tokio::time::timeout(S::RECHECK.unwrap_or(Duration::MAX), self.revisions.changed(seen)) => {}
                count = self.source.changed(own_changes) => own_changes = count,
            }
        }
    }
}
