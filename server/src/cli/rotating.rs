//! A log file that is replaced once it reaches 10 MB, of which the last three stay.
//!
//! An owner whose disk is full deletes old logs, so no file here is assumed to exist. The
//! `file-rotate` crate panics on that.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

const FILE_BYTES: u64 = 10 << 20;
const OLD_FILES: u32 = 3;

pub struct RotatingFile(PathBuf);

impl RotatingFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let log = Self(std::path::absolute(path)?);
        if !log.file()?.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        Ok(log)
    }

    /// Opened for each line, which are few. So it can be deleted, or shared by two processes.
    fn file(&self) -> io::Result<File> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        fs::create_dir_all(self.0.parent().unwrap_or(&self.0))?;
        options.create(true).append(true).open(&self.0)
    }

    fn rotate(&self) -> io::Result<()> {
        let old = |age: u32| self.0.with_added_extension(age.to_string());
        for age in (1..OLD_FILES).rev() {
            let _ = fs::rename(old(age), old(age + 1));
        }
        fs::rename(&self.0, old(1))
    }
}

/// Each write is one whole line, or as on a full disk nothing.
impl Write for RotatingFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.0.metadata().is_ok_and(|file| file.len() >= FILE_BYTES) {
            self.rotate()?;
        }
        let mut file = self.file()?;
        let length = file.metadata()?.len();
        file.write_all(line).inspect_err(|_| drop(file.set_len(length)))?;
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_file_is_replaced_between_lines_and_the_last_three_stay() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join("logs").join(name);
        let mut log = RotatingFile::open(&at("e.log")).unwrap();
        let mut write = |letters: &str| {
            for letter in letters.split(' ') {
                let over_a_third = letter.repeat(FILE_BYTES as usize / 3 + 7) + "\n";
                log.write_all(over_a_third.as_bytes()).unwrap();
            }
        };
        let initials = |name| {
            fs::read_to_string(at(name)).unwrap().lines().map(|line| &line[..1]).collect::<String>()
        };

        write("a b c d e f g h i j k l m n");
        assert_eq!(
            ["e.log.3", "e.log.2", "e.log.1", "e.log"].map(initials),
            ["def", "ghi", "jkl", "mn"]
        );
        assert_eq!(fs::read_dir(at("")).unwrap().count(), 4);

        fs::remove_dir_all(at("")).unwrap();
        write("o p q r");
        assert_eq!(["e.log.1", "e.log"].map(initials), ["opq", "r"]);
    }
}
