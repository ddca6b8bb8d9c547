//! `emberwake import spells`.

use std::path::{self, PathBuf};

use api::commands::{Command, ImportSpells};
use clap::Args;
use combat::content::ContentPack;
use imports::SpellFiles;
use serde_json::json;
use terms::{Class, Keyword};

use super::{Failure, Output, StoreFlags, console, keyword};

#[derive(Args)]
pub struct Flags {
    /// It holds Spell.dbc, SpellCastTimes.dbc, SpellDuration.dbc, SpellRadius.dbc and SpellRange.dbc
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The spells, such as 133,172
    #[arg(long, value_delimiter = ',', required = true, value_parser = |it: &str| it.trim().parse::<u32>())]
    ids: Vec<u32>,
    /// The class that learns them, such as rimeweaver
    #[arg(long, value_parser = keyword::<Class>)]
    class: Class,
    /// The part's id. An earlier import under it is replaced [default: CLASS-spells]
    #[arg(long, value_name = "ID")]
    part: Option<String>,
    /// Replace it even if it was edited here
    #[arg(long)]
    overwrite: bool,
    /// Print what they would become, and store nothing
    #[arg(long)]
    dry_run: bool,
}

pub async fn import(flags: Flags, store: &StoreFlags, output: Output) -> Result<(), Failure> {
    let Flags { folder, ids, class, part, overwrite, dry_run } = flags;
    let content = ContentPack::built_in().map_err(|error| Failure::Failed(error.to_string()))?;
    let spells = SpellFiles::open(&folder)?.import(&ids, class, &content)?;
    let part = part.unwrap_or_else(|| format!("{}-spells", class.key()));
    let report = json!({
        "part": part, "taught": spells.taught, "triggered": spells.triggered, "warnings": spells.warnings, "content": spells.content,
    });
    let mut lines = [&spells.warnings[..], &[spells.summary(class)]].concat();
    if dry_run {
        lines.insert(0, spells.content);
        lines.push("Nothing was stored.".to_owned());
    } else {
        let folder = path::absolute(&folder).unwrap_or(folder).to_string_lossy().into_owned();
        let command = Command::from(ImportSpells {
            folder,
            ids,
            class,
            part: Some(part),
            overwrite: Some(overwrite),
        });
        lines.extend(
            console::give(store.open().await?, json!(command).to_string().as_bytes()).await?.text,
        );
    }
    output.print(&report, &lines.join("\n"));
    Ok(())
}
