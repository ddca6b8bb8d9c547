//! Parts of the realm's own: packed from files, written on a page, or imported from a game's spells.

use std::{cmp::Ordering, path::Path, sync::Arc};

use api::{
    Code, Refusal,
    commands::{ImportSpells, PartFile, WritePart},
    views::ImportReport,
};
use base64::{Engine, engine::general_purpose::STANDARD};
use imports::SpellFiles;
use parts::{Bundle, CONTENT_FILE, Copied, Manifest, Role, Texts, compare_versions, id_from};
use terms::Keyword;

use super::{
    Change, Files, Plan, Stock,
    adding::{edited, name_taken},
    off_thread, packed, recipes, wrong_state,
};
use crate::{Realm, store::Part};

const MOST_VERSIONS: usize = 50;

pub fn decoded(files: Vec<PartFile>) -> Result<Files, Refusal> {
    let decode = |PartFile { path, data }| {
        let bytes = STANDARD
            .decode(data.rsplit(',').next().unwrap_or_default().trim_start_matches("data:"));
        let refuse = |_| {
            Refusal::invalid(
                "files",
                format!("The data of {} is not base64.", parts::excerpt(&path)),
            )
        };
        Ok((path.clone(), bytes.map_err(refuse)?))
    };
    files.into_iter().map(decode).collect()
}

/// The part of the realm's own that has this id, if there is one.
pub fn own<'a>(stock: &'a Stock, id: &str) -> Result<Option<&'a Part>, Refusal> {
    match stock.parts.iter().find(|it| it.id() == id) {
        Some(part) if part.origin.is_some() => Err(name_taken(part)),
        found => Ok(found),
    }
}

/// Adds a version to a part of the realm's own. If the part is shared, so is that.
pub fn add_version(stock: &Stock, mut bundle: Bundle) -> Result<Change, Refusal> {
    let asks_to_share = bundle.manifest.get("share") == true;
    bundle.manifest = bundle.manifest.without("share");
    let (before, manifest) = (own(stock, bundle.manifest.id())?, bundle.manifest.clone());
    let (name, version) = (manifest.name(), manifest.version());
    let mut change = match before.map(|it| (it, compare_versions(version, it.manifest.version()))) {
        Some((part, Ordering::Equal)) if part.manifest == manifest => {
            Change::new(part.clone(), format!("{name} {version} is already packed."))
        }
        Some((part, Ordering::Equal | Ordering::Less)) => {
            let latest = part.manifest.version();
            let message = format!(
                "{name} has a version {latest}, and a version is never altered. Give this a higher one."
            );
            return Err(Refusal::new(Code::Conflict, message).at("version"));
        }
        Some((part, _)) if part.versions.len() >= MOST_VERSIONS => {
            let message =
                format!("A part has at most {MOST_VERSIONS} versions. Go on under another id.");
            return Err(Refusal::new(Code::LimitReached, message));
        }
        _ => Change::to_version(
            stock,
            before,
            Arc::new(bundle),
            true,
            format!("Packed {name} {version}."),
        )?,
    };
    if asks_to_share || change.part.is_shared {
        change.part.share()?;
        change.summary.push_str(" It is shared.");
    }
    Ok(change)
}

pub fn pack(files: Files) -> Result<Plan, Refusal> {
    let opened = Bundle::open(files)?;
    Ok(Arc::new(move |stock| {
        let bundle = packed(stock, opened.clone())?;
        let id = bundle.manifest.id();
        if own(stock, id)?.is_some_and(|it| {
            recipes::is_edited(stock, it) && it.texts.recipe != bundle.texts.recipe
        }) {
            let message = format!(
                "The recipe of {id} was edited here, and that would be lost. Copy the recipe to that part first."
            );
            return Err(Refusal::new(Code::Conflict, message));
        }
        add_version(stock, bundle)
    }))
}

fn only_content(text: &str) -> Copied {
    [(CONTENT_FILE.to_owned(), text.as_bytes().to_vec())].into()
}

