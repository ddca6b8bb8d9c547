//! What visitors are shown while the database is out of reach.

use std::num::NonZeroUsize;

use api::{
    Refusal, Revision, Section, Topic,
    views::{Page, PublicSnapshot},
};
use lru::LruCache;
use parking_lot::Mutex;

use super::{Lens, Pages};
use crate::store::Fault;

const PAGES_KEPT: NonZeroUsize = NonZeroUsize::MIN.saturating_add(63);
/// About a minute. An older page would not be the realm's last state.
const FRESH_FOR_COMMITS: u64 = 60;

pub struct LastSeen(Mutex<LruCache<Topic, (Revision, Page)>>);

impl Default for LastSeen {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(PAGES_KEPT)))
    }
}

impl LastSeen {
    pub async fn page(
        &self,
        pages: &Pages,
        topic: &Topic,
        lens: &Lens,
    ) -> Result<PublicSnapshot, Refusal> {
        let revision = pages.mirror.revision();
        match pages.page(topic, lens, &pages.tables).await {
            Ok(snapshot) if pages.tables.is_shared() => {
                self.0.lock().put(topic.clone(), (revision, snapshot.page.clone()));
                Ok(snapshot)
            }
            Err(refusal) if refusal.code.is_passing() && pages.tables.signals().is_cut_off() => {
                let page = match self.recall(topic, revision) {
                    Some(page) => page,
                    None => Box::pin(from_memory(pages, topic, lens)).await?,
                };
                Ok(PublicSnapshot { realm: pages.header(lens), page })
            }
            // What has been withdrawn must not come back in an outage.
            Err(refusal) if !refusal.code.is_passing() => {
                self.0.lock().pop(topic);
                Err(refusal)
            }
            other => other,
        }
    }

    fn recall(&self, topic: &Topic, now: Revision) -> Option<Page> {
        let mut kept = self.0.lock();
        let (then, page) = kept.get(topic)?;
        (then.visibility == now.visibility && then.commit + FRESH_FOR_COMMITS >= now.commit)
            .then(|| page.clone())
    }
}

/// The page without its parts that only the tables have.
async fn from_memory(pages: &Pages, topic: &Topic, lens: &Lens) -> Result<Page, Refusal> {
    let is_mirrored = |section: &Section| match section {
        Section::Events | Section::Runs => false,
        Section::Community => !matches!(topic, Topic::Profile { .. }),
        _ => true,
    };
    let lens =
        Lens { sections: lens.sections.iter().copied().filter(is_mirrored).collect(), ..*lens };
    let snapshot = pages.page(topic, &lens, &pages.tables).await;
    snapshot.map(|it| it.page).map_err(|_| Fault::Other.into())
}
