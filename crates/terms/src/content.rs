//! What every reader of content files shares.

use std::fmt;

/// What is wrong with a content file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentError {
    pub file: String,
    /// Counting from 1. Absent when the fault lies between entries, not on one line.
    pub line: Option<usize>,
    pub cause: String,
}

impl ContentError {
    /// A fault found by checking a file that parsed.
    pub fn new(file: &str, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }

    /// Places the fault at a byte of the file's text.
    pub fn at(self, text: &str, offset: Option<usize>) -> Self {
        let line_at = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        Self { line: offset.map(line_at), ..self }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ContentError {}

/// A file's text without the byte-order mark and line ends that an editor may have given it.
pub fn plain_text(saved: &str) -> String {
    saved.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
