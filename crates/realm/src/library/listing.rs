//! What the command line reads of the parts.

use api::Refusal;
use parts::MANIFEST_FILE;
use serde::Serialize;

use super::Files;
use crate::{Realm, store::Part};

#[derive(Serialize)]
pub struct PartSummary {
    pub id: String,
    pub name: String,
    pub version: String,
    pub shared: bool,
    pub in_use: bool,
    /// `HOST/ID`, of one that was added.
    pub origin: Option<String>,
}

impl Realm {
    pub async fn parts(&self) -> Result<Vec<PartSummary>, Refusal> {
        let summary = |part: &Part| PartSummary {
            id: part.id().to_owned(),
            name: part.manifest.name().to_owned(),
            version: part.manifest.version().to_owned(),
            shared: part.is_shared,
            in_use: part.is_in_use,
            origin: part.origin.as_ref().map(|it| it.address.clone()),
        };
        Ok(self.library.stock().await?.present().map(summary).collect())
    }

    /// The latest version with its manifest, and with any edit that was made here.
    pub async fn part_files(&self, id: &str) -> Result<Files, Refusal> {
        let stock = self.library.stock().await?;
        let (part, mut reader) = (stock.known(id)?, self.store.read().await?);
        let mut files = vec![(
            MANIFEST_FILE.to_owned(),
            format!("{:#}\n", serde_json::json!(part.manifest)).into_bytes(),
        )];
        for file in part.manifest.files() {
            let edited =
                part.texts.content.clone().filter(|_| {
                    part.is_edited && file.path.eq_ignore_ascii_case(parts::CONTENT_FILE)
                });
            let stored = reader.part_file(part.number, part.manifest.version(), &file.path).await?;
            files.push((
                file.path,
                edited.map(String::into_bytes).or(stored).ok_or_else(Refusal::internal)?,
            ));
        }
        Ok(files)
    }
}
