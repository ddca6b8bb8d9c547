//! The gallery of shared parts, their index for programs, and the credits of added ones.

use api::{
    Refusal,
    views::{DescribedRow, GalleryPage, PartCard, PartGroup},
};
use combat::content::CORE;
use parts::{Manifest, aspect, encoded_path, size_in_words};
use serde_json::{Value, json};
use terms::Keyword;

use super::Pages;
use crate::store::{Credit, Listing, PublicPart};

const USUAL_ASPECT: [u8; 2] = [16, 9];

fn listings(parts: &[PublicPart]) -> impl Iterator<Item = &Listing> + Clone {
    parts
        .iter()
        .filter_map(|it| if let PublicPart::Shared(listing) = it { Some(listing) } else { None })
}

/// What `from.game` calls a dungeon: a built-in one by its key, and any other by its part.
pub fn game_of(dungeon: &str) -> &str {
    dungeon
        .split_once(':')
        .map_or(dungeon, |(namespace, key)| if namespace == CORE { key } else { namespace })
}

pub fn cost_in_words(manifest: &Manifest) -> String {
    let count = |key, what| Some(format!("{} {what}", manifest.get(key).as_u64()?));
    let size = size_in_words(manifest.files().iter().map(|file| file.bytes).sum());
    let all =
        [Some(size), count("cost.drawCalls", "draw calls"), count("cost.triangles", "triangles")];
    Vec::from_iter(all.into_iter().flatten()).join(", ")
}

fn card(Listing { manifest, versions, role, holds }: &Listing, is_whole: bool) -> PartCard {
    let file = |place| {
        let path = manifest.get(place).as_str()?;
        Some(format!("/parts/{}/{}/{}", manifest.id(), manifest.version(), encoded_path(path)))
    };
    let text = |place| manifest.text(place).to_owned();
    let mut facts = vec![
        ("Licence", text("license")),
        ("Credit", text("attribution")),
        ("Size", cost_in_words(manifest)),
    ];
    if is_whole {
        facts.extend([
            ("Versions", versions.join(", ")),
            ("Provenance", text("provenance.source")),
            ("From", text("from.name")),
            ("Holds", holds.join(", ")),
            ("Needs", manifest.required().join(", ")),
            (
                "Tags",
                Vec::from_iter(
                    manifest.get("tags").as_array().into_iter().flatten().filter_map(Value::as_str),
                )
                .join(", "),
            ),
        ]);
    }
    let shape = aspect(manifest.text("preview.aspect")).unwrap_or(USUAL_ASPECT);
    PartCard {
        id: text("id"),
        name: text("name"),
        role: role.label().to_owned(),
        summary: text("summary"),
        facts: facts
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(label, it)| [label.to_owned(), it])
            .collect(),
        image: file("preview.image"),
        page: file("preview.page"),
        aspects: [shape, aspect(manifest.text("preview.phoneAspect")).unwrap_or(shape)],
    }
}

impl Pages {
    pub(super) fn shares_parts(&self) -> bool {
        listings(&self.showcase.parts()).next().is_some()
    }

    pub(super) fn gallery(&self, id: Option<&str>) -> Result<GalleryPage, Refusal> {
        let parts = self.showcase.parts();
        let all = listings(&parts);
        let group = |title: String, is_in: &dyn Fn(&Manifest) -> bool| PartGroup {
            title,
            parts: all.clone().filter(|it| is_in(&it.manifest)).map(|it| card(it, false)).collect(),
        };
        let (chosen, mut groups) = match id {
            Some(id) => {
                let chosen = all.clone().find(|it| it.manifest.id() == id);
                let chosen = chosen.ok_or_else(|| Refusal::not_found("part"))?;
                let needed = chosen.manifest.required();
                let is_its = |it: &Manifest| {
                    it.id() != id
                        && (it.text("from.game") == id || needed.iter().any(|id| id == it.id()))
                };
                (Some(card(chosen, true)), vec![group("Its parts".to_owned(), &is_its)])
            }
            None => {
                let mut origins =
                    Vec::from_iter(all.clone().map(|it| it.manifest.text("from.name")));
                origins.sort_unstable();
                origins.dedup();
                let own = self.mirror.read().realm.profile.name.clone();
                let from = |name: &str| {
                    let title = format!("From {}", if name.is_empty() { &own } else { name });
                    group(title, &|it| it.text("from.name") == name)
                };
                (None, origins.into_iter().map(from).collect())
            }
        };
        groups.retain(|group| !group.parts.is_empty());
        Ok(GalleryPage { chosen, groups })
    }

    /// The id and the name of each that is the dungeon, or came out of it.
    pub(super) fn parts_of(&self, dungeon: &str) -> Vec<[String; 2]> {
        let (parts, game) = (self.showcase.parts(), game_of(dungeon));
        let is_its = |it: &&Manifest| {
            it.text("from.game") == game || dungeon.split(':').next() == Some(it.id())
        };
        let own = listings(&parts).map(|it| &it.manifest).filter(is_its);
        own.map(|it| [it.id(), it.name()].map(str::to_owned)).collect()
    }

    pub(super) fn parts_index(&self, origin: &str, base: &str) -> Value {
        let (site, name) =
            (format!("{origin}{base}"), self.mirror.read().realm.profile.name.clone());
        let host = site.split_once("://").map_or(&*site, |(_, host)| host);
        let entry = |Listing { manifest, versions, .. }: &Listing| {
            let (mut entry, id) = (manifest.clone(), manifest.id());
            entry.set("url", format!("{base}/parts/{id}/{}/", manifest.version()));
            entry.set("page", format!("{base}/parts/{id}/"));
            entry.set("versions", versions.clone());
            entry.set("add", format!("{host}/{id}"));
            if !manifest.get("from").is_null() {
                entry.set("from.studio", &*name);
            }
            let in_full = |it: String| if it.contains('/') { it } else { format!("{host}/{it}") };
            if !manifest.required().is_empty() {
                entry.set(
                    "requires.parts",
                    Value::from_iter(manifest.required().into_iter().map(in_full)),
                );
            }
            entry
        };
        let parts = Vec::from_iter(listings(&self.showcase.parts()).map(entry));
        json!({"v": 1, "studio": {"name": name, "url": site}, "parts": parts})
    }

    pub(super) fn credits(&self) -> Vec<DescribedRow> {
        let row = |part: &PublicPart| {
            let PublicPart::Added(Credit {
                name,
                version,
                license,
                attribution,
                source,
                origin,
                is_edited,
            }) = part
            else {
                return None;
            };
            let facts = [
                format!("Version {version}"),
                license.clone(),
                format!("Provenance: {source}"),
                format!("Shared by {}", origin.studio),
                origin.address.clone(),
            ];
            Some(DescribedRow {
                title: name.clone(),
                state: is_edited.then(|| ["quiet", "Edited here"].map(str::to_owned)),
                facts: facts.into(),
                text: Some(format!("By {attribution}")),
                ..DescribedRow::default()
            })
        };
        self.showcase.parts().iter().filter_map(row).collect()
    }
}
