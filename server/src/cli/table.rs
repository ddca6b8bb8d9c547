//! The encounter budget, and imports for the table.

use std::{
    fs,
    path::{Path, PathBuf},
};

use api::{
    commands::{Command, ImportCharacter, ImportMonsters, ImportedFile},
    limits::LARGE_BODY_BYTES,
};
use clap::{Args, Subcommand};
use serde_json::json;
use table::Budget;

use super::{Failure, Output, StoreFlags, console, spells};

#[derive(Subcommand)]
pub enum TableCommand {
    /// Print the experience that a party's encounter may be worth
    Budget {
        /// One for each character, such as 3,3,3
        #[arg(long, value_delimiter = ',', required = true, value_parser = |it: &str| it.trim().parse::<u8>())]
        levels: Vec<u8>,
    },
}

#[derive(Subcommand)]
pub enum ImportCommand {
    /// Read a Roll20 character's JSON file into the staff's bestiary
    Character(Source),
    /// Read the monsters of an Open5e v2 folder into it
    Monsters(Source),
    /// Teach a class spells from a 3.3.5a client's Spell.dbc, as a part that is never shared
    Spells(spells::Flags),
}

#[derive(Args)]
pub struct Source {
    path: PathBuf,
    /// Report what it would do, and store nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn budget(
    TableCommand::Budget { levels }: TableCommand,
    output: Output,
) -> Result<(), Failure> {
    let budget @ Budget { low, moderate, high } =
        Budget::of(&levels).map_err(|refusal| Failure::Usage(refusal.message))?;
    output.print(&json!(budget), &format!("Low {low} XP, moderate {moderate} XP, high {high} XP."));
    Ok(())
}

fn read(path: &Path) -> Result<ImportedFile, Failure> {
    let failed =
        |cause: String| Failure::Failed(format!("Cannot read {}: {cause}.", path.display()));
    if fs::metadata(path).is_ok_and(|it| it.len() > LARGE_BODY_BYTES as u64) {
        return Err(failed(format!("it is over {} MB", LARGE_BODY_BYTES >> 20)));
    }
    let bytes = fs::read(path).map_err(|error| failed(error.to_string()))?;
    let encoding = if bytes.contains(&0) {
        "it is saved as UTF-16, or is not text"
    } else {
        "it is not UTF-8 text"
    };
    let text =
        String::from_utf8(bytes).map_err(|_| failed(format!("{encoding}. Save it as UTF-8")))?;
    Ok(ImportedFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        text,
    })
}

/// A file by itself, or a folder's files about creatures.
fn read_all(path: &Path) -> Result<Vec<ImportedFile>, Failure> {
    let Ok(entries) = fs::read_dir(path) else { return Ok(vec![read(path)?]) };
    let is_wanted =
        |name: &str| ["creature.json", "creatureaction.json", "creaturetrait.json"].contains(&name);
    let mut paths = Vec::from_iter(
        entries
            .flatten()
            .filter(|it| is_wanted(&it.file_name().to_string_lossy().to_lowercase()))
            .map(|it| it.path()),
    );
    paths.sort();
    paths.iter().map(|it| read(it)).collect()
}

pub async fn import(
    command: ImportCommand,
    store: &StoreFlags,
    output: Output,
) -> Result<(), Failure> {
    let (mut report, summary, mut warnings, stored, is_dry): (_, _, _, Command, _) = match command {
        ImportCommand::Spells(flags) => return spells::import(flags, store, output).await,
        ImportCommand::Character(Source { path, dry_run }) => {
            let file = read(&path)?.text;
            let found = imports::character(&file)?;
            let sheet = &found.sheet;
            let report = json!({
                "name": sheet.name, "level": sheet.level, "hit_points_max": sheet.hit_points, "armor_class": sheet.armor_class, "speed": sheet.speed,
            });
            (
                report,
                found.summary(),
                found.warnings,
                ImportCharacter { file, dry_run: None }.into(),
                dry_run,
            )
        }
        ImportCommand::Monsters(Source { path, dry_run }) => {
            let files = read_all(&path)?;
            let found =
                imports::monsters(&Vec::from_iter(files.iter().map(|it| (&*it.name, &*it.text))))?;
            let [whole, part, none] = found.actions;
            let report = json!({
                "monsters": found.sheets.len(), "actions_automated": whole, "actions_partly_automated": part,
                "actions_not_automated": none, "traits_not_automated": found.traits,
            });
            (
                report,
                found.summary(),
                found.warnings,
                ImportMonsters { files, dry_run: None }.into(),
                dry_run,
            )
        }
    };
    if !is_dry {
        let outcome =
            console::give(store.open().await?, json!(stored).to_string().as_bytes()).await?;
        warnings = outcome.import.map_or(warnings, |it| it.warnings);
    }
    let ending = if is_dry { "Nothing was stored." } else { "Imported." };
    let text = [&warnings[..], &[summary, ending.to_owned()]].concat().join("\n");
    report["warnings"] = json!(warnings);
    output.print(&report, &text);
    Ok(())
}
