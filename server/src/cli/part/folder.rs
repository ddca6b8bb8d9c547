//! A part as a folder.

use std::{
    fmt::Display,
    fs::{self, File},
    io::Read,
    path::Path,
};

use parts::{FILE_BYTES, MANIFEST_FILE, Tally};
use walkdir::{DirEntry, WalkDir};

use crate::cli::Failure;

type Files = Vec<(String, Vec<u8>)>;

fn cannot(verb: &str, path: &Path, cause: impl Display) -> Failure {
    Failure::Failed(format!("Cannot {verb} {}: {cause}.", path.display()))
}

/// Hidden files are left out. Every limit is checked before anything is read.
pub fn read(folder: &Path) -> Result<Files, Failure> {
    if folder.is_file() {
        return Err(Failure::Usage(format!(
            "Give the folder that holds {MANIFEST_FILE}, and not a file."
        )));
    }
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b".");
    let (mut found, mut tally) = (Vec::new(), Tally::default());
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| cannot("read", folder, error))?;
        if entry.file_type().is_dir() || entry.depth() == 0 {
            continue;
        } else if !entry.file_type().is_file() {
            return Err(cannot(
                "pack",
                entry.path(),
                "it is a link or a device, and a part holds only files",
            ));
        }
        let segments =
            entry.path().strip_prefix(folder).unwrap_or(entry.path()).iter().map(|it| it.to_str());
        let path = segments.collect::<Option<Vec<_>>>().map(|it| it.join("/"));
        let path = path.ok_or_else(|| cannot("pack", entry.path(), "its name is not UTF-8"))?;
        if !path.eq_ignore_ascii_case(MANIFEST_FILE) {
            tally.add(
                &path,
                entry.metadata().map_err(|error| cannot("read", entry.path(), error))?.len(),
            )?;
        }
        found.push((path, entry.into_path()));
    }
    let read = |(path, place): (String, std::path::PathBuf)| {
        let mut data = Vec::new();
        let read =
            File::open(&place).and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut data));
        read.map(|_| (path, data)).map_err(|error| cannot("read", &place, error))
    };
    found.into_iter().map(read).collect()
}

/// Returns their paths.
pub fn write(folder: &Path, files: Files) -> Result<Vec<String>, Failure> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(cannot("write into", folder, "it is not empty"));
    }
    let write = |(path, data): (String, Vec<u8>)| {
        let place = folder.join(&path);
        let written = fs::create_dir_all(place.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&place, data));
        written.map(|()| path).map_err(|error| cannot("write", &place, error))
    };
    files.into_iter().map(write).collect()
}
