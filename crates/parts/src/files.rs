//! What a part's files may be called, and how many and how large they may be.

use std::collections::BTreeSet;

use api::{Code, Refusal};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{FILE_BYTES, MANIFEST_FILE, MOST_FILES, PART_BYTES, excerpt, faulty, too_large};

const PATH_CHARACTERS: usize = 200;
const PATH_SEGMENTS: usize = 8;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    pub path: String,
    pub sha256: String,
    pub bytes: u64,
}

impl FileEntry {
    pub fn of(path: &str, data: &[u8]) -> Self {
        let sha256 = hex::encode(Sha256::digest(data));
        Self { path: path.to_owned(), sha256, bytes: data.len() as u64 }
    }

    pub fn verify(&self, data: &[u8]) -> Result<(), Refusal> {
        let Self { path, sha256, bytes } = Self::of(&self.path, data);
        if bytes != self.bytes {
            Err(faulty(format!(
                "{path} has {bytes} bytes, and {MANIFEST_FILE} says {}",
                self.bytes
            )))
        } else if !sha256.eq_ignore_ascii_case(&self.sha256) {
            Err(faulty(format!("{path} does not have the SHA-256 that {MANIFEST_FILE} gives it")))
        } else {
            Ok(())
        }
    }
}

/// One that passes is safe under any folder, on any system.
fn check_path(path: &str) -> Result<(), Refusal> {
    let cause = if path.chars().count() > PATH_CHARACTERS {
        format!("is over the limit of {PATH_CHARACTERS} characters")
    } else if path.split('/').count() > PATH_SEGMENTS {
        format!("is over the limit of {PATH_SEGMENTS} segments")
    } else if path.split('/').any(|segment| segment.is_empty() || segment.starts_with('.')) {
        "has a segment that is empty or starts with a dot".to_owned()
    } else if path.contains(|it: char| it.is_control() || matches!(it, '\\' | ':')) {
        "has a backslash, a colon or a control character".to_owned()
    } else {
        return Ok(());
    };
    Err(faulty(format!("The path `{}` {cause}", excerpt(path))))
}

pub fn encoded_path(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED).to_string()
}

/// Counts files against the limits, before any of them is read.
#[derive(Default)]
pub struct Tally {
    paths: BTreeSet<String>,
    bytes: u64,
}

impl Tally {
    pub fn add(&mut self, path: &str, bytes: u64) -> Result<(), Refusal> {
        check_path(path)?;
        let (own, holds) = (path.to_lowercase(), |one: &str, other: &str| {
            other.strip_prefix(one).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        });
        let clashes = |other: &str| holds(other, &own) || holds(&own, other);
        if self.paths.iter().any(|it| clashes(it))
            || clashes(MANIFEST_FILE)
            || !self.paths.insert(own)
        {
            return Err(faulty(format!(
                "{path} clashes with another file or folder, letter case aside"
            )));
        } else if self.paths.len() > MOST_FILES {
            let message = format!("The part is over the limit of {MOST_FILES} files.");
            return Err(Refusal::new(Code::TooLarge, message));
        } else if bytes > FILE_BYTES {
            return Err(too_large(path, FILE_BYTES));
        }
        self.bytes += bytes;
        (self.bytes <= PART_BYTES).then_some(()).ok_or_else(|| too_large("The part", PART_BYTES))
    }
}
