//! The admin's page of parts.

use api::{
    DeskTopic, Refusal, Topic,
    views::{DescribedRow, LibraryPage},
};
use parts::{
    FileEntry,
    audit::{BUDGET, Calls},
    size_in_words,
};
use terms::Keyword;

use super::{Stock, controls, recipes};
use crate::{Realm, public::cost_in_words, store::Part};

fn row(stock: &Stock, part: &Part, is_chosen: bool) -> DescribedRow {
    let (manifest, fault) = (&part.manifest, stock.faults.get(&part.number));
    let state = match part {
        _ if fault.is_some() => ["failed", "Left out"],
        Part { awaits_world: true, .. } => ["pending", "Pending"],
        Part { origin: Some(_), .. } => ["working", "Added"],
        Part { is_shared: true, .. } => ["active", "Shared"],
        _ => ["quiet", "Not shared"],
    };
    let count = |key| manifest.get(key).as_u64().unwrap_or(0);
    let calls = Calls {
        draw_calls: count("cost.drawCalls"),
        avoidable_calls: count("cost.avoidableCalls"),
    };
    let recipe = stock.recipes.iter().find(|it| part.recipe.is_some_and(|link| link.id == it.id));
    let facts = [
        Some(part.texts.role(manifest).label().to_owned()),
        Some(format!("{} {}", part.id(), manifest.version())),
        part.texts.content.as_ref().map(|_| if part.is_in_use { "On" } else { "Off" }.to_owned()),
        part.origin.as_ref().map(|it| format!("From {}", it.address)),
        (part.is_edited || recipes::is_edited(stock, part)).then(|| "Edited here".to_owned()),
        recipe.map(|it| format!("The recipe {}", it.latest.name)),
        manifest.get("license").as_str().map(str::to_owned),
        Some(cost_in_words(manifest)),
    ];
    DescribedRow {
        title: manifest.name().to_owned(),
        href: (!is_chosen)
            .then(|| Topic::Desk(DeskTopic::Library { part: Some(part.number) }).href()),
        state: Some(state.map(str::to_owned)),
        facts: (facts.into_iter().flatten())
            .chain(calls.excesses(BUDGET, Calls::default()))
            .chain(part.texts.entries().unwrap_or_default().in_words())
            .collect(),
        text: fault.cloned().or(manifest.get("summary").as_str().map(str::to_owned)),
        controls: controls::for_a_part(part, is_chosen),
        ..DescribedRow::default()
    }
}

impl Realm {
    /// One that is no longer there gives the list, since removing it is done from its own page.
    pub(crate) async fn library_page(&self, number: Option<u32>) -> Result<LibraryPage, Refusal> {
        let stock = self.library.stock_with_recipes().await?;
        super::off_thread(move || {
            let file = |FileEntry { path, sha256, bytes }| DescribedRow {
                title: path,
                facts: vec![size_in_words(bytes), format!("SHA-256 {sha256}")],
                ..DescribedRow::default()
            };
            Ok(match stock.present().find(|it| Some(it.number) == number) {
                Some(part) => LibraryPage {
                    controls: Vec::new(),
                    parts: vec![row(&stock, part, true)],
                    files: part.manifest.files().into_iter().map(file).collect(),
                },
                None => LibraryPage {
                    controls: controls::for_the_page(&stock),
                    parts: stock.present().map(|it| row(&stock, it, false)).collect(),
                    files: Vec::new(),
                },
            })
        })
        .await
    }
}
