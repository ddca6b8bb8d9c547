//! Adding another realm's part, and updating it.

use std::sync::Arc;

use api::{Code, Refusal, commands::UpdatePart};
use parts::{Address, Bundle};

use super::{
    Change, Plan, Stock,
    fetching::{Fetched, fetch},
    recipes, wrong_state,
};
use crate::{
    Realm,
    store::{Origin, Part},
};

pub fn name_taken(part: &Part) -> Refusal {
    let whose =
        part.origin.as_ref().map_or("of its own".to_owned(), |it| format!("from {}", it.address));
    let remedy = if part.is_removed() {
        "Its recipe is still here, and adding this with `overwrite` would take that over"
    } else {
        "Remove that first"
    };
    Refusal::new(
        Code::NameTaken,
        format!("This realm already has a part called {}, {whose}. {remedy}.", part.id()),
    )
}

pub fn edited(part: &Part) -> Refusal {
    let name = part.manifest.name();
    let message = format!(
        "{name} was edited here, and that would be lost. Ask to overwrite the edits if you mean it."
    );
    Refusal::new(Code::Conflict, message).at("overwrite")
}

/// The part that this would update. One that was removed can be followed to a new address, if that is asked for.
fn predecessor<'a>(
    stock: &'a Stock,
    address: &Address,
    overwrite: bool,
) -> Result<Option<&'a Part>, Refusal> {
    let Some(part) = stock.parts.iter().find(|it| it.id() == address.id) else { return Ok(None) };
    let is_the_same = part.origin.as_ref().is_some_and(|it| it.address == address.to_string());
    (is_the_same || overwrite && part.is_removed())
        .then_some(Some(part))
        .ok_or_else(|| name_taken(part))
}

fn add(
    stock: &Stock,
    address: &Address,
    (bundle, studio): (&Arc<Bundle>, &str),
    overwrite: bool,
) -> Result<Change, Refusal> {
    let (before, manifest) = (predecessor(stock, address, overwrite)?, &bundle.manifest);
    let (name, version) = (manifest.name(), manifest.version());
    let summary = match before.filter(|it| !it.is_removed()) {
        Some(part) if part.manifest == *manifest && !overwrite => {
            return Ok(Change::new(
                part.clone(),
                format!("{name} is already at version {version}."),
            ));
        }
        Some(part) if part.manifest.version() == version && !overwrite => {
            let message = format!(
                "{} now has other files as version {version}. Ask to overwrite if you trust them.",
                address.host()
            );
            return Err(Refusal::new(Code::Conflict, message).at("overwrite"));
        }
        Some(part) => {
            format!("Updated {name} from version {} to {version}.", part.manifest.version())
        }
        None => format!("Added {name} {version}, by {}.", manifest.text("attribution")),
    };
    let is_recipe_edited = before.is_some_and(|part| recipes::is_edited(stock, part));
    let would_lose = |part: &&Part| {
        !part.is_removed() && part.is_edited
            || is_recipe_edited && part.texts.recipe != bundle.texts.recipe
    };
    if let Some(part) = before.filter(would_lose).filter(|_| !overwrite) {
        return Err(edited(part));
    }
    let mut change = Change::to_version(stock, before, bundle.clone(), false, summary)?;
    change.part.origin = Some(Origin { address: address.to_string(), studio: studio.to_owned() });
    change.part.awaits_world |= overwrite && is_recipe_edited && bundle.texts.recipe.is_some();
    Ok(change)
}

impl Realm {
    pub(super) async fn add_part(
        &self,
        address: Address,
        overwrite: Option<bool>,
    ) -> Result<Plan, Refusal> {
        predecessor(&self.library.stock().await?, &address, overwrite == Some(true))?;
        let Fetched { bundle, studio } = fetch(&address).await?;
        let bundle = Arc::new(bundle);
        Ok(Arc::new(move |stock| add(stock, &address, (&bundle, &studio), overwrite == Some(true))))
    }

    pub(super) async fn update_part(
        &self,
        UpdatePart { part, version, overwrite }: UpdatePart,
    ) -> Result<Plan, Refusal> {
        let stock = self.library.stock().await?;
        let part = stock.known(&part)?;
        let own = || {
            wrong_state(format!(
                "{} is this realm's own, so there is nothing to fetch.",
                part.manifest.name()
            ))
        };
        let version = version.map(|it| format!("@{}", it.trim())).unwrap_or_default();
        let address = format!("{}{version}", part.origin.as_ref().ok_or_else(own)?.address);
        self.add_part(address.parse().map_err(|it: Refusal| it.at("version"))?, overwrite).await
    }
}
