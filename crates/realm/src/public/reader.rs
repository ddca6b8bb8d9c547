//! The visitors' door: the shared pages, under the owner's visibility settings.

use std::{net::IpAddr, sync::Arc};

use api::{
    Admission, Code, FeedQuery, HistoryQuery, Paging, PublicReader, Refusal, ResidentQuery,
    Revision, Section, Topic,
    views::{
        FeedEntry, List, OperationsPage, PublicResident, PublicSnapshot, RealmHeader,
        ResidentDetail,
    },
};
use async_trait::async_trait;
use terms::{Keyword, ResidentId, RunId};

use super::{FeedSource, Lens, Pages, outage::LastSeen};
use crate::{host::Vitals, play::Gallery};

pub struct VisitorReader {
    pages: Arc<Pages>,
    /// A replica has no world to be unready, and is at its most useful when the store is gone.
    vitals: Option<Arc<Vitals>>,
    gallery: Gallery,
    last_seen: LastSeen,
}

impl VisitorReader {
    pub fn new(pages: Arc<Pages>, vitals: Option<Arc<Vitals>>, gallery: Gallery) -> Self {
        Self { pages, vitals, gallery, last_seen: LastSeen::default() }
    }

    fn lens(&self) -> Result<Lens, Refusal> {
        let edition = &self.pages.mirror.read().realm.edition;
        if !edition.enabled {
            return Err(Refusal::new(Code::Hidden, "This realm is not open to visitors just now."));
        }
        let sections = Section::ALL
            .iter()
            .copied()
            .filter(|section| !edition.hidden_sections.contains(section));
        Ok(Lens { sections: sections.collect(), indexing: edition.indexing })
    }
}

#[async_trait]
impl PublicReader for VisitorReader {
    fn revision(&self) -> Revision {
        self.pages.mirror.revision()
    }

    fn allows_indexing(&self) -> bool {
        self.pages.mirror.allows_indexing()
    }

    async fn changed(&self, seen: Revision) -> Revision {
        self.pages.mirror.changed(seen).await
    }

    fn readiness(&self) -> Result<(), Refusal> {
        self.vitals.as_ref().map_or(Ok(()), |vitals| vitals.readiness())
    }

    async fn operations(&self, history: &HistoryQuery) -> Result<OperationsPage, Refusal> {
        self.pages.operations(history, &self.lens()?).await
    }

    fn header(&self) -> Result<RealmHeader, Refusal> {
        Ok(self.pages.header(&self.lens()?))
    }

    async fn page(&self, topic: &Topic) -> Result<PublicSnapshot, Refusal> {
        self.last_seen.page(&self.pages, topic, &self.lens()?).await
    }

    fn residents(
        &self,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal> {
        self.pages.residents(query, paging, &self.lens()?)
    }

    async fn resident(&self, id: ResidentId) -> Result<ResidentDetail, Refusal> {
        self.pages.resident(id, &self.lens()?).await
    }

    async fn feed(&self, query: &FeedQuery, paging: Paging) -> Result<List<FeedEntry>, Refusal> {
        self.lens()?.require(Section::Events)?;
        Ok(self.pages.tables.list(query, paging).await?)
    }

    async fn watch_room(&self, run: RunId, address: IpAddr) -> Result<Admission, Refusal> {
        self.lens()?.require(Section::Runs)?;
        let card = self.pages.run(run).await?.card;
        self.gallery.admit(&card, self.pages.tables.door(run).await?, address)
    }

    async fn replay(&self, run: RunId, attempt: Option<u32>) -> Result<Vec<u8>, Refusal> {
        self.lens()?.require(Section::Runs)?;
        self.pages.replay(run, attempt).await
    }

    async fn pack(&self, hash: &str) -> Result<Vec<u8>, Refusal> {
        let found = self.pages.content_with_hash(hash).await?;
        found.map(|it| it.content().bytes().to_vec()).ok_or_else(|| Refusal::not_found("file"))
    }

    fn parts_index(&self, origin: &str, base: &str) -> Result<serde_json::Value, Refusal> {
        self.lens().map(|_| self.pages.parts_index(origin, base))
    }

    async fn part_file(&self, part: &str, path: &str) -> Result<Vec<u8>, Refusal> {
        self.lens()?;
        // PostgreSQL takes no text with a zero in it.
        let found = match part.contains('\0') || path.contains('\0') {
            true => None,
            false => self.pages.tables.part_file(part, path).await?,
        };
        found.ok_or_else(|| Refusal::not_found("file"))
    }
}
