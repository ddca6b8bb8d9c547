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
    #[error("The store holds something that cannot be read: {0}")]
    Unreadable(String),
    #[error("Another process has taken over the world.")]
    LeaseLost,
    #[error("The store failed: {0}")]
    Database(#[from] sqlx::Error),
}

/// The cause goes to the log, never to the caller.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!(%error, "a request failed in the store");
        match error {
            StoreError::Unreadable(_) | StoreError::Newer => Self::internal(),
            _ => Self::new(
                Code::Unavailable,
                "The realm's store is not answering. Try again shortly.",
            ),
        }
    }
}
