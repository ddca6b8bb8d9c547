//! `emberwake backup` and `emberwake restore`.

use std::path::PathBuf;

use api::{duration_in_words, size_in_words};
use clap::Args;
use realm::{Backup, BackupError, Clock};
use serde_json::{Value, json};

use super::{Failure, Output, StoreFlags};

#[derive(Args)]
pub struct BackupFlags {
    /// Where to write it; an earlier backup of that name is replaced
    file: PathBuf,
}

#[derive(Args)]
pub struct RestoreFlags {
    /// A file that `backup` or the server wrote
    file: PathBuf,
    /// Replace the realm that is there; it is first saved in the backup folder
    #[arg(long)]
    force: bool,
}

impl From<BackupError> for Failure {
    fn from(error: BackupError) -> Self {
        Self::Failed(error.to_string())
    }
}

pub async fn back_up(
    flags: BackupFlags,
    store: &StoreFlags,
    output: Output,
) -> Result<(), Failure> {
    let backup = realm::back_up(&flags.file, store.location()?, &Clock::default()).await?;
    let text = format!("Wrote {} ({}).", backup.file.display(), size_in_words(backup.bytes));
    output.print(&describe(&backup), &text);
    Ok(())
}

pub async fn restore(
    flags: RestoreFlags,
    store: &StoreFlags,
    output: Output,
) -> Result<(), Failure> {
    let (location, clock) = (store.location()?, Clock::default());
    let restored = realm::restore(&flags.file, location.clone(), flags.force, &clock).await?;
    let age = duration_in_words(clock.now().since(restored.backup.taken_at));
    let mut text = format!("Restored the realm as it was {age} ago, into {location}.");
    let mut json = describe(&restored.backup);
    json["replaced"] = json!(restored.replaced.as_ref().map(|file| file.display().to_string()));
    if let Some(file) = restored.replaced {
        text += &format!("\nWhat was there is kept as {}.", file.display());
    }
    output.print(&json, &text);
    Ok(())
}

fn describe(Backup { file, taken_at, bytes, checksum }: &Backup) -> Value {
    json!({ "file": file.display().to_string(), "taken_at": taken_at, "bytes": bytes, "checksum": checksum })
}
