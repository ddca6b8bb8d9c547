//! The right to write the world.
//!
//! Each taking raises a fencing number, and every commit checks it, so a holder that was merely
//! frozen can write nothing once another has taken over.

use std::{
    fs::{File, TryLockError},
    time::Duration,
};

use terms::WallTime;
use tokio::time::Instant;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Reader, Result, Signal, Store, StoreError, Writer};
use crate::Clock;

const RETRY_EVERY: Duration = Duration::from_millis(100);

/// The expiry of a lease that was given up.
const RELEASED: WallTime = WallTime(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence(i64);

pub struct Lease {
    pub fence: Fence,
    /// On SQLite the system frees this when a process dies, so a restart need not wait out the term.
    _lock: Option<File>,
}

impl Lease {
    /// Of a node's own lease, too. The world renews its lease at least every three seconds.
    pub const TERM: Duration = Duration::from_secs(6);
    pub const RENEW_EVERY: Duration = Duration::from_secs(2);
}

impl Reader {
    pub async fn lease_expiry(&mut self) -> Result<WallTime> {
        let query = sqlx::query_scalar("SELECT expires_at FROM world_lease");
        Ok(WallTime(query.fetch_one(self.connection()).await?))
    }
}

impl Store {
    /// `None` while someone else holds the world.
    pub(crate) async fn take_lease(&self, clock: &Clock) -> Result<Option<Lease>> {
        let lock = self.location.world_lock()?;
        match lock.as_ref().map_or(Ok(()), File::try_lock) {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(cause)) => return Err(sqlx::Error::Io(cause).into()),
        }
        if lock.is_none() && self.read().await?.lease_expiry().await? >= clock.now() {
            return Ok(None);
        }
        let (mut writer, now) = (self.write().await?, clock.now());
        let void_before = if lock.is_some() { i64::MAX } else { self.lapsed_before(now).0 };
        let sql = "UPDATE world_lease SET fence = fence + 1, expires_at = $1 WHERE expires_at < $2 RETURNING fence";
        let query = sqlx::query_scalar(sql).bind((now + Lease::TERM).0).bind(void_before);
        let fence = query.fetch_optional(writer.connection()).await?;
        writer.commit().await?;
        Ok(fence.map(|fence| Lease { fence: Fence(fence), _lock: lock }))
    }

    /// A lease that ends before this is void. Ask while holding the writer.
    pub(crate) fn lapsed_before(&self, now: WallTime) -> WallTime {
        if self.signals.is_steady() { now } else { WallTime(RELEASED.0 + 1) }
    }

    /// Renews it until the result is dropped, for while the world's thread founds or loads.
    pub(crate) fn keep_lease(&self, lease: &Lease, clock: &Clock) -> DropGuard {
        let (store, fence, clock) = (self.clone(), lease.fence, clock.clone());
        let done = CancellationToken::new();
        let guard = done.clone().drop_guard();
        tokio::spawn(async move {
            let rest = || done.run_until_cancelled(tokio::time::sleep(Lease::RENEW_EVERY));
            while store.is_shared() && rest().await.is_some() {
                // The world's next commit meets the same failure, and reports it.
                _ = async {
                    let mut writer = store.write().await?;
                    if !done.is_cancelled() {
                        writer.set_expiry(fence, clock.now() + Lease::TERM).await?;
                    }
                    writer.commit().await
                }
                .await;
            }
        });
        guard
    }

    /// Waits for as long as a holder that has gone away could keep the lease, and no longer.
    pub(crate) async fn await_lease(&self, clock: &Clock) -> Result<Option<Lease>> {
        let lapse = if self.location.is_sqlite() { Duration::ZERO } else { Lease::TERM };
        let deadline = Instant::now() + lapse + Duration::from_secs(1);
        loop {
            match self.take_lease(clock).await? {
                None if Instant::now() < deadline => tokio::time::sleep(RETRY_EVERY).await,
                taken => return Ok(taken),
            }
        }
    }

    pub(crate) async fn release_lease(&self, lease: Lease) -> Result<()> {
        let mut writer = self.write().await?;
        writer.set_expiry(lease.fence, RELEASED).await?;
        writer.signal(Signal::World);
        writer.commit().await
    }
}

impl Writer {
    /// Fails if anyone has taken the lease since. It reads the clock itself, so that the wait for the
    /// writer does not come out of the term.
    pub async fn renew(&mut self, lease: &Lease, clock: &Clock) -> Result<()> {
        self.set_expiry(lease.fence, clock.now() + Lease::TERM).await
    }

    /// The same check, for what the holder writes beside the world.
    pub async fn require_fence(&mut self, fence: Fence) -> Result<()> {
        let sql = "SELECT COUNT(*) FROM world_lease WHERE fence = $1";
        if self.count(sql, values![fence.0]).await? == 0 {
            Err(StoreError::LeaseLost)
        } else {
            Ok(())
        }
    }

    async fn set_expiry(&mut self, fence: Fence, expiry: WallTime) -> Result<()> {
        let sql = "UPDATE world_lease SET expires_at = $1 WHERE fence = $2";
        self.execute(sql, values![expiry, fence.0])
            .await?
            .then_some(())
            .ok_or(StoreError::LeaseLost)
    }
}
