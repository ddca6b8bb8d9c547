//! `emberwake part`.

mod folder;

use std::path::PathBuf;

use api::commands::{AddPart, Command, CopyToPart, RemovePart, SharePart, UpdatePart, UsePart};
use clap::Subcommand;
use serde_json::json;

use super::{Failure, Output, StoreFlags, console};

#[derive(Subcommand)]
pub enum PartCommand {
    /// List the realm's parts
    List,
    /// Store a folder with a part.json as a version of a part, and put it to use
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Make a part of a piece of this realm, with all that it needs
    Copy {
        /// Such as dungeon/drowned-bell, boss/sexton-marl, class/bulwark, affix/squall or recipe/Firebrand
        piece: String,
        /// The part's [default: made from the piece's name]
        id: Option<String>,
    },
    /// Write a part's files into an empty folder, to use them or to edit and pack them
    Export {
        id: String,
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Put a part in the visitor address's gallery
    Share {
        id: String,
        /// One sentence, if its part.json has none
        #[arg(long, value_name = "TEXT")]
        summary: Option<String>,
        /// Such as CC-BY-4.0
        #[arg(long, value_name = "SPDX")]
        license: Option<String>,
        /// Whom to credit
        #[arg(long, value_name = "TEXT")]
        attribution: Option<String>,
        /// original, generated or imported
        #[arg(long, value_name = "SOURCE")]
        provenance: Option<String>,
    },
    /// Take it out again
    Unshare { id: String },
    /// Fetch a part that another realm shares, check it, and put it to use
    Add {
        #[arg(value_name = "HOST/ID[@VERSION]")]
        address: String,
        /// If it is here already, replace what was edited here
        #[arg(long)]
        overwrite: bool,
    },
    /// Fetch an added part again, by default its latest version
    Update {
        #[arg(value_name = "ID[@VERSION]")]
        id: String,
        /// Replace what was edited here
        #[arg(long)]
        overwrite: bool,
    },
    /// Put a part's content into fights
    On { id: String },
    /// Keep a part, and take its content out of fights
    Off { id: String },
    /// Delete a part with all its versions
    Remove { id: String },
}

pub async fn run(command: PartCommand, store: &StoreFlags, output: Output) -> Result<(), Failure> {
    use PartCommand as C;
    let sharing = |part, shared| SharePart {
        part,
        shared: Some(shared),
        summary: None,
        license: None,
        attribution: None,
        source: None,
    };
    let command: Command = match command {
        C::List => return list(store, output).await,
        C::Export { id, folder } => {
            let realm = store.open().await?;
            let files = realm.part_files(&id).await;
            realm.close().await;
            let paths = folder::write(&folder, files?)?;
            output.print(
                &json!({"files": paths}),
                &format!("Wrote {} files into {}.", paths.len(), folder.display()),
            );
            return Ok(());
        }
        C::Pack { folder } => {
            let (files, realm) = (folder::read(&folder)?, store.open().await?);
            let outcome = realm.pack_from_console(files).await;
            realm.close().await;
            return outcome
                .map(|it| output.print(&json!(it), it.text.as_deref().unwrap_or_default()))
                .map_err(Failure::from);
        }
        C::Copy { piece, id } => CopyToPart { piece, part: id }.into(),
        C::Share { id, summary, license, attribution, provenance } => {
            SharePart { summary, license, attribution, source: provenance, ..sharing(id, true) }
                .into()
        }
        C::Unshare { id } => sharing(id, false).into(),
        C::Add { address, overwrite } => AddPart { address, overwrite: Some(overwrite) }.into(),
        C::Update { id, overwrite } => {
            let (part, version) =
                id.split_once('@').map_or((&*id, None), |(id, it)| (id, Some(it.to_owned())));
            UpdatePart { part: part.to_owned(), version, overwrite: Some(overwrite) }.into()
        }
        C::On { id } => UsePart { part: id, in_use: true }.into(),
        C::Off { id } => UsePart { part: id, in_use: false }.into(),
        C::Remove { id } => RemovePart { part: id }.into(),
    };
    let outcome = console::give(store.open().await?, json!(command).to_string().as_bytes()).await?;
    output.print(&json!(outcome), outcome.text.as_deref().unwrap_or_default());
    Ok(())
}

async fn list(store: &StoreFlags, output: Output) -> Result<(), Failure> {
    let realm = store.open().await?;
    let parts = realm.parts().await;
    realm.close().await;
    let parts = parts?;
    let line = |it: &realm::PartSummary| {
        let standing = match (&it.origin, it.shared) {
            (Some(origin), _) => format!("from {origin}"),
            (None, true) => "shared".to_owned(),
            (None, false) => "not shared".to_owned(),
        };
        format!(
            "{} {}: {}, {standing}{}",
            it.id,
            it.version,
            it.name,
            if it.in_use { "" } else { ", off" }
        )
    };
    let lines = Vec::from_iter(parts.iter().map(line)).join("\n");
    output.print(&json!(parts), if parts.is_empty() { "This realm has no parts." } else { &lines });
    Ok(())
}
