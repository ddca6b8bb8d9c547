//! The visitors' door: the shared pages, under the owner's visibility settings.

use std::sync::Arc;

use api::{
    Code, FeedQuery, Paging, PublicReader, Refusal, ResidentQuery, Revision, Section, Topic,
    views::{FeedEntry, List, PublicResident, PublicSnapshot, RealmHeader, ResidentDetail},
};
use async_trait::async_trait;
use terms::{Keyword, ResidentId};

use super::{FeedSource, Lens, Pages};

pub struct VisitorReader(pub Arc<Pages>);

impl VisitorReader {
    fn lens(&self) -> Result<Lens, Refusal> {
        let edition = &self.0.mirror.read().realm.edition;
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
        self.0.mirror.revision()
    }

    fn allows_indexing(&self) -> bool {
        self.0.mirror.allows_indexing()
    }

    async fn changed(&self, seen: Revision) -> Revision {
        self.0.mirror.changed(seen).await
    }

    fn header(&self) -> Result<RealmHeader, Refusal> {
        Ok(self.0.header(&self.lens()?))
    }

    async fn page(&self, topic: &Topic) -> Result<PublicSnapshot, Refusal> {
        self.0.page(topic, &self.lens()?, &self.0.tables).await
    }

    fn residents(
        &self,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal> {
        self.0.residents(query, paging, &self.lens()?)
    }

    async fn resident(&self, id: ResidentId) -> Result<ResidentDetail, Refusal> {
        self.0.resident(id, &self.lens()?).await
    }

    async fn feed(&self, query: &FeedQuery, paging: Paging) -> Result<List<FeedEntry>, Refusal> {
        self.lens()?.require(Section::Events)?;
        Ok(self.0.tables.list(query, paging).await?)
    }
}
