//! All the parts as of one revision, and the combat content that comes of them.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use api::{Code, Refusal};
use combat::content::{ContentPack, built_in_sources};
use sim::RecordKind;
use society::Recipe;
use storm::Storm;
use terms::ContentError;
use tokio::sync::Mutex;

use crate::{
    StoreError,
    public::Showcase,
    store::{Part, Shelf, Store},
};

pub struct Library {
    store: Store,
    built_in: OnceLock<Result<Arc<Storm>, ContentError>>,
    stock: Mutex<Option<Stock>>,
    /// The revision that the showcase has.
    shown: Mutex<Option<u64>>,
    pub(super) changing: Mutex<()>,
}

#[derive(Clone)]
pub struct Stock {
    pub revision: u64,
    /// The oldest first, with those of which only a credit is left.
    pub parts: Arc<[Part]>,
    pub storm: Arc<Storm>,
    /// Why each part that should be in use is not, as after an upgrade. By its number.
    pub faults: BTreeMap<u32, String>,
    /// The realm's, if they were asked for.
    pub recipes: Vec<Recipe>,
}

pub fn built_in() -> Result<Arc<Storm>, ContentError> {
    compose([].iter()).map(Arc::new)
}

/// What is built in, with these.
pub fn compose<'a>(parts: impl Iterator<Item = &'a Part> + Clone) -> Result<Storm, ContentError> {
    let mut sources = built_in_sources();
    sources.extend(parts.clone().filter_map(|part| part.texts.source(part.id())));
    let mut storm = Storm::new(ContentPack::load(&sources)?)?;
    for (id, affix) in parts.filter_map(|part| Some((part.id(), part.texts.affix.as_ref()?))) {
        let blame = |cause| ContentError::new(&format!("{id}/affix.toml"), cause);
        storm.add_affix(affix.on, &format!("{id}:{}", affix.aura)).map_err(blame)?;
    }
    Ok(storm)
}

impl Part {
    pub(super) fn is_in_fights(&self) -> bool {
        self.is_in_use && self.texts.content.is_some()
    }
}

impl Stock {
    /// A part that no longer loads is left out, so that it cannot keep the realm from starting.
    fn of(revision: u64, parts: Arc<[Part]>, built_in: Arc<Storm>) -> Self {
        let mut stock = Self {
            revision,
            parts: parts.clone(),
            storm: built_in,
            faults: BTreeMap::new(),
            recipes: Vec::new(),
        };
        let wanted = parts.iter().filter(|part| part.is_in_fights());
        if wanted.clone().next().is_none() {
            return stock;
        } else if let Ok(storm) = compose(wanted.clone()) {
            return Self { storm: Arc::new(storm), ..stock };
        }
        let mut sound = Vec::new();
        for part in wanted {
            match compose(sound.iter().copied().chain([part])) {
                Ok(storm) => (stock.storm, ()) = (Arc::new(storm), sound.push(part)),
                Err(error) => {
                    tracing::warn!(part = part.id(), %error, "a part is left out");
                    stock.faults.insert(part.number, error.to_string());
                }
            }
        }
        stock
    }

    pub fn present(&self) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(|part| !part.is_removed())
    }

    pub fn find(&self, id: &str) -> Option<&Part> {
        self.present().find(|part| part.id().eq_ignore_ascii_case(id.trim()))
    }

    pub fn known(&self, id: &str) -> Result<&Part, Refusal> {
        let message = || format!("This realm has no part called `{}`.", parts::excerpt(id));
        self.find(id).ok_or_else(|| Refusal::new(Code::NotFound, message()).at("part"))
    }
}

impl Library {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            built_in: OnceLock::new(),
            stock: Mutex::default(),
            shown: Mutex::default(),
            changing: Mutex::default(),
        }
    }

    pub fn built_in(&self) -> Result<Arc<Storm>, ContentError> {
        self.built_in.get_or_init(built_in).clone()
    }

    /// As the store has it now.
    pub async fn stock(&self) -> Result<Stock, StoreError> {
        let mut kept = self.stock.lock().await;
        let mut reader = self.store.read().await?;
        // Read first, so that the parts are never older than it says.
        let revision = reader.parts_revision().await?;
        if let Some(stock) = kept.as_ref().filter(|stock| stock.revision == revision) {
            return Ok(stock.clone());
        }
        let parts = reader.parts().await?.into();
        drop(reader);
        let built_in =
            self.built_in().map_err(|error| StoreError::Unreadable(error.to_string()))?;
        let stock = tokio::task::spawn_blocking(move || Stock::of(revision, parts, built_in)).await;
        Ok(kept.insert(stock.map_err(|error| StoreError::Unreadable(error.to_string()))?).clone())
    }

    pub(super) async fn stock_with_recipes(&self) -> Result<Stock, StoreError> {
        let stock = self.stock().await?;
        let kind = RecordKind::Recipe.key();
        let stored =
            self.store.read().await?.records_of(Shelf::Private, kind, society::MAX_RECIPES).await?;
        let recipes =
            stored.iter().rev().filter_map(|data| sim::decode_recipe(data).ok()).collect();
        Ok(Stock { recipes, ..stock })
    }

    /// Brings the showcase up to date. Returns whether it was not.
    pub async fn show(&self, showcase: &Showcase) -> Result<bool, StoreError> {
        let mut shown = self.shown.lock().await;
        let Stock { revision, storm, .. } = self.stock().await?;
        if *shown == Some(revision) {
            return Ok(false);
        }
        showcase.replace(storm, self.store.read().await?.public_parts().await?);
        *shown = Some(revision);
        Ok(true)
    }
}
