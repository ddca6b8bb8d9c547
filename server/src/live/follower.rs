//! One open stream. It queues nothing: it holds a cursor, and asks the latest frame for the rest.

use std::time::Duration;

use api::Revision;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio_util::sync::CancellationToken;

use super::{Showing, frame};

/// Proxies close a connection that stays silent.
const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(15);
const KEEP_ALIVE: Bytes = Bytes::from_static(b":\n\n");
const OPENING: Bytes = Bytes::from_static(b"retry: 1000\n\n");

struct Follower {
    changes: watch::Receiver<Option<(Revision, Showing)>>,
    cursor: Option<String>,
    _seat: OwnedSemaphorePermit,
}

pub(super) fn events(
    mut changes: watch::Receiver<Option<(Revision, Showing)>>,
    cursor: Option<String>,
    seat: OwnedSemaphorePermit,
    closing: CancellationToken,
) -> impl Stream<Item = Bytes> {
    changes.mark_changed();
    let follower = Some(Follower { changes, cursor, _seat: seat });
    let events = stream::unfold(follower, async |follower| follower?.next().await);
    stream::iter([OPENING]).chain(events).take_until(closing.cancelled_owned())
}

impl Follower {
    /// The next bytes to send, and the follower unless they are the last.
    async fn next(mut self) -> Option<(Bytes, Option<Self>)> {
        let deadline = tokio::time::Instant::now() + KEEP_ALIVE_EVERY;
        loop {
            let Ok(changed) = tokio::time::timeout_at(deadline, self.changes.changed()).await
            else {
                return Some((KEEP_ALIVE, Some(self)));
            };
            changed.ok()?;
            let showing = self.changes.borrow_and_update().clone();
            match showing {
                Some((_, Ok(frame))) if self.cursor.as_ref() != Some(&frame.cursor) => {
                    let events = frame.events_since(self.cursor.as_deref());
                    self.cursor = Some(frame.cursor.clone());
                    return Some((events, Some(self)));
                }
                Some((_, Err(refusal))) => {
                    return Some((
                        frame::event("refused", "", &serde_json::to_string(&refusal).ok()?),
                        None,
                    ));
                }
                _ => {}
            }
        }
    }
}
