use std::{io, path::PathBuf};

use api::{Code, Refusal};

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("Cannot write to {}: {cause}. Choose another folder with --data.", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("The database URL must be like postgres://USER:PASSWORD@HOST/NAME or sqlite:FILE.")]
    BadUrl,
    #[error("Cannot open {place}: {cause}")]
    Unreachable { place: String, cause: sqlx::Error },
    #[error(
        "This realm was saved by a newer version of Emberwake. Upgrade to open it; nothing was changed."
    )]
    Newer,
    #[error("Cannot bring the store up to date: {0}")]
    Migration(sqlx::migrate::MigrateError),
    #[error(
        "The store needs an upgrade, and the backup that comes first failed. {0} Nothing was changed; --backup-dir chooses another folder."
    )]
    NoBackup(String),
    #[error(
        "The store needs an upgrade, but another server is running this realm. Stop that server first; nothing was changed."
    )]
    LiveUpgrade,
    #[error("The store holds something that cannot be read: {0}")]
    Unreadable(String),
    #[error("Another process has taken over the world.")]
    LeaseLost,
    #[error("The database cannot be reached.")]
    CutOff,
    #[error("The store failed: {0}")]
    Database(#[from] sqlx::Error),
}

/// Why a store is not saving, as far as anyone but the log is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    DiskFull,
    Other,
}

impl StoreError {
    pub(crate) fn fault(&self) -> Fault {
        // SQLite's for a full disk, a write over a quota and no room for its index; then PostgreSQL's.
        const FULL: [&str; 4] = ["13", "778", "4874", "53100"];
        let is_full = self.database_code().is_some_and(|code| FULL.contains(&code.as_str()));
        if is_full { Fault::DiskFull } else { Fault::Other }
    }

    /// Whether what is stored is at fault, and not the way to it.
    pub fn is_damage(&self) -> bool {
        // SQLite's for a damaged file or index and for no database at all; PostgreSQL's for a missing table.
        const DAMAGE: [&str; 4] = ["11", "779", "26", "42P01"];
        matches!(self, Self::Unreadable(_))
            || self.database_code().is_some_and(|code| DAMAGE.contains(&code.as_str()))
    }

    pub(super) fn database_code(&self) -> Option<String> {
        match self {
            Self::Database(cause) | Self::Unreachable { cause, .. } => {
                Some(cause.as_database_error()?.code()?.into_owned())
            }
            _ => None,
        }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        let message = match fault {
            Fault::DiskFull => {
                "The realm's disk is full, so nothing can be saved. Free some space, and it will carry on by itself."
            }
            Fault::Other => "The realm's store is not answering. Try again shortly.",
        };
        Self::new(Code::Unavailable, message)
    }
}

/// The cause goes to the log, never to the caller.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        // An outage is logged once, when it begins.
        if !matches!(error, StoreError::CutOff) {
            tracing::error!(%error, "a request failed in the store");
        }
        match error {
            StoreError::Unreadable(_) | StoreError::Newer => Self::internal(),
            _ => error.fault().into(),
        }
    }
}
