//! One part as a command would leave it: whether the realm can have that, and storing it.

use std::sync::Arc;

use api::{
    Code, Refusal,
    commands::{Outcome, UsePart},
    views::ImportReport,
};
use parts::{Bundle, MANIFEST_FILE, too_large};
use terms::{ContentError, WallTime};

use super::{Stock, publishing, recipes, stock::compose, wrong_state};
use crate::{
    commands::Done,
    store::{Part, Writer},
    text::on_or_off,
};

const MOST_PARTS: usize = 200;
const LIBRARY_BYTES: u64 = 1 << 30;
/// Of all that is in use, since every player's browser fetches what comes of it.
const CONTENT_BYTES: u64 = 4 << 20;

pub struct Change {
    pub part: Part,
    /// The files of its latest version, if that is new.
    pub bundle: Option<Arc<Bundle>>,
    pub summary: String,
    pub report: Option<ImportReport>,
}

pub fn switch(stock: &Stock, &UsePart { ref part, in_use }: &UsePart) -> Result<Change, Refusal> {
    let part = stock.known(part)?;
    if part.texts.content.is_none() {
        return Err(wrong_state(format!("{} has no content to switch.", part.manifest.name())));
    }
    let summary = format!("Switched {} {}.", part.manifest.name(), on_or_off(in_use));
    Ok(Change::new(Part { is_in_use: in_use, ..part.clone() }, summary))
}

pub fn remove(stock: &Stock, id: &str) -> Result<Change, Refusal> {
    let part = stock.known(id)?.clone();
    let rest =
        if part.recipe.is_some() { " Its recipe stays, since residents may have it." } else { "" };
    let summary = format!("Removed {}.{rest}", part.manifest.name());
    let texts = parts::Texts { recipe: part.texts.recipe, ..Default::default() };
    let part = Part {
        versions: Vec::new(),
        bytes: 0,
        is_shared: false,
        is_in_use: false,
        awaits_world: false,
        texts,
        ..part
    };
    Ok(Change::new(part, summary))
}

impl Change {
    pub fn new(part: Part, summary: String) -> Self {
        Self { part, bundle: None, summary, report: None }
    }

    /// `before` with a new version. Unless it `keeps_earlier`, that is its only one.
    pub fn to_version(
        stock: &Stock,
        before: Option<&Part>,
        bundle: Arc<Bundle>,
        keeps_earlier: bool,
        summary: String,
    ) -> Result<Self, Refusal> {
        let mut part = before.cloned().unwrap_or_default();
        if part.is_removed() {
            part.is_in_use = true;
        }
        if !keeps_earlier {
            (part.versions, part.bytes) = (Vec::new(), 0);
        }
        if let Some(recipe) = bundle.texts.recipe.as_ref() {
            recipes::check(stock, &part, recipe)?;
            part.awaits_world |=
                part.recipe.is_none() || part.texts.recipe.as_ref() != Some(recipe);
        }
        part.versions.push(bundle.manifest.version().to_owned());
        part.bytes += bundle.bytes();
        (part.manifest, part.texts, part.is_edited) =
            (bundle.manifest.clone(), bundle.texts.clone(), false);
        Ok(Self { bundle: Some(bundle), ..Self::new(part, summary) })
    }

    /// All the parts as it leaves them, in the order in which they are loaded.
    fn after(&self, stock: &Stock) -> Vec<Part> {
        let own =
            |it: &Part| if it.number == self.part.number { self.part.clone() } else { it.clone() };
        stock
            .parts
            .iter()
            .map(own)
            .chain((self.part.number == 0).then(|| self.part.clone()))
            .collect()
    }

    pub fn checked(self, stock: &Stock) -> Result<Self, Refusal> {
        let (after, part) = (self.after(stock), &self.part);
        let present = after.iter().filter(|it| !it.is_removed());
        let is_sound =
            |it: &&Part| it.number == part.number || !stock.faults.contains_key(&it.number);
        let in_fights = present.clone().filter(|it| it.is_in_fights()).filter(is_sound);
        let content: usize =
            in_fights.clone().flat_map(|it| &it.texts.content).map(String::len).sum();
        if present.clone().count() > MOST_PARTS {
            let message = format!("A realm has at most {MOST_PARTS} parts. Remove one first.");
            return Err(Refusal::new(Code::LimitReached, message));
        } else if present.clone().map(|it| it.bytes).sum::<u64>() > LIBRARY_BYTES {
            return Err(too_large("With that, all the realm's parts together", LIBRARY_BYTES));
        } else if content as u64 > CONTENT_BYTES {
            return Err(too_large("With that, the content in use", CONTENT_BYTES));
        }
        let all = Vec::from_iter(present.clone());
        all.iter().try_for_each(|it| check_needs(it, &all, part))?;
        publishing::check(&publishing::shown(&after, stock))?;
        let unfit = |error: ContentError| {
            let is_its_own = error.file.starts_with(&format!("{}/", part.id()));
            let lead = if is_its_own {
                String::new()
            } else {
                format!("That change to {} would break ", part.id())
            };
            Refusal::new(Code::InvalidField, format!("{lead}{error}."))
        };
        compose(in_fights).map_err(unfit)?;
        if self.bundle.is_some() && !part.is_in_use
            || part.is_edited && !part.is_in_use && !part.is_removed()
        {
            compose(with_needs(part, &all).into_iter()).map_err(unfit)?;
        }
        Ok(self)
    }

