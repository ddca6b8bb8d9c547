//! The log: on stderr, and as lines of JSON in a file that is replaced as it fills.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Mutex,
};

use clap::{Args, ValueEnum};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    Layer, filter::Targets, fmt, layer::SubscriberExt, util::SubscriberInitExt,
};

use super::{Failure, rotating::RotatingFile};

/// For what stderr is told in other words.
pub const FILE_ONLY: &str = "emberwake_file_only";

#[derive(Args)]
#[group(skip)]
pub struct Flags {
    /// How much to log: off, error, warn, info, debug or trace
    #[arg(long, global = true, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    /// How to write the log on stderr
    #[arg(long, global = true, value_name = "FORMAT", default_value = "text")]
    log_format: Format,
    /// Also log to this file, as JSON; `off` for none [default for serve: logs/emberwake.log in the data folder]
    #[arg(long, global = true, value_name = "FILE")]
    log_file: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Where the log file is. It is an error if the default one could not be opened, which is no reason
/// not to serve.
pub type LogFile = Result<Option<PathBuf>, String>;

impl Flags {
    pub fn named_file(&self) -> Option<&Path> {
        self.log_file.as_deref().filter(|file| *file != Path::new("off"))
    }

    pub fn file(&self, default: Option<PathBuf>) -> Option<PathBuf> {
        if self.log_file.is_some() { self.named_file().map(Path::to_owned) } else { default }
    }

    pub fn start(&self, path: Option<PathBuf>) -> Result<LogFile, Failure> {
        let opened = path.as_deref().map(|path| {
            RotatingFile::open(path).map_err(|cause| {
                format!(
                    "Cannot write the log {}: {cause}. Choose another with --log-file.",
                    path.display()
                )
            })
        });
        let (file, outcome) = match opened.transpose() {
            Ok(file) => (file, Ok(path)),
            Err(message) if self.log_file.is_some() => return Err(Failure::Failed(message)),
            Err(message) => (None, Err(message)),
        };
        // Libraries' own chatter could hold a statement's text or an address.
        let filter = Targets::new()
            .with_target("emberwake", self.log)
            .with_default(self.log.min(LevelFilter::ERROR));
        // A full disk must not turn each line into a complaint, or a panic, about writing it.
        let json = || {
            fmt::layer().log_internal_errors(false).json().flatten_event(true).with_target(false)
        };
        let stderr = match self.log_format {
            Format::Json => json().with_writer(io::stderr).boxed(),
            Format::Text => {
                let text = fmt::layer().log_internal_errors(false).with_target(false);
                text.with_writer(io::stderr).with_ansi(io::stderr().is_terminal()).boxed()
            }
        };
        let mut layers = vec![
            stderr.with_filter(filter.clone().with_target(FILE_ONLY, LevelFilter::OFF)).boxed(),
        ];
        layers.extend(
            file.map(|file| json().with_writer(Mutex::new(file)).with_filter(filter).boxed()),
        );
        tracing_subscriber::registry().with(layers).init();
        Ok(outcome)
    }
}
