//! The combat content in use, that of runs which began with other content, and what is public of parts.

use std::{num::NonZeroUsize, sync::Arc};

use combat::{content::ContentPack, fight::Bearer};
use lru::LruCache;
use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};
use storm::Storm;

use crate::{
    StoreError,
    store::{PublicPart, Reader, Run},
};

const EARLIER_KEPT: NonZeroUsize = NonZeroUsize::MIN.saturating_add(15);

/// The content in use, for a replica, which cannot read the parts that it is made of.
#[derive(Default, Serialize, Deserialize)]
pub struct ShowcaseNotice {
    /// Its hash among the public packs. `None` for what is built in.
    pub pack: Option<String>,
    /// Those that parts have added.
    pub affixes: Vec<(Bearer, String)>,
}

pub struct Showcase {
    current: RwLock<(Arc<Storm>, Arc<[PublicPart]>)>,
    earlier: Mutex<LruCache<String, Arc<Storm>>>,
}

impl Showcase {
    pub fn new(storm: Arc<Storm>) -> Self {
        Self {
            current: RwLock::new((storm, Arc::default())),
            earlier: Mutex::new(LruCache::new(EARLIER_KEPT)),
        }
    }

    /// The content that it replaces stays at hand, for a page that has just named it.
    pub fn replace(&self, storm: Arc<Storm>, parts: Vec<PublicPart>) {
        let (last, _) = std::mem::replace(&mut *self.current.write(), (storm, parts.into()));
        self.earlier.lock().put(last.content().hash().to_owned(), last);
    }

    pub fn storm(&self) -> Arc<Storm> {
        self.current.read().0.clone()
    }

    pub fn parts(&self) -> Arc<[PublicPart]> {
        self.current.read().1.clone()
    }

    pub(super) fn at_hand(&self, hash: &str) -> Option<Arc<Storm>> {
        let current = Some(self.storm()).filter(|it| it.content().hash() == hash);
        current.or_else(|| self.earlier.lock().get(hash).cloned())
    }

    /// `None` if it is not kept, or was made for other rules.
    pub async fn with_hash(
        &self,
        reader: &mut Reader,
        hash: &str,
    ) -> Result<Option<Arc<Storm>>, StoreError> {
        if let Some(storm) = self.at_hand(hash) {
            return Ok(Some(storm));
        }
        let pack = reader.pack(hash).await?.and_then(|it| ContentPack::from_bytes(hash, &it).ok());
        let storm = pack.and_then(|it| Storm::new(it).ok()).map(Arc::new);
        storm.iter().for_each(|it| drop(self.earlier.lock().put(hash.to_owned(), it.clone())));
        Ok(storm)
    }

    /// What it began with, or failing that the content of now.
    pub async fn of_run(&self, reader: &mut Reader, run: &Run) -> Result<Arc<Storm>, StoreError> {
        let own = match &run.facts.pack {
            Some(hash) => self.with_hash(reader, hash).await?,
            None => None,
        };
        Ok(own.unwrap_or_else(|| self.storm()))
    }
}
