//! Parts: pieces of a realm, in Homie's published format. It is pure. docs/parts.md has the rules.

mod address;
pub mod audit;
mod bundle;
mod copying;
mod entries;
mod files;
mod manifest;
mod sketch;
mod texts;

pub use address::{Address, INDEX_PATH};
pub use bundle::Bundle;
pub use copying::{Copied, Piece};
pub use entries::Entries;
pub use files::{FileEntry, Tally, encoded_path};
pub use manifest::{Manifest, aspect, compare_versions, id_from};
pub use texts::{Affix, CONTENT_FILE, RECIPE_FILE, Recipe, Role, Texts};

pub const MANIFEST_FILE: &str = "part.json";
pub const MOST_FILES: usize = 400;
pub const FILE_BYTES: u64 = 25 << 20;
pub const PART_BYTES: u64 = 100 << 20;
pub const MANIFEST_BYTES: u64 = 256 << 10;
pub const INDEX_BYTES: u64 = 4 << 20;

/// For a fault in what a part holds, which is no one field of a command.
fn faulty(cause: impl std::fmt::Display) -> api::Refusal {
    api::Refusal::new(api::Code::InvalidField, format!("{cause}."))
}

pub fn too_large(what: &str, most: u64) -> api::Refusal {
    let message = format!("{what} is over the limit of {}.", size_in_words(most));
    api::Refusal::new(api::Code::TooLarge, message)
}

pub fn size_in_words(bytes: u64) -> String {
    match bytes {
        ..0x400 => format!("{bytes} bytes"),
        0x400..0x10_0000 => format!("{} KiB", bytes.div_ceil(1 << 10)),
        _ => format!("{} MiB", (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0),
    }
}

/// A stranger's words, cut to what a message can quote.
pub fn excerpt(text: &str) -> String {
    text.chars().filter(|it| !it.is_control()).take(80).collect()
}
