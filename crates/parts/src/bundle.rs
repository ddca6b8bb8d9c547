//! One version of a part, whole and checked.

use std::collections::BTreeMap;

use api::Refusal;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    FileEntry, MANIFEST_FILE, Manifest, Tally, Texts,
    audit::{self, Cost},
    faulty, sketch,
};

/// The preview of a part that brings none. It is drawn again at each packing.
const SKETCH_FILE: &str = "sketch.svg";

type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone)]
pub struct Bundle {
    pub manifest: Manifest,
    pub files: Files,
    pub texts: Texts,
}

fn cost_of(files: &Files) -> Result<Option<Cost>, Refusal> {
    let models = files.iter().filter(|(path, _)| audit::is_model(path));
    let cost = |(path, data): (&String, &Vec<u8>)| {
        audit::glb(&data[..], data.len() as u64).map_err(|cause| faulty(format!("{path}: {cause}")))
    };
    Ok(models.map(cost).collect::<Result<Vec<_>, _>>()?.into_iter().reduce(Cost::plus))
}

/// What it adds is also noted under `_needs`, so that it can go again with the content that named it.
fn name_needs(
    manifest: &mut Manifest,
    texts: &Texts,
    address_of: impl Fn(&str) -> String,
) -> Result<(), Refusal> {
    let noted = Vec::<String>::deserialize(manifest.get("_needs")).unwrap_or_default();
    let all = manifest.required().into_iter().zip(manifest.required_ids());
    let (given, ids): (Vec<_>, Vec<_>) =
        all.filter(|(written, _)| !noted.contains(written)).unzip();
    let others = texts.entries()?.namespaces().into_iter();
    let found = Vec::from_iter(
        others.filter(|id| id != manifest.id() && !ids.contains(id)).map(|id| address_of(&id)),
    );
    if found != noted {
        manifest.set("requires.parts", [given, found.clone()].concat());
        manifest.set("_needs", found);
    }
    Ok(())
}

impl Bundle {
    /// Takes the manifest from among the files.
    pub fn open(files: Vec<(String, Vec<u8>)>) -> Result<(Manifest, Files), Refusal> {
        let (mut manifest, mut others, mut tally) = (None, Files::new(), Tally::default());
        for (path, data) in files {
            if manifest.is_none() && path.eq_ignore_ascii_case(MANIFEST_FILE) {
                manifest = Some(Manifest::read(&data)?);
            } else {
                tally.add(&path, data.len() as u64)?;
                others.insert(path, data);
            }
        }
        let missing = || faulty(format!("There is no {MANIFEST_FILE} among the files"));
        Ok((manifest.ok_or_else(missing)?, others))
    }

    /// Fills in `files`, `cost`, `requires` and a preview. `address_of` says where another part is from.
    pub fn pack(
        mut manifest: Manifest,
        mut files: Files,
        address_of: impl Fn(&str) -> String,
    ) -> Result<Self, Refusal> {
        if files.is_empty() {
            return Err(faulty(format!("A part needs a file besides {MANIFEST_FILE}")));
        }
        let texts = Texts::among(&files)?;
        if (manifest.get("preview.image").is_null()
            || manifest.text("preview.image") == SKETCH_FILE)
            && let Some(drawn) = sketch::of(&texts)
        {
            files.insert(SKETCH_FILE.to_owned(), drawn.into_bytes());
            manifest.set("preview.image", SKETCH_FILE);
        }
        name_needs(&mut manifest, &texts, address_of)?;

        let before = manifest.get("files").as_array().cloned().unwrap_or_default();
        let entry = |(path, data): (&String, &Vec<u8>)| {
            let FileEntry { sha256, bytes, .. } = FileEntry::of(path, data);
            let kept = before.iter().find(|it| it["path"] == **path).cloned();
            let mut entry = kept.unwrap_or_else(|| json!({"path": path}));
            (entry["sha256"], entry["bytes"]) = (json!(sha256), json!(bytes));
            entry
        };
        manifest.set("files", Value::from_iter(files.iter().map(entry)));
        for (key, count) in cost_of(&files)?.iter().flat_map(Cost::fields) {
            manifest.set(&format!("cost.{key}"), count);
        }
        manifest.set("cost.bytes", files.values().map(Vec::len).sum::<usize>());
        manifest.check()?;
        Ok(Self { manifest, files, texts })
    }

    /// For files that were each verified against the manifest as they came.
    pub fn received(manifest: Manifest, files: Files) -> Result<Self, Refusal> {
        cost_of(&files)?;
        Ok(Self { texts: Texts::among(&files)?, manifest, files })
    }

    pub fn bytes(&self) -> u64 {
        self.files.values().map(|data| data.len() as u64).sum()
    }
}
