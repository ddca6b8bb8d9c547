//! When backups are taken, and what taking or restoring one leaves on record.

use std::{path::Path, time::Duration};

use api::{
    BackupKind, Via, size_in_words,
    views::{BackupView, Verdict},
};
use terms::WallTime;

use super::{Known, LAST_BACKUP, Watch};
use crate::{
    Backup, BackupError, Clock, Location, Restored, StartError, StoreError,
    access::Actor,
    host,
    store::{AuditRow, Store, Writer},
};

pub(super) const OVERDUE_AFTER: Duration = Duration::from_secs(60 * 60);
const RETRY_AFTER: Duration = Duration::from_secs(10 * 60);

impl Known {
    pub(super) fn is_own(&self, backup: &BackupView) -> bool {
        self.backup_ending.as_ref().is_some_and(|ending| backup.file.ends_with(ending))
    }

    /// `None` while the schedule is off. A file from the future says nothing of the past.
    pub(super) fn backup_due_at(&self, now: WallTime) -> Option<WallTime> {
        let every = Duration::from_secs(u64::from(self.settings.backup_every_hours) * 60 * 60);
        let last = self.backups.iter().find(|backup| {
            backup.kind == BackupKind::Scheduled && backup.at <= now && self.is_own(backup)
        });
        (!every.is_zero()).then(|| last.map_or(self.started_at, |last| last.at + every))
    }
}

impl Watch {
    pub async fn back_up_if_due(&self) {
        let (Some(_), now) = (self.tenure(), self.clock.now()) else { return };
        {
            let known = self.known.lock();
            let retry_at = known.backup_failure.as_ref().map(|(at, _)| *at + RETRY_AFTER);
            if known.backup_due_at(now).is_none_or(|due_at| now < due_at) || Some(now) < retry_at {
                return;
            }
        }
        let failure = match self.store.back_up_to_folder(BackupKind::Scheduled, &self.clock).await {
            Ok(backup) => {
                tracing::info!(file = %backup.file.display(), bytes = backup.bytes, "took a scheduled backup");
                None
            }
            Err(error) => {
                tracing::error!(%error, "could not take a scheduled backup");
                let is_the_stores = matches!(error, BackupError::Store(_));
                Some(if is_the_stores {
                    "The store could not be read.".to_owned()
                } else {
                    error.to_string()
                })
            }
        };
        self.known.lock().backup_failure = failure.map(|cause| (now, cause));
        self.complain("list the backups", self.refresh().await);
    }
}

/// Copies the realm as of one moment, whether or not it is being served. A store that needs an upgrade
/// is copied as it is, since this is what a careful owner does before one.
pub async fn back_up(
    file: &Path,
    location: Location,
    clock: &Clock,
) -> Result<Backup, BackupError> {
    let (store, is_current) = Store::open_as_it_is(location).await?;
    let backup = store.back_up(file, clock.now()).await;
    if let (Ok(backup), true) = (&backup, is_current) {
        let noted = async {
            let mut writer = store.write().await?;
            writer.set_named(LAST_BACKUP, &backup.taken_at).await?;
            audit(
                &mut writer,
                &format!("Took a backup of {}.", size_in_words(backup.bytes)),
                clock,
            )
            .await?;
            writer.commit().await
        };
        // A realm whose disk is full is one that most needs a backup.
        if let Err(error) = noted.await {
            tracing::warn!(%error, "the backup is whole, but the realm could not note that it was taken");
        }
    }
    store.close().await;
    backup
}

/// Checks the backup, then makes it the realm at `location`. `force` allows replacing one.
pub async fn restore(
    file: &Path,
    location: Location,
    force: bool,
    clock: &Clock,
) -> Result<Restored, BackupError> {
    Store::restore(file, location, (force, clock), async |writer| {
        host::adopt_restored(writer, clock.now()).await.map_err(|error| match error {
            StartError::Store(StoreError::Newer) => BackupError::Newer,
            StartError::Store(error) => error.into(),
            other => BackupError::Malformed(other.to_string().trim_end_matches('.').to_owned()),
        })?;
        Ok(audit(writer, "Restored the realm from a backup.", clock).await?)
    })
    .await
}

async fn audit(writer: &mut Writer, summary: &str, clock: &Clock) -> Result<(), StoreError> {
    let operator = Actor::console();
    let row = AuditRow {
        at: clock.now(),
        account: None,
        actor: operator.name(),
        by_admin: true,
        via: Via::Console,
        command: None,
        verdict: Verdict::Done,
        summary,
    };
    writer.insert_audit(row).await
}
