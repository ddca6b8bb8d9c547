//! The backups that nobody named, such as `emberwake-20270131T040000Z-scheduled-3fa9c1d2.backup`.
//!
//! A name says all that is needed, so the folder is its own index. It ends in the realm's mark, so that
//! a new realm never deletes the backups of one that was lost.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use api::{BackupKind, views::BackupView};
use terms::{Keyword, WallTime};
use time::{UtcDateTime, format_description::BorrowedFormatItem, macros::format_description};

use super::{
    super::{Location, Reader, Store, StoreError},
    Backup, BackupError,
    taking::UNFINISHED,
    unwritable,
};
use crate::Clock;

const STAMP: &[BorrowedFormatItem<'_>] =
    format_description!("[year][month][day]T[hour][minute][second]Z");
const MARK: &str = "backup_mark";
/// An upgrade that fails is tried again at every restart.
const UPGRADE_BACKUPS_KEPT: u32 = 3;
/// A backup must leave the running realm this much of a disk that they may share.
const SPARE_BYTES: u64 = 16 << 20;
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

impl Location {
    /// Latest first.
    pub fn list_backups(&self) -> Vec<BackupView> {
        let read = |entry: fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let middle =
                file.strip_prefix(self.name())?.strip_prefix('-')?.strip_suffix(".backup")?;
            let mut parts = middle.split('-');
            let (stamp, kind) = (parts.next()?, parts.next()?);
            let at = WallTime(UtcDateTime::parse(stamp, STAMP).ok()?.unix_timestamp() * 1_000);
            Some(BackupView {
                kind: BackupKind::from_key(kind)?,
                at,
                bytes: entry.metadata().ok()?.len(),
                file,
            })
        };
        let entries = fs::read_dir(self.backups()).into_iter().flatten().flatten();
        let mut backups: Vec<_> = entries.filter_map(read).collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.at));
        backups
    }

    /// What a killed process left half written.
    fn clear_abandoned(&self) {
        for entry in fs::read_dir(self.backups()).into_iter().flatten().flatten() {
            let idle = entry.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED)
                && idle > Some(ABANDONED_AFTER)
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

pub(super) fn stamp(at: WallTime) -> String {
    let time = UtcDateTime::from_unix_timestamp(at.0 / 1_000).unwrap_or(UtcDateTime::UNIX_EPOCH);
    time.format(STAMP).unwrap_or_default()
}

impl Reader {
    /// How the names of this realm's scheduled and requested backups end, once it has had one.
    pub async fn backup_ending(&mut self) -> Result<Option<String>, StoreError> {
        Ok(self.named::<Option<u32>>(MARK).await?.map(|mark| format!("-{mark:08x}.backup")))
    }
}

impl Store {
    /// How a backup's name ends, and how many like it are kept.
    async fn series(&self, kind: BackupKind) -> Result<(String, u32), StoreError> {
        match kind {
            // The store may be too old, or too damaged, to be asked.
            BackupKind::BeforeUpgrade => return Ok((".backup".to_owned(), UPGRADE_BACKUPS_KEPT)),
            BackupKind::BeforeRestore => return Ok((".backup".to_owned(), u32::MAX)),
            BackupKind::Scheduled | BackupKind::Requested => {}
        }
        let keep = self.read().await?.operations_settings().await?.backups_kept;
        loop {
            if let Some(ending) = self.read().await?.backup_ending().await? {
                return Ok((ending, keep));
            }
            let mut writer = self.write().await?;
            if writer.backup_ending().await?.is_none() {
                writer.set_named(MARK, &(RandomState::new().hash_one(MARK) as u32)).await?;
            }
            writer.commit().await?;
        }
    }

    /// Once it is whole, the oldest of its series are deleted.
    pub(crate) async fn back_up_to_folder(
        &self,
        kind: BackupKind,
        clock: &Clock,
    ) -> Result<Backup, BackupError> {
        let (ending, keep) = self.series(kind).await?;
        let (folder, mut now) = (self.location.backups(), clock.now());
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(folder).map_err(unwritable(folder))?;
        self.location.clear_abandoned();
        let earlier = self.location.list_backups();
        let expected = earlier.first().map_or(0, |last| last.bytes);
        if probe::disk_space(folder).is_some_and(|(free, _)| free < expected + SPARE_BYTES) {
            return Err(BackupError::NoRoom(folder.to_owned()));
        }

        let file = |at| {
            folder.join(format!("{}-{}-{}{ending}", self.location.name(), stamp(at), kind.key()))
        };
        while file(now).exists() {
            tokio::time::sleep(Duration::from_millis(200)).await;
            now = clock.now();
        }
        let backup = self.back_up(&file(now), now).await?;

        let series =
            earlier.iter().filter(|other| other.kind == kind && other.file.ends_with(&ending));
        for old in series.skip(keep.saturating_sub(1) as usize) {
            match fs::remove_file(folder.join(&old.file)) {
                Ok(()) => tracing::info!(file = old.file, "deleted an old backup"),
                Err(error) => {
                    tracing::warn!(%error, file = old.file, "could not delete an old backup")
                }
            }
        }
        Ok(backup)
    }
}
