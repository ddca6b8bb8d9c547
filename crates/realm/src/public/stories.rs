//! The overview's top stories, with their earlier chapters.

use std::collections::BTreeMap;

use api::{
    FeedQuery,
    views::{Chapter, FeedEntry, Story},
};
use chronicle::Candidate;
use parking_lot::Mutex;
use terms::EventId;

use super::{FeedSource, Projection, PublicTables};
use crate::StoreError;

const TOP_STORIES: usize = 10;
const EARLIER_CHAPTERS: usize = 2;

impl Projection {
    pub(super) fn top_stories(&self) -> Vec<FeedEntry> {
        let candidates = self.notable.iter().map(|row| Candidate {
            weight: row.weight,
            at: row.entry.at,
            pattern: row.pattern,
            kind: row.entry.kind,
            thread: row.entry.story.as_deref(),
        });
        let chosen =
            chronicle::top_stories(&candidates.collect::<Vec<_>>(), self.pulse.now, TOP_STORIES);
        chosen.into_iter().map(|index| self.notable[index].entry.clone()).collect()
    }
}

/// What came before an entry never changes, so it is looked up once while the entry is on top.
#[derive(Default)]
pub struct Chapters(Mutex<BTreeMap<EventId, Vec<Chapter>>>);

impl Chapters {
    pub async fn attach(
        &self,
        tables: &PublicTables,
        entries: Vec<FeedEntry>,
    ) -> Result<Vec<Story>, StoreError> {
        let mut stories = Vec::new();
        for entry in entries {
            let known = self.0.lock().get(&entry.id).cloned();
            let earlier = match known {
                Some(earlier) => earlier,
                None => look_up(tables, &entry).await?,
            };
            stories.push(Story { id: entry.id, entry, earlier });
        }
        *self.0.lock() = stories.iter().map(|story| (story.id, story.earlier.clone())).collect();
        Ok(stories)
    }
}

async fn look_up(tables: &PublicTables, entry: &FeedEntry) -> Result<Vec<Chapter>, StoreError> {
    if entry.story.is_none() {
        return Ok(Vec::new());
    }
    let story = FeedQuery { story: entry.story.clone(), ..FeedQuery::default() };
    let rows = tables.rows(&story, Some(entry.id.0), EARLIER_CHAPTERS).await?;
    Ok(rows
        .into_iter()
        .map(|row| Chapter { id: row.entry.id, at: row.entry.at, sentence: row.entry.sentence })
        .collect())
}