    pub async fn store(
        mut self,
        writer: &mut Writer,
        stock: &Stock,
        now: WallTime,
    ) -> Result<Done, Refusal> {
        let before = stock.parts.iter().find(|it| it.number == self.part.number);
        let part = &mut self.part;
        part.changed_at = now;
        writer.save_part(part).await?;
        let is_fetched_again =
            |version: &str| self.bundle.as_ref().is_some_and(|it| it.manifest.version() == version);
        for version in before.iter().flat_map(|it| &it.versions) {
            if !part.versions.contains(version) || is_fetched_again(version) {
                writer.delete_part_files(part.number, version).await?;
            }
        }
        let version = part.manifest.version();
        for (path, data) in self.bundle.iter().flat_map(|it| &it.files) {
            writer.save_part_file(part.number, version, path, data.clone()).await?;
        }
        if !part.is_removed() {
            writer
                .save_part_file(part.number, version, MANIFEST_FILE, part.manifest.bytes())
                .await?;
        } else if part.origin.is_none() || part.recipe.is_none() {
            writer.delete_part(part.number).await?;
        }
        publishing::publish(writer, stock).await?;
        let outcome = Outcome {
            text: Some(self.summary.clone()),
            import: self.report.map(Box::new),
            ..Outcome::default()
        };
        Ok(Done::new(self.summary).with(outcome))
    }
}

/// Only where `changed` is one of the two, so that an old fault does not block every change.
fn check_needs(part: &Part, all: &[&Part], changed: &Part) -> Result<(), Refusal> {
    let name = part.manifest.name();
    for (written, id) in part.manifest.required().iter().zip(part.manifest.required_ids()) {
        let is_its_own = part.id() == changed.id();
        let lack = match all.iter().find(|it| it.id() == id) {
            _ if !is_its_own && id != changed.id() => continue,
            None => "be here",
            Some(needed) if part.is_in_fights() && !needed.is_in_use => "be switched on",
            Some(needed) if part.is_shared && needed.origin.is_none() && !needed.is_shared => {
                "be shared"
            }
            Some(_) => continue,
        };
        let site = part
            .origin
            .as_ref()
            .filter(|_| !written.contains('/'))
            .and_then(|it| it.address.rsplit_once('/'));
        let address = site.map_or(parts::excerpt(written), |(site, _)| format!("{site}/{id}"));
        let remedy = if is_its_own { "See to that first" } else { "Change that part first" };
        return Err(wrong_state(format!("{name} needs the part {address} to {lack}. {remedy}.")));
    }
    Ok(())
}

fn with_needs<'a>(part: &'a Part, all: &[&'a Part]) -> Vec<&'a Part> {
    let (mut found, mut next) = (vec![part], 0);
    while let Some(needed) = found.get(next).map(|it| it.manifest.required_ids()) {
        let is_new = |it: &&Part| {
            needed.iter().any(|id| id == it.id()) && found.iter().all(|known| known.id() != it.id())
        };
        found.extend(Vec::from_iter(all.iter().copied().filter(is_new)));
        next += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use parts::Manifest;

    use super::*;

    fn part(number: u32, bytes: u64) -> Part {
        let manifest = Manifest::new(&format!("notes-{number}"), "Notes", "set-piece");
        Part { number, manifest, versions: vec!["1.0.0".to_owned()], bytes, ..Part::default() }
    }

    /// Of one more part of one byte, beside so many of that size.
    fn refusal(count: u32, bytes: u64) -> Option<String> {
        let stock = Stock {
            revision: 0,
            parts: (1..=count).map(|number| part(number, bytes)).collect(),
            storm: crate::library::built_in().unwrap(),
            faults: Default::default(),
            recipes: Vec::new(),
        };
        Change::new(part(0, 1), String::new()).checked(&stock).err().map(|it| it.message)
    }

    #[test]
    fn a_realm_has_two_hundred_parts_of_a_gibibyte_in_all() {
        assert_eq!([refusal(199, 1), refusal(1, (1 << 30) - 1)], [None, None]);
        assert!(refusal(200, 1).unwrap().contains("at most 200 parts"));
        assert!(refusal(16, 64 << 20).unwrap().contains("over the limit of 1024 MiB"));
    }
}
