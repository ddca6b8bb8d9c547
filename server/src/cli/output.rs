//! What a command prints, for a person or under `--json` for a script.

use std::{io::Write, process::ExitCode};

use api::Refusal;
use indicatif::{ProgressBar, ProgressStyle};
use realm::{StartError, StoreError};
use serde_json::{Value, json};

pub enum Failure {
    Usage(String),
    Refused(Refusal),
    Failed(String),
    /// The output has already said what failed.
    Printed,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Self {
        Self::Failed(error.to_string())
    }
}

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn print(self, json: &Value, text: &str) {
        // A closed pipe is the reader's choice, and no reason to panic.
        let _ = if self.json {
            writeln!(std::io::stdout(), "{json}")
        } else {
            writeln!(std::io::stdout(), "{text}")
        };
    }

    pub fn fail(self, failure: &Failure) -> ExitCode {
        let (exit, message, error) = match failure {
            Failure::Usage(message) => (2, message, json!({ "code": "usage", "message": message })),
            Failure::Failed(message) => {
                (1, message, json!({ "code": "failed", "message": message }))
            }
            Failure::Refused(refusal) => (1, &refusal.message, json!(refusal)),
            Failure::Printed => return ExitCode::FAILURE,
        };
        tracing::error!(target: super::logging::FILE_ONLY, "{message}");
        if self.json {
            self.print(&json!({ "error": error }), "");
        }
        let _ = writeln!(std::io::stderr(), "error: {message}");
        ExitCode::from(exit)
    }
}

/// Drawn on stderr, and only if that is a terminal.
pub fn progress(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:30} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps)
        .with_style(style)
        .with_message(doing)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
