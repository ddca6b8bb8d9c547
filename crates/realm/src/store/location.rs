//! Where a store is.

use std::{
    fmt,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use sqlx::{AnyConnection, Connection};
use url::Url;

use super::{Result, StoreError};

const BACKUPS: &str = "backups";

/// Its `Display` is fit for a message: it never has a password in it.
#[derive(Clone)]
pub struct Location {
    url: String,
    file: Option<PathBuf>,
    description: String,
    /// The file's or the database's own name, fit to begin a backup's.
    name: String,
    backups: PathBuf,
}

impl Location {
    /// The SQLite file in a data folder.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        Self::sqlite(&folder.join("emberwake.sqlite3"))
    }

    pub fn from_url(url: &str) -> Result<Self> {
        if let Some(rest) = url.strip_prefix("sqlite:") {
            let rest = rest.strip_prefix("//").unwrap_or(rest);
            return match rest.split('?').next() {
                None | Some("" | ":memory:") => Err(StoreError::BadUrl),
                Some(path) => Self::sqlite(Path::new(path)),
            };
        }
        let parsed = Url::parse(url).map_err(|_| StoreError::BadUrl)?;
        if !matches!(parsed.scheme(), "postgres" | "postgresql") {
            return Err(StoreError::BadUrl);
        }
        let (name, host) =
            (parsed.path().trim_start_matches('/'), parsed.host_str().unwrap_or("this machine"));
        Ok(Self {
            url: url.to_owned(),
            file: None,
            description: format!("the PostgreSQL database \"{name}\" on {host}"),
            name: plain_name(name),
            backups: Path::new("data").join(BACKUPS),
        })
    }

    pub(super) fn sqlite(file: &Path) -> Result<Self> {
        let file = std::path::absolute(file).map_err(|cause| unwritable(file, cause))?;
        let escaped = Url::from_file_path(&file).map_err(|()| StoreError::BadUrl)?;
        let url = format!("sqlite://{}", escaped.path());
        Ok(Self {
            url,
            description: file.display().to_string(),
            name: plain_name(&file.file_stem().unwrap_or_default().to_string_lossy()),
            backups: file.with_file_name(BACKUPS),
            file: Some(file),
        })
    }

    /// Where the backups that nobody named are kept. By default that is beside SQLite's file.
    #[must_use]
    pub fn with_backups(self, folder: &Path) -> Self {
        Self { backups: std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()), ..self }
    }

    pub fn backups(&self) -> &Path {
        &self.backups
    }

    /// `None` for PostgreSQL.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// A connection of its own, because a pool reports every failure to connect as a time-out.
    pub(super) async fn connect(&self) -> Result<AnyConnection> {
        let unreachable = |cause| StoreError::Unreachable { place: self.to_string(), cause };
        let connecting =
            tokio::time::timeout(super::WAIT_FOR_CONNECTION, AnyConnection::connect(&self.url));
        let silent = |_| sqlx::Error::Io(io::ErrorKind::TimedOut.into());
        let mut connection = connecting.await.map_err(silent).flatten().map_err(unreachable)?;
        let setup = if self.is_sqlite() {
            super::SQLITE_SETTINGS
        } else {
            "SET client_min_messages = warning; SET lock_timeout = '60s'"
        };
        sqlx::raw_sql(setup).execute(&mut connection).await.map_err(unreachable)?;
        Ok(connection)
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    /// Whether several servers can run the realm that is here.
    pub fn is_shared(&self) -> bool {
        !self.is_sqlite()
    }

    pub(super) fn is_sqlite(&self) -> bool {
        self.file.is_some()
    }

    /// Makes SQLite's folder and file, for their owner alone since they hold password hashes.
    /// While the result is held, no other process sets up the same file.
    pub(super) async fn prepare(&self) -> Result<Option<File>> {
        let Some(file) = self.file.clone() else { return Ok(None) };
        let folder = file.parent().unwrap_or(&file).to_owned();
        let prepared = tokio::task::spawn_blocking(move || {
            fs::create_dir_all(file.parent().unwrap_or(&file))?;
            let lock = open_private(&lock_path(&file, "setup"))?;
            lock.lock()?;
            // Closing a file drops this process's POSIX locks on it, so leave an existing one to SQLite.
            if !file.exists() {
                open_private(&file)?;
            }
            Ok(Some(lock))
        });
        prepared
            .await
            .map_err(io::Error::other)
            .flatten()
            .map_err(|cause| unwritable(&folder, cause))
    }

    /// The file whose lock the holder of the world keeps. PostgreSQL has none.
    pub(super) fn world_lock(&self) -> Result<Option<File>> {
        let path = self.file.as_ref().map(|file| lock_path(file, "world"));
        path.map(|path| open_private(&path).map_err(|cause| unwritable(&path, cause))).transpose()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}

fn plain_name(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
    if plain.is_empty() { "emberwake".to_owned() } else { plain }
}

/// Beside the real file, so that every link to one store leads to the same lock.
fn lock_path(file: &Path, purpose: &str) -> PathBuf {
    let real = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
    real.with_added_extension(format!("{purpose}-lock"))
}

pub(super) fn open_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)
}

fn unwritable(path: &Path, cause: io::Error) -> StoreError {
    StoreError::Unwritable { path: path.to_owned(), cause }
}
