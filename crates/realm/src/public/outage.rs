//! What visitors are shown while the database is out of reach.

use std::num::NonZeroUsize;

use api::{
    Code, Refusal, Revision, Section, Topic,
    views::{Page, PublicSnapshot, RealmHeader},
};
use lru::LruCache;
use parking_lot::Mutex;

use super::{Lens, Mirror, Pages};
use crate::store::Fault;

const PAGES_KEPT: NonZeroUsize = NonZeroUsize::MIN.saturating_add(63);
/// About a minute. An older page would not be the realm's last state.
const FRESH_FOR_COMMITS: u64 = 60;

pub struct LastSeen(Mutex<LruCache<Topic, (Moment, Page)>>);

#[derive(Clone, Copy)]
struct Moment {
    revision: Revision,
    run_changes: u64,
}

impl Moment {
    fn of(mirror: &Mirror) -> Self {
        Self { revision: mirror.revision(), run_changes: mirror.run_changes() }
    }
}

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
        let began = Moment::of(&pages.mirror);
        match pages.page(topic, lens, &pages.tables).await {
            other if !pages.tables.is_shared() => other,
            Ok(snapshot) => {
                self.0.lock().put(topic.clone(), (began, snapshot.page.clone()));
                Ok(snapshot)
            }
            // A read that is under way when the database dies fails before the outage is known.
            Err(refusal) if refusal.code == Code::Unavailable => {
                let page = match self.recall(topic, Moment::of(&pages.mirror)) {
                    Some(page) => page,
                    None => Box::pin(from_memory(pages, topic, lens)).await?,
                };
                Ok(PublicSnapshot {
                    realm: RealmHeader { delayed: true, ..pages.header(lens) },
                    page,
                })
            }
            Err(refusal) => {
                self.0.lock().pop(topic);
                Err(refusal)
            }
        }
    }

    /// What has been withdrawn must not come back in an outage, so runs are left out once any has changed.
    fn recall(&self, topic: &Topic, now: Moment) -> Option<Page> {
        let (then, mut page) = self.0.lock().get(topic)?.clone();
        let are_runs_current = then.run_changes == now.run_changes;
        if let (false, Page::Overview(overview)) = (are_runs_current, &mut page) {
            overview.run = None;
        }
        let is_fit = then.revision.visibility == now.revision.visibility
            && then.revision.commit + FRESH_FOR_COMMITS >= now.revision.commit
            && (are_runs_current || topic.section() != Some(Section::Runs));
        is_fit.then_some(page)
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
