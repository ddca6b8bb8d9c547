//! Backups: every table's rows as of one moment, in a form that either database can take back.

mod file;
mod folder;
mod restoring;
mod taking;

use std::{
    io,
    path::{Path, PathBuf},
};

pub use file::verify_backup;
pub use restoring::Restored;
use terms::WallTime;

use super::StoreError;

/// Every table, after those that it refers to, with the migration that made it.
const TABLES: &[(&str, usize)] = &[
    ("counters", 1),
    ("accounts", 1),
    ("tokens", 1),
    ("setup_links", 1),
    ("audit", 1),
    ("command_results", 1),
    ("command_queue", 1),
    ("world_lease", 1),
    ("records", 1),
    ("public_records", 1),
    ("public_feed", 1),
    ("public_feed_cast", 1),
    ("staff_feed", 1),
    ("staff_feed_cast", 1),
    ("operations", 2),
    ("hosts", 2),
    ("webhooks", 2),
    ("public_samples", 2),
    ("characters", 4),
    ("play_groups", 4),
    ("players", 4),
    ("invitations", 4),
    ("links", 4),
    ("blocks", 4),
    ("player_reports", 4),
    ("acquaintances", 4),
    ("runs", 4),
    ("run_sitters", 4),
    ("run_ledger", 4),
    ("run_outcomes", 4),
    ("replays", 4),
    ("public_runs", 4),
    ("public_replays", 4),
    ("whispers", 5),
    ("mind_requests", 5),
    ("model_prompts", 5),
    ("model_usage", 5),
    ("erasures", 5),
    ("sheets", 6),
    ("preferences", 6),
    ("storm_revisions", 6),
    ("storm_scores", 6),
    ("public_scores", 6),
    ("game_tables", 7),
    ("table_guests", 7),
    ("table_steps", 7),
    ("table_pictures", 7),
    ("table_sheets", 7),
    ("agents", 8),
    ("agent_seats", 8),
    ("agent_quorums", 8),
    ("agent_tasks", 8),
    ("agent_grants", 8),
    ("agent_runs", 8),
    ("agent_messages", 8),
    ("agent_inboxes", 8),
    ("table_residents", 8),
    ("parts", 9),
    ("part_files", 9),
    ("public_parts", 9),
    ("public_part_files", 9),
    ("public_packs", 9),
    ("shared_versions", 11),
];

/// These are about the servers that run now, so a restore empties them and no backup holds them.
const PASSING_TABLES: &[&str] =
    &["nodes", "run_hosts", "public_doors", "public_changes", "public_notices"];

pub(super) fn public_tables() -> impl Iterator<Item = &'static str> {
    all_tables().filter(|table| table.starts_with("public_"))
}

fn all_tables() -> impl DoubleEndedIterator<Item = &'static str> {
    TABLES.iter().map(|(table, _)| *table).chain(PASSING_TABLES.iter().copied())
}

pub(super) fn tables_at(schema: usize) -> impl Iterator<Item = &'static str> {
    TABLES.iter().filter(move |(_, since)| *since <= schema).map(|(table, _)| *table)
}

/// A backup that is whole on disk.
#[derive(Clone, Debug)]
pub struct Backup {
    pub file: PathBuf,
    pub taken_at: WallTime,
    pub bytes: u64,
    /// The SHA-256 at the file's end, of all that comes before it.
    pub checksum: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("Cannot write {}: {cause}.", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("Cannot read {}: {cause}.", .path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is already there, and is not a backup. Choose another name.", .0.display())]
    InTheWay(PathBuf),
    #[error("This store holds no realm, so it will not replace the backup {}. Check --data.", .0.display())]
    NoRealm(PathBuf),
    #[error("The disk that holds {} has too little room for a backup.", .0.display())]
    NoRoom(PathBuf),
    #[error(
        "That is not an Emberwake backup. If it was zipped or encrypted since, unpack it first."
    )]
    NotABackup,
    #[error(
        "The backup is cut short or damaged: it does not match its checksum. Copy it again, as a binary file, or use an earlier one."
    )]
    Damaged,
    #[error("The backup was made by a newer version of Emberwake. Upgrade to restore it.")]
    Newer,
    #[error("The backup cannot be used: {0}.")]
    Malformed(String),
    #[error(
        "There is already a realm in {0}. Restore to another place with --data or --database-url, or pass --force to replace it."
    )]
    Occupied(String),
    #[error("That backup holds no realm, so it will not replace this one.")]
    Empty,
    #[error("{} belongs to another account, which could not use what root restored there. Run this as that account.", .0.display())]
    NotOurs(PathBuf),
    #[error("A server is running this realm. Stop it, then restore.")]
    Live,
    #[error(
        "This database was upgraded by a newer version of Emberwake. Restore into an empty one."
    )]
    NewerDatabase,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<sqlx::Error> for BackupError {
    fn from(error: sqlx::Error) -> Self {
        Self::Store(error.into())
    }
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> BackupError {
    move |cause| BackupError::Unwritable { path: path.to_owned(), cause }
}