/// In place, since what was fetched or imported has no versions of this realm's.
fn edit(part: &Part, content: &str) -> Result<Change, Refusal> {
    let texts =
        Texts { content: Texts::among(&only_content(content))?.content, ..part.texts.clone() };
    let trimmed = |it: &Texts| it.content.as_ref().map(|text| text.trim().to_owned());
    let is_edited = part.is_edited || trimmed(&texts) != trimmed(&part.texts);
    let summary = format!("Edited {} for this realm.", part.manifest.name());
    Ok(Change::new(Part { texts, is_edited, ..part.clone() }, summary))
}

impl Realm {
    pub(super) async fn write_part(
        &self,
        WritePart { part, name, content, version }: WritePart,
    ) -> Result<Plan, Refusal> {
        let (stock, content) = (self.library.stock().await?, format!("{}\n", content.trim_end()));
        let is_named = part.is_some();
        let id = part.map(|it| it.trim().to_lowercase()).or(name.as_deref().map(id_from));
        let id = id.ok_or_else(|| Refusal::invalid("name", "Give the part a name."))?;
        let (mut manifest, mut files) = match stock.find(&id) {
            Some(part) if !is_named => return Err(name_taken(part)),
            Some(part) if part.texts.content.is_none() => {
                return Err(wrong_state(format!(
                    "{} has no {CONTENT_FILE}.",
                    part.manifest.name()
                )));
            }
            Some(part) if part.origin.is_some() || part.manifest.is_private() => {
                return Ok(Arc::new(move |stock| edit(stock.known(&id)?, &content)));
            }
            Some(_) => {
                let (mut manifest, files) = Bundle::open(self.part_files(&id).await?)?;
                manifest.set("version", manifest.next_version());
                (manifest, files)
            }
            None => {
                let role = Texts::among(&only_content(&content))?.role(&Manifest::default());
                (Manifest::new(&id, &id, role.kind()), Copied::new())
            }
        };
        for (key, typed) in [("name", name), ("version", version)] {
            typed.into_iter().for_each(|it| manifest.set(key, it.trim()));
        }
        files.retain(|path, _| !path.eq_ignore_ascii_case(CONTENT_FILE));
        files.extend(only_content(&content));
        Ok(Arc::new(move |stock| {
            add_version(stock, packed(stock, (manifest.clone(), files.clone()))?)
        }))
    }

    pub(super) async fn import_spells(&self, import: ImportSpells) -> Result<Plan, Refusal> {
        let ImportSpells { folder, ids, class, part, overwrite } = import;
        let storm = self.library.built_in().map_err(|_| Refusal::internal())?;
        let read = move || {
            SpellFiles::open(Path::new(folder.trim()))?.import(&ids, class, storm.content())
        };
        let spells = off_thread(read).await?;
        let id =
            part.map_or_else(|| format!("{}-spells", class.key()), |it| it.trim().to_lowercase());
        let mut manifest =
            Manifest::new(&id, &format!("Spells for the {}", class.label()), Role::Class.kind());
        manifest.set("provenance.source", "imported");
        manifest.set("_private", true);
        Ok(Arc::new(move |stock| {
            let (before, mut manifest) = (own(stock, &id)?, manifest.clone());
            match before {
                Some(part) if !part.manifest.is_private() => return Err(name_taken(part)),
                Some(part) if part.is_edited && overwrite != Some(true) => {
                    return Err(edited(part));
                }
                Some(part) => manifest.set("version", part.manifest.next_version()),
                None => {}
            }
            let bundle = Arc::new(packed(stock, (manifest, only_content(&spells.content)))?);
            let summary = format!("Imported spells for the {} as the part {id}.", class.label());
            let report =
                ImportReport { summary: spells.summary(class), warnings: spells.warnings.clone() };
            Ok(Change {
                report: Some(report),
                ..Change::to_version(stock, before, bundle, false, summary)?
            })
        }))
    }
}
