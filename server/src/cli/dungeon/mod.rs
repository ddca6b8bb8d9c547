//! `emberwake dungeon`. Neither command touches a realm.

mod report;
mod simulate;
mod table;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::{Args, Subcommand};
use combat::content::{ContentPack, Source, built_in_sources};
use serde_json::json;
use terms::ContentError;

use super::{Failure, Output};

/// The namespace of the files that `--content` names.
const OWN: &str = "own";

#[derive(Subcommand)]
pub enum DungeonCommand {
    /// List the dungeons and their bosses
    List(ContentFlags),
    /// Play a dungeon many times with companions, on all cores, and report how it went
    Sim(simulate::Flags),
}

#[derive(Args)]
pub struct ContentFlags {
    /// A content file of your own, or a folder of them, to check and add to what is built in
    #[arg(long, value_name = "PATH")]
    content: Option<PathBuf>,
}

impl ContentFlags {
    fn load(&self) -> Result<Arc<ContentPack>, Failure> {
        let load = || {
            let mut sources = built_in_sources();
            for file in self.content.as_deref().map(files_at).transpose()?.unwrap_or_default() {
                let name = file.display().to_string();
                let saved = fs::read(&file).map_err(|error| unreadable(&file, &error))?;
                sources.push(Source::read(OWN, &name, &saved)?);
            }
            ContentPack::load(&sources)
        };
        load().map_err(|error| Failure::Failed(error.to_string()))
    }
}

fn unreadable(path: &Path, cause: &dyn std::fmt::Display) -> ContentError {
    ContentError::new(&path.display().to_string(), cause.to_string())
}

/// In order of name, so that a pack's hash does not depend on the disk.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, ContentError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|error| unreadable(path, &error))?;
    // Editors and macOS leave hidden copies beside the real ones.
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
            && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    files.sort();
    if files.is_empty() { Err(unreadable(path, &"it holds no .toml file")) } else { Ok(files) }
}

pub fn run(command: &DungeonCommand, output: Output) -> Result<(), Failure> {
    match command {
        DungeonCommand::List(flags) => list(&*flags.load()?, output),
        DungeonCommand::Sim(flags) => simulate::run(flags, output)?,
    }
    Ok(())
}

fn list(content: &ContentPack, output: Output) {
    let (mut json, mut table) = (Vec::new(), table::Table::new(&["id", "name", "level", "bosses"]));
    for (id, dungeon) in content.dungeons.iter() {
        let (id, name, level) = (content.dungeons.id(id), &dungeon.name, dungeon.level);
        let bosses = || dungeon.bosses(content).map(|(_, boss)| boss);
        let names: Vec<_> = bosses().map(|boss| content.creatures[boss].name.as_str()).collect();
        table.row(&[&id, name, &level, &names.join(", ")]);
        let bosses = bosses()
            .zip(names)
            .map(|(boss, name)| json!({ "id": content.creatures.id(boss), "name": name }));
        json.push(
            json!({ "id": id, "name": name, "level": level, "bosses": Vec::from_iter(bosses) }),
        );
    }
    output.print(&json.into(), &table.to_string());
}
