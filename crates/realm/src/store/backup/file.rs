//! The file: a mark, a format version, gzipped frames, and the SHA-256 of all that.
//!
//! A frame is its length as four little-endian bytes, then a [`Frame`] in postcard. Frames and values
//! are stored by position: add variants at the end, or raise the format.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, Take, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use terms::WallTime;

use super::{super::migrations, Backup, BackupError};

const MARK: &[u8; 16] = b"EMBERWAKE BACKUP";
const FORMAT: u8 = 1;
const HEAD_BYTES: u64 = MARK.len() as u64 + 1;
const CHECKSUM_BYTES: u64 = 32;
const MOST_FRAME_BYTES: u32 = 256 << 20;
/// Within a tenth of the best size, at several times its speed.
const COMPRESSION: Compression = Compression::new(3);

#[derive(Serialize, Deserialize)]
pub enum Frame {
    /// Comes first. `schema` counts the migrations that the store had.
    Begin {
        schema: u32,
        taken_at: WallTime,
    },
    Table {
        name: String,
        columns: Vec<String>,
    },
    /// Of the last table named.
    Rows(Vec<Vec<Value>>),
    End,
}

#[derive(Serialize, Deserialize)]
pub enum Value {
    Null,
    Integer(i64),
    Text(String),
    Bytes(Vec<u8>),
}

struct Hashing<W>(W, Sha256);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct FrameWriter<'a>(GzEncoder<Hashing<&'a File>>);

impl<'a> FrameWriter<'a> {
    pub fn new(file: &'a File) -> io::Result<Self> {
        let mut hashing = Hashing(file, Sha256::new());
        hashing.write_all(MARK)?;
        hashing.write_all(&[FORMAT])?;
        Ok(Self(GzEncoder::new(hashing, COMPRESSION)))
    }

    pub fn write(&mut self, frame: &Frame) -> io::Result<()> {
        let bytes = postcard::to_stdvec(frame).map_err(io::Error::other)?;
        let length = u32::try_from(bytes.len()).ok().filter(|length| *length <= MOST_FRAME_BYTES);
        self.0.write_all(&length.ok_or(io::ErrorKind::FileTooLarge)?.to_le_bytes())?;
        self.0.write_all(&bytes)
    }

    /// Returns the checksum, once everything is on the disk.
    pub fn finish(mut self) -> io::Result<String> {
        self.write(&Frame::End)?;
        let Hashing(mut file, hash) = self.0.finish()?;
        let checksum = hash.finalize();
        file.write_all(&checksum)?;
        file.sync_all()?;
        Ok(hex::encode(checksum))
    }
}

/// Whether the file begins as a backup does, whatever state the rest is in.
pub fn is_marked(path: &Path) -> bool {
    let mut mark = [0; MARK.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok() && mark == *MARK
}

/// A backup whose checksum has been checked.
pub struct FrameReader {
    frames: GzDecoder<BufReader<Take<File>>>,
    pub backup: Backup,
    pub schema: usize,
}

pub fn verify_backup(path: &Path) -> Result<Backup, BackupError> {
    Ok(FrameReader::open(path)?.backup)
}

impl FrameReader {
    pub fn open(path: &Path) -> Result<Self, BackupError> {
        let unreadable = |cause| BackupError::Unreadable { path: path.to_owned(), cause };
        let mut file = File::open(path).map_err(unreadable)?;
        let bytes = file.metadata().map_err(unreadable)?.len();
        let mut head = Vec::new();
        (&file).take(HEAD_BYTES).read_to_end(&mut head).map_err(unreadable)?;
        if !head.starts_with(MARK) && !MARK.starts_with(&head) {
            return Err(BackupError::NotABackup);
        }
        let body = bytes.checked_sub(HEAD_BYTES + CHECKSUM_BYTES).ok_or(BackupError::Damaged)?;
        let mut hashing = Hashing(io::sink(), Sha256::new_with_prefix(&head));
        io::copy(&mut (&file).take(body), &mut hashing).map_err(unreadable)?;
        let mut checksum = [0; CHECKSUM_BYTES as usize];
        file.read_exact(&mut checksum).map_err(unreadable)?;
        if hashing.1.finalize()[..] != checksum {
            return Err(BackupError::Damaged);
        } else if head.last() != Some(&FORMAT) {
            return Err(BackupError::Newer);
        }

        file.seek(io::SeekFrom::Start(HEAD_BYTES)).map_err(unreadable)?;
        let mut frames = GzDecoder::new(BufReader::new(file.take(body)));
        let Frame::Begin { schema, taken_at } = read_frame(&mut frames)? else {
            return Err(BackupError::Malformed("it has no beginning".to_owned()));
        };
        if schema as usize > migrations::LATEST {
            return Err(BackupError::Newer);
        }
        let (file, checksum) = (PathBuf::from(path), hex::encode(checksum));
        Ok(Self {
            frames,
            backup: Backup { file, taken_at, bytes, checksum },
            schema: schema as usize,
        })
    }

    pub fn read(&mut self) -> Result<Frame, BackupError> {
        read_frame(&mut self.frames)
    }
}

fn read_frame(frames: &mut impl Read) -> Result<Frame, BackupError> {
    let mut read = || {
        let (mut length, mut bytes) = ([0; 4], Vec::new());
        frames.read_exact(&mut length)?;
        let length = u32::from_le_bytes(length).min(MOST_FRAME_BYTES);
        frames.take(length.into()).read_to_end(&mut bytes)?;
        postcard::from_bytes(&bytes).map_err(io::Error::other)
    };
    read().map_err(|error| BackupError::Malformed(error.to_string()))
}
