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

use super::{Result, Store, StoreError, Writer};
use crate::Clock;

const RETRY_EVERY: Duration = Duration::from_millis(100);

pub struct Lease {
    fence: i64,
    /// On SQLite the system frees this when a process dies, so a restart need not wait out the term.
    _lock: Option<File>,
}

impl Lease {
    pub const TERM: Duration = Duration::from_secs(8);
}

impl Store {
    /// `None` while someone else holds the world.
    pub(crate) async fn take_lease(&self, now: WallTime) -> Result<Option<Lease>> {
        let lock = self.location.world_lock()?;
        match lock.as_ref().map_or(Ok(()), File::try_lock) {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(cause)) => return Err(sqlx::Error::Io(cause).into()),
        }
        let void_before = if lock.is_some() { i64::MAX } else { now.0 };
        let mut writer = self.write().await?;
        let sql = "UPDATE world_lease SET fence = fence + 1, expires_at = $1 WHERE expires_at < $2 RETURNING fence";
        let query = sqlx::query_scalar(sql).bind((now + Lease::TERM).0).bind(void_before);
        let fence = query.fetch_optional(writer.connection()).await?;
        writer.commit().await?;
        Ok(fence.map(|fence| Lease { fence, _lock: lock }))
    }

    /// Waits for as long as a holder that has gone away could keep the lease, and no longer.
    pub(crate) async fn await_lease(&self, clock: &Clock) -> Result<Option<Lease>> {
        let lapse = if self.location.is_sqlite() { Duration::ZERO } else { Lease::TERM };
        let deadline = Instant::now() + lapse + Duration::from_secs(1);
        loop {
            match self.take_lease(clock.now()).await? {
                None if Instant::now() < deadline => tokio::time::sleep(RETRY_EVERY).await,
                taken => return Ok(taken),
            }
        }
    }

    pub(crate) async fn release_lease(&self, lease: Lease) -> Result<()> {
        let mut writer = self.write().await?;
        writer.set_expiry(&lease, WallTime(0)).await?;
        writer.commit().await
    }
}

impl Writer {
    /// Fails if anyone has taken the lease since.
    pub async fn renew(&mut self, lease: &Lease, now: WallTime) -> Result<()> {
        self.set_expiry(lease, now + Lease::TERM).await
    }

    async fn set_expiry(&mut self, lease: &Lease, expiry: WallTime) -> Result<()> {
        let query = sqlx::query("UPDATE world_lease SET expires_at = $1 WHERE fence = $2");
        let done = query.bind(expiry.0).bind(lease.fence).execute(self.connection()).await?;
        if done.rows_affected() == 0 { Err(StoreError::LeaseLost) } else { Ok(()) }
    }
}
