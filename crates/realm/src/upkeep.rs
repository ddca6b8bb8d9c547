//! Keeps what would otherwise grow without end within its bounds.

use std::time::{Duration, Instant};

use api::HistorySpan;

use crate::{
    Realm, StoreError,
    public::ShowcaseNotice,
    store::{Allowance, Audience, Expired, Notice},
};

const FIRST_AFTER: Duration = Duration::from_secs(30);
const EVERY: Duration = Duration::from_secs(10 * 60);
const AUDIT_ROWS_PER_VERDICT: i64 = 100_000;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

impl Realm {
    pub(crate) async fn keep_tidy(&self) {
        let mut wait = FIRST_AFTER;
        loop {
            let _ = tokio::time::timeout(
                std::mem::replace(&mut wait, EVERY),
                self.tidy_soon.notified(),
            )
            .await;
            if let Err(error) = self.tidy().await {
                tracing::warn!(%error, "could not tidy the store");
            }
        }
    }

    /// Deletes what has outlived the retention. A served realm does this by itself.
    pub async fn tidy(&self) -> Result<(), StoreError> {
        let now = self.clock.now();
        let mut reader = self.store.read().await?;
        let before = now.before(DAY * reader.operations_settings().await?.retention_days);
        let mut expired = reader.audit_beyond(AUDIT_ROWS_PER_VERDICT).await?;
        drop(reader);
        let month = HistorySpan::Month;
        expired.extend([
            Expired::Feed(Audience::Public, before),
            Expired::Feed(Audience::Staff, before),
            Expired::Results(before),
            Expired::Queued(before),
            Expired::Whispers(before),
            Expired::Prompts(before),
            Expired::AgentMessages(before),
            // The allowance is counted from them.
            Expired::AgentRuns(before.min(now.before(DAY * Allowance::MOST_HOURS / 24))),
            Expired::EndedTasks(before),
            Expired::ModelUsage(now.before(month.step() * month.points())),
            Expired::Samples(HistorySpan::Hour, before),
            Expired::Samples(HistorySpan::Day, before),
            Expired::Samples(month, now.before(month.step() * month.points())),
        ]);

        let mut writer = self.store.write().await?;
        writer.prune_tokens(now).await?;
        writer.prune_invitations(now).await?;
        let shown: Option<ShowcaseNotice> = writer.notice(Notice::Showcase).await?;
        writer.prune_packs(shown.and_then(|it| it.pack).as_deref()).await?;
        writer.commit().await?;
        self.prune_runs(before).await?;
        for expired in expired {
            while self.prune_batch(expired).await? {}
        }
        Ok(())
    }

    /// Rests for as long as it worked, so that a backlog leaves the writer half free.
    async fn prune_batch(&self, expired: Expired) -> Result<bool, StoreError> {
        let mut writer = self.store.write().await?;
        let started = Instant::now();
        let has_more = writer.prune(expired).await?;
        writer.commit().await?;
        if has_more {
            tokio::time::sleep(started.elapsed()).await;
        }
        Ok(has_more)
    }
}
