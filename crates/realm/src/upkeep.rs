//! Keeps what would otherwise grow without end within its bounds.

use std::time::Duration;

use crate::{Realm, StoreError};

pub const EVERY: Duration = Duration::from_secs(10 * 60);
const AUDIT_ROWS_PER_VERDICT: i64 = 100_000;
const KEEP_RESULTS: Duration = Duration::from_secs(7 * 24 * 60 * 60);

impl Realm {
    /// A served realm does this by itself.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        self.throttle.forget_idle();
        let now = self.clock.now();
        let mut writer = self.store.write().await?;
        writer.prune_tokens(now).await?;
        writer.prune_commands(now.before(KEEP_RESULTS)).await?;
        writer.prune_audit(AUDIT_ROWS_PER_VERDICT).await?;
        writer.commit().await
    }
}
