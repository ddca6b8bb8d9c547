//! Parts and their files, and what is public of them.

use parts::{Manifest, Role, Texts};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use terms::{RecipeId, WallTime};

use crate::store::{
    Reader, Result, Writer, blob,
    sql::{data, json},
};

const REVISION: &str = "parts_revision";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Part {
    pub number: u32,
    /// Of its latest version.
    pub manifest: Manifest,
    /// Those whose files are kept, the oldest first. With none, only the credit for its recipe is left of it.
    pub versions: Vec<String>,
    /// Those that have ever been shared.
    pub published: Vec<String>,
    /// Of all its files.
    pub bytes: u64,
    pub is_shared: bool,
    pub is_in_use: bool,
    /// As the realm uses them.
    pub texts: Texts,
    /// Since it was fetched or imported.
    pub is_edited: bool,
    /// `None` for one of the realm's own.
    pub origin: Option<Origin>,
    pub recipe: Option<RecipeLink>,
    pub awaits_world: bool,
    pub changed_at: WallTime,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// `HOST/ID`.
    pub address: String,
    pub studio: String,
}

/// The recipe that a part became, and the version that the part gave it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RecipeLink {
    pub id: RecipeId,
    pub version: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PublicPart {
    Shared(Listing),
    Added(Credit),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// As it is published, with `from` if that may be told.
    pub manifest: Manifest,
    pub versions: Vec<String>,
    pub role: Role,
    pub holds: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub name: String,
    pub version: String,
    pub license: String,
    pub attribution: String,
    pub source: String,
    pub origin: Origin,
    pub is_edited: bool,
}

impl Part {
    pub fn id(&self) -> &str {
        self.manifest.id()
    }

    pub fn is_removed(&self) -> bool {
        self.versions.is_empty()
    }
}

impl Reader {
    pub async fn parts_revision(&mut self) -> Result<u64> {
        self.count("SELECT value FROM counters WHERE name = $1", values![REVISION]).await
    }

    /// The oldest first.
    pub async fn parts(&mut self) -> Result<Vec<Part>> {
        self.all("SELECT data FROM parts ORDER BY id", Vec::new(), json).await
    }

    pub async fn parts_awaiting_world(&mut self) -> Result<Vec<Part>> {
        self.all("SELECT data FROM parts WHERE awaits_world = 1 ORDER BY id", Vec::new(), json)
            .await
    }

    pub async fn part_file(
        &mut self,
        part: u32,
        version: &str,
        path: &str,
    ) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT data FROM part_files WHERE part = $1 AND path = $2";
        self.first(sql, values![part, &*format!("{version}/{path}")], data).await
    }

    pub async fn public_parts(&mut self) -> Result<Vec<PublicPart>> {
        self.all("SELECT data FROM public_parts ORDER BY part", Vec::new(), json).await
    }

    pub async fn public_part_file(&mut self, id: &str, path: &str) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT data FROM public_part_files WHERE part = $1 AND path = $2";
        self.first(sql, values![id, path], data).await
    }
}

impl Writer {
    /// One with no number yet is given one.
    pub async fn save_part(&mut self, part: &mut Part) -> Result<()> {
        if part.number == 0 {
            part.number = self.next_id("parts").await? as u32;
        }
        let sql = "INSERT INTO parts (id, awaits_world, data) VALUES ($1, $2, $3) \
                   ON CONFLICT (id) DO UPDATE SET awaits_world = $2, data = $3";
        self.execute(sql, values![part.number, part.awaits_world, blob::to_json(part)]).await?;
        self.next_id(REVISION).await.map(drop)
    }

    pub async fn delete_part(&mut self, part: u32) -> Result<()> {
        self.execute("DELETE FROM parts WHERE id = $1", values![part]).await?;
        self.next_id(REVISION).await.map(drop)
    }

    pub async fn save_part_file(
        &mut self,
        part: u32,
        version: &str,
        path: &str,
        data: Vec<u8>,
    ) -> Result<()> {
        let sql = "INSERT INTO part_files (part, path, data) VALUES ($1, $2, $3) \
                   ON CONFLICT (part, path) DO UPDATE SET data = $3";
        self.execute(sql, values![part, &*format!("{version}/{path}"), data]).await.map(drop)
    }

    pub async fn delete_part_files(&mut self, part: u32, version: &str) -> Result<()> {
        // A version holds no character that LIKE treats apart.
        let sql = "DELETE FROM part_files WHERE part = $1 AND path LIKE $2";
        self.execute(sql, values![part, &*format!("{version}/%")]).await.map(drop)
    }

    /// With `None` it is withdrawn, files and all.
    pub async fn publish_part(&mut self, id: &str, shown: Option<&PublicPart>) -> Result<()> {
        self.execute("DELETE FROM public_parts WHERE part = $1", values![id]).await?;
        match shown {
            Some(shown) => {
                let sql = "INSERT INTO public_parts (part, data) VALUES ($1, $2)";
                self.execute(sql, values![id, blob::to_json(shown)]).await
            }
            None => {
                self.execute("DELETE FROM public_part_files WHERE part = $1", values![id]).await
            }
        }
        .map(drop)
    }

    /// Returns false if other files were ever shared as this version.
    pub async fn claim_version(&mut self, manifest: &Manifest) -> Result<bool> {
        let digest = hex::encode(Sha256::digest(manifest.bytes()));
        let sql = "INSERT INTO shared_versions (part, version, digest) VALUES ($1, $2, $3) \
                   ON CONFLICT (part, version) DO UPDATE SET digest = $3 WHERE shared_versions.digest = $3";
        self.execute(sql, values![manifest.id(), manifest.version(), &*digest]).await
    }

    /// The files that `manifest` lists, and that manifest in place of the private one.
    pub async fn publish_part_files(&mut self, part: u32, manifest: &Manifest) -> Result<()> {
        let (id, path) = (manifest.id(), |file: &str| format!("{}/{file}", manifest.version()));
        for file in manifest.files() {
            let sql = "INSERT INTO public_part_files (part, path, data) \
                       SELECT $1, path, data FROM part_files WHERE part = $2 AND path = $3";
            self.execute(sql, values![id, part, &*path(&file.path)]).await?;
        }
        let sql = "INSERT INTO public_part_files (part, path, data) VALUES ($1, $2, $3)";
        self.execute(sql, values![id, &*path(parts::MANIFEST_FILE), manifest.bytes()])
            .await
            .map(drop)
    }
}
