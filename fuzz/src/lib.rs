//! What the targets share.
//!
//! A target is a function that reads an input and uses what it read, and returns `None` if the input was refused.
//! It comes with seeds, none of which may be refused.

pub mod fights;
pub mod mutating;
pub mod runs;
pub mod tables;

use std::{env, fs, path::Path};

/// Between the frames or files of one input. Unlike a length, it survives a change beside it.
const SEPARATOR: &[u8] = b"\n~~\n";

/// `$form` is `text` or `binary`, and says how inputs are changed besides in libFuzzer's own ways.
#[macro_export]
macro_rules! target {
    ($read:ident, $seeds:ident, $form:ident) => {
        libfuzzer_sys::fuzz_target!(init: $crate::sow($read, $seeds), |input: &[u8]| {
            $read(input);
        });
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
            match $crate::mutating::$form(&buffer[..size], seed).filter(|it| it.len() <= most) {
                Some(changed) => {
                    buffer[..changed.len()].copy_from_slice(&changed);
                    changed.len()
                }
                None => libfuzzer_sys::fuzzer_mutate(buffer, size, most),
            }
        });
    };
}

/// The bytes of one of the repository's files.
#[macro_export]
macro_rules! fixture {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../", $path)).as_slice()
    };
}

/// Writes the seeds into the folder that `EMBERWAKE_FUZZ_CORPUS` names, if it is set.
pub fn sow(read: fn(&[u8]) -> Option<()>, seeds: fn() -> Vec<Vec<u8>>) {
    let Some(corpus) = env::var_os("EMBERWAKE_FUZZ_CORPUS") else { return };
    for (index, seed) in seeds().iter().enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{index}"));
        fs::write(&path, seed).expect("the corpus can be written");
        assert!(read(seed).is_some(), "{} is refused", path.display());
    }
}

pub fn pieces(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(input);
    std::iter::from_fn(move || {
        let all = rest?;
        let end = all.windows(SEPARATOR.len()).position(|it| it == SEPARATOR);
        rest = end.map(|end| &all[end + SEPARATOR.len()..]);
        Some(&all[..end.unwrap_or(all.len())])
    })
}

pub fn joined(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    Vec::from_iter(pieces.into_iter().map(|it| it.as_ref().to_vec())).join(SEPARATOR)
}

/// A seed for each line.
pub fn lines(file: &[u8]) -> Vec<Vec<u8>> {
    file.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect()
}
