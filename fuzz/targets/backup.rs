//! A backup, restored into SQLite. The target frames, compresses and seals it, or no change would get past the checksum.

#![no_main]

use std::{
    fs,
    io::{Read, Write},
    path::Path,
    sync::LazyLock,
};

use emberwake_fuzz::{fixture, joined, pieces, target};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use realm::{Clock, Location};
use sha2::{Digest, Sha256};
use tokio::runtime::{Builder, Runtime};

target!(read, seeds, binary);

const OLDEST: &[u8] = fixture!("crates/realm/tests/realm/format-1-backup.bin");
const HEAD: &[u8] = b"EMBERWAKE BACKUP\x01";
const CHECKSUM_BYTES: usize = 32;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().enable_all().build().expect("it can start"));

fn store_in(folder: &Path) -> Location {
    Location::in_folder(&folder.join("data")).expect("the folder is plain")
}

fn restore(backup: &[u8], folder: &Path) -> Option<()> {
    let path = folder.join("given");
    fs::write(&path, backup).expect("there is room");
    let restored =
        RUNTIME.block_on(realm::restore(&path, store_in(folder), false, &Clock::default()));
    restored.ok().map(drop)
}

fn of_frames(input: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut file = GzEncoder::new(HEAD.to_vec(), Compression::none());
    for frame in pieces(input) {
        file.write_all(&(frame.len() as u32).to_le_bytes())?;
        file.write_all(frame)?;
    }
    file.finish()
}

/// A file without its checksum, or else its frames.
fn read(input: &[u8]) -> Option<()> {
    let mut file =
        if input.starts_with(&HEAD[..4]) { input.to_vec() } else { of_frames(input).ok()? };
    file.extend(Sha256::digest(&file));
    restore(&file, tempfile::tempdir().expect("there is room").path())
}

fn frames_of(backup: &[u8]) -> Vec<u8> {
    let (mut all, mut frames) = (Vec::new(), Vec::new());
    GzDecoder::new(&backup[HEAD.len()..]).read_to_end(&mut all).expect("it is whole");
    let mut rest = &all[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let frame;
        (frame, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
        frames.push(frame);
    }
    joined(frames)
}

/// The first release's backup, and one of the same realm in today's schema.
fn seeds() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().expect("there is room");
    restore(OLDEST, folder.path()).expect("it restores");
    let (path, clock) = (folder.path().join("taken"), Clock::default());
    RUNTIME.block_on(realm::back_up(&path, store_in(folder.path()), &clock)).expect("it backs up");
    let newest = fs::read(path).expect("it was written");
    vec![OLDEST[..OLDEST.len() - CHECKSUM_BYTES].to_vec(), frames_of(OLDEST), frames_of(&newest)]
}
