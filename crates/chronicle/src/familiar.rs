//! What people call each other once the full name has been said.
//!
//! Only the realm's own given names are ever cut loose, so "Old Tom" is never called "Old".

use std::{collections::BTreeSet, sync::LazyLock};

use serde::Deserialize;
use world::content::parse;

/// The rest of the file is checked by those who read it.
#[derive(Deserialize)]
struct NameFile {
    given: BTreeSet<String>,
}

static NAMES: LazyLock<NameFile> = LazyLock::new(|| {
    parse("names.toml", include_str!("../../../content/names.toml"))
        .expect("the names are compiled in, and a test loads them")
});

pub fn given_name(name: &str) -> &str {
    name.split(' ').next().filter(|first| NAMES.given.contains(*first)).unwrap_or(name)
}
