//! Parts: adding another realm's, and sharing one's own.

mod adding;
mod limits;
mod sharing;

use api::{DeskTopic, Topic};
use parts::{Bundle, INDEX_PATH, Manifest};
use serde_json::{Value, json};
use testbed::{Database, Serving, Studio, files::CELLAR};

use crate::scene::Scene;

pub const PART_TABLES: [&str; 6] =
    ["shared_versions", "part_files", "parts", "public_parts", "public_part_files", "public_packs"];

pub fn manifest(id: &str, version: &str) -> Manifest {
    let mut manifest = Manifest::new(id, &format!("The {id}"), "environment");
    for (key, text) in [
        ("version", version),
        ("summary", "A test."),
        ("license", "CC0-1.0"),
        ("attribution", "Owls"),
    ] {
        manifest.set(key, text);
    }
    manifest
}

/// As the only part that the studio shares. Returns its address, and its manifest.
pub fn offer(
    studio: &Studio,
    (id, version): (&str, &str),
    files: &[(&str, &str)],
) -> (String, Manifest) {
    let files =
        files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect();
    let bundle = Bundle::pack(manifest(id, version), files, str::to_owned).unwrap();
    let published = bundle.manifest.published();
    let index = json!({"v": 1, "studio": {"name": "Owl Hollow"}, "parts": [published]});
    studio.serve(INDEX_PATH, Serving::Whole(index.to_string().into_bytes()));
    for (path, data) in
        bundle.files.into_iter().chain([("part.json".to_owned(), published.bytes())])
    {
        studio.serve(&format!("/parts/{id}/{version}/{path}"), Serving::Whole(data));
    }
    (format!("{}/{id}", studio.host), published)
}

pub fn offer_cellar(studio: &Studio) -> (String, Manifest) {
    offer(studio, ("cellar", "1.0.0"), &[("content.toml", CELLAR)])
}

async fn stored(database: &Database) -> std::collections::BTreeSet<String> {
    database.dump(|table| PART_TABLES.contains(&table)).await
}

impl Scene {
    /// What it says of how it went, whether or not it was carried out.
    async fn told(&self, name: &str, mut fields: Value) -> String {
        fields["type"] = name.into();
        self.give(fields)
            .await
            .map_or_else(|it| format!("{:?}: {it}", it.code), |it| it.text.unwrap())
    }

    async fn shown(&self, href: &str) -> Value {
        json!(self.public.page(&Topic::from_href(href).unwrap()).await.unwrap().page)
    }

    async fn dungeons(&self) -> Vec<String> {
        self.lobby(&self.admin).await.dungeons.into_iter().map(|it| it.name).collect()
    }

    async fn library(&self) -> Value {
        let page =
            self.backend.page(&self.admin, &Topic::Desk(DeskTopic::Library { part: None })).await;
        json!(page.unwrap().restricted)["library"]["parts"].take()
    }

    pub async fn give_every_command_about_parts(&self, database: &Database) {
        let studio = Studio::start();
        testbed::files::write_spells(database.folder());
        let files = json!([{"path": "part.json", "data": base64_of(&manifest("notes", "1.0.0").bytes())}, {"path": "a.txt", "data": "data:;base64,YQ=="}]);
        for command in [
            json!({"type": "add_part", "address": offer_cellar(&studio).0}),
            json!({"type": "update_part", "part": "cellar"}),
            json!({"type": "use_part", "part": "cellar", "in_use": false}),
            json!({"type": "write_part", "part": "cellar", "content": CELLAR}),
            json!({"type": "remove_part", "part": "cellar"}),
            json!({"type": "pack_part", "files": files}),
            json!({"type": "share_part", "part": "notes"}),
            json!({"type": "copy_to_part", "piece": "affix/squall"}),
            json!({"type": "import_spells", "folder": database.folder(), "ids": [101], "class": "bulwark"}),
        ] {
            self.must(&self.admin, command).await;
        }
    }
}

fn base64_of(data: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, data)
}
