//! The backups that nobody named, such as `emberwake-20270131T040000Z-scheduled.backup`.
//!
//! A name says all that is needed, so the folder is its own index, and no other file is touched.

use std::{fs, time::Duration};

use api::{BackupKind, views::BackupView};
use terms::{Keyword, WallTime};
use time::{UtcDateTime, format_description::BorrowedFormatItem, macros::format_description};

use super::{
    super::{Location, Store},
    Backup, BackupError,
    taking::UNFINISHED,
    unwritable,
};
use crate::Clock;

const STAMP: &[BorrowedFormatItem<'_>] =
    format_description!("[year][month][day]T[hour][minute][second]Z");
const KEPT_UNLESS_TOLD: u32 = 3;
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
            let (stamp, kind) = middle.split_once('-')?;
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

impl Store {
    /// Once it is whole, all but the latest `keep` of its kind are deleted.
    pub(crate) async fn back_up_to_folder(
        &self,
        kind: BackupKind,
        keep: Option<u32>,
        clock: &Clock,
    ) -> Result<Backup, BackupError> {
        let (folder, now) = (self.location.backups(), clock.now());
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

        let name = format!("{}-{}-{}.backup", self.location.name(), stamp(now), kind.key());
        let backup = self.back_up(&folder.join(&name), now).await?;

        let others = earlier.iter().filter(|other| other.kind == kind && other.file != name);
        for old in others.skip(keep.unwrap_or(KEPT_UNLESS_TOLD).saturating_sub(1) as usize) {
            if let Err(error) = fs::remove_file(folder.join(&old.file)) {
                tracing::warn!(%error, file = old.file, "could not delete an old backup");
            }
        }
        Ok(backup)
    }
}
