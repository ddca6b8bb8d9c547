//! What is public of parts: the listing of each shared one, and the credit for each added one.

use std::collections::BTreeMap;

use api::{Code, Refusal};
use parts::{INDEX_BYTES, MANIFEST_FILE, Manifest, too_large};
use serde_json::json;

use super::Stock;
use crate::store::{Credit, Listing, Part, PublicPart, Writer};

/// What the index adds to a manifest, at most, for its addresses and versions.
const ENTRY_BYTES: usize = 4 << 10;

type Shown = BTreeMap<String, PublicPart>;

/// The name of what a part came out of, if that is built in or is shared itself.
fn origin_name(game: &str, all: &[Part], stock: &Stock) -> Option<String> {
    match all.iter().find(|it| it.id() == game) {
        Some(part) => part.is_shared.then(|| part.manifest.name().to_owned()),
        None if game.contains(':') => None,
        None => {
            let dungeons = &stock.storm.content().dungeons;
            dungeons.find(game).map(|id| dungeons[id].name.clone())
        }
    }
}

pub fn shown(all: &[Part], stock: &Stock) -> Shown {
    let public = |part: &Part| {
        let text = |place| part.manifest.text(place).to_owned();
        if let Some(origin) = part.origin.clone() {
            return Some(PublicPart::Added(Credit {
                name: text("name"),
                version: text("version"),
                license: text("license"),
                attribution: text("attribution"),
                source: text("provenance.source"),
                origin,
                is_edited: part.is_edited,
            }));
        }
        let (mut manifest, game) =
            (part.is_shared.then(|| part.manifest.published())?, text("from.game"));
        if let Some(name) = origin_name(&game, all, stock) {
            manifest.set("from", json!({"game": game, "name": name}));
        }
        Some(PublicPart::Shared(Listing {
            versions: part.published.clone(),
            role: part.texts.role(&part.manifest),
            holds: part.texts.entries().unwrap_or_default().in_words(),
            manifest,
        }))
    };
    all.iter().filter_map(|part| Some((part.id().to_owned(), public(part)?))).collect()
}

pub fn check(shown: &Shown) -> Result<(), Refusal> {
    let bytes = |it: &PublicPart| match it {
        PublicPart::Shared(listing) => (listing.manifest.bytes().len() + ENTRY_BYTES) as u64,
        PublicPart::Added(_) => 0,
    };
    let fits = shown.values().map(bytes).sum::<u64>() <= INDEX_BYTES;
    fits.then_some(()).ok_or_else(|| too_large("With that, the index of shared parts", INDEX_BYTES))
}

/// Writes what differs between the stock and the parts as this transaction has them.
pub async fn publish(writer: &mut Writer, stock: &Stock) -> Result<(), Refusal> {
    let all = writer.parts().await?;
    let (before, after) = (shown(&stock.parts, stock), shown(&all, stock));
    for id in before.keys().filter(|id| !after.contains_key(*id)) {
        writer.publish_part(id, None).await?;
    }
    for part in &all {
        let (was, now) = (before.get(part.id()), after.get(part.id()));
        if now.is_some() && was != now {
            writer.publish_part(part.id(), now).await?;
        }
        let versions = |it: Option<&PublicPart>| match it {
            Some(PublicPart::Shared(listing)) => listing.versions.clone(),
            _ => Vec::new(),
        };
        let served = versions(was);
        for version in versions(now).into_iter().filter(|it| !served.contains(it)) {
            let stored = writer.part_file(part.number, &version, MANIFEST_FILE).await?;
            let manifest: Manifest = serde_json::from_slice(&stored.unwrap_or_default())
                .map_err(|_| Refusal::internal())?;
            let manifest = manifest.published();
            if !writer.claim_version(&manifest).await? {
                let message = format!(
                    "Other files were once shared as version {version} of {}, and a version is never altered. Give this a higher one, or another id.",
                    part.id()
                );
                return Err(Refusal::new(Code::Conflict, message));
            }
            writer.publish_part_files(part.number, &manifest).await?;
        }
    }
    Ok(())
}
