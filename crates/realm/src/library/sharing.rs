//! Sharing a part of one's own, and withdrawing it.

use api::{Refusal, commands::SharePart};

use super::{Change, Stock, wrong_state};
use crate::store::Part;

impl Part {
    /// From its latest version on. Earlier ones that were never shared stay private.
    pub(super) fn share(&mut self) -> Result<(), Refusal> {
        self.manifest.check().and(self.manifest.check_credit())?;
        let version = self.manifest.version().to_owned();
        self.published.extend((!self.published.contains(&version)).then_some(version));
        self.is_shared = true;
        Ok(())
    }

    pub(super) fn is_frozen(&self) -> bool {
        self.published.iter().any(|it| it == self.manifest.version())
    }
}

pub fn share(stock: &Stock, share: &SharePart) -> Result<Change, Refusal> {
    let mut part = stock.known(&share.part)?.clone();
    let (name, version) = (part.manifest.name().to_owned(), part.manifest.version().to_owned());
    if share.shared == Some(false) {
        return Ok(Change::new(
            Part { is_shared: false, ..part },
            format!("Stopped sharing {name}."),
        ));
    } else if let Some(origin) = &part.origin {
        return Err(wrong_state(format!(
            "{name} is another realm's. Point people to {}.",
            origin.address
        )));
    }
    for (place, typed) in [
        ("summary", &share.summary),
        ("license", &share.license),
        ("attribution", &share.attribution),
        ("provenance.source", &share.source),
    ] {
        match typed.as_deref().map(str::trim).filter(|it| *it != part.manifest.text(place)) {
            Some(_) if part.is_frozen() => {
                return Err(wrong_state(format!(
                    "Version {version} has been shared, so its `{place}` is final. Pack a new version."
                )));
            }
            Some(text) => part.manifest.set(place, text),
            None => {}
        }
    }
    part.share()?;
    let summary = format!("Shared {name} {version} under {}.", part.manifest.text("license"));
    Ok(Change::new(part, summary))
}
