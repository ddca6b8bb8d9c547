//! The store, narrowed to its public tables.

use std::{ops::Range, sync::Arc};

use api::{
    FeedQuery, HistorySpan, Paging,
    views::{FeedEntry, List, RunCard, Score},
};
use serde::de::DeserializeOwned;
use storm::Storm;
use terms::{ResidentId, RunId, WallTime};

use super::{
    Showcase,
    rows::{self, PulseRow, RelationshipRow},
};
use crate::store::{
    Audience, FeedRow, Notice, PublicChanges, PublicPart, Shelf, Signals, Source, Store,
    StoreError, StoredRecord, Summary, blob,
};

#[derive(Clone)]
pub struct PublicTables(Store);

/// Where a page's feed comes from: the public tables, or for staff those and their own.
pub trait FeedSource: Sync {
    /// Latest first.
    fn rows(
        &self,
        query: &FeedQuery,
        before: Option<u64>,
        limit: usize,
    ) -> impl Future<Output = Result<Vec<FeedRow>, StoreError>> + Send;

    fn list(
        &self,
        query: &FeedQuery,
        paging: Paging,
    ) -> impl Future<Output = Result<List<FeedEntry>, StoreError>> + Send {
        async move {
            let entries = self
                .rows(query, paging.cursor, paging.limit + 1)
                .await?
                .into_iter()
                .map(|row| row.entry);
            Ok(List::page(entries.collect(), paging.limit, |entry| entry.id.0))
        }
    }
}

impl PublicTables {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    /// The latest first.
    pub async fn runs(&self, are_live: bool, limit: usize) -> Result<Vec<RunCard>, StoreError> {
        self.0.read().await?.public_runs(are_live, limit).await
    }

    pub async fn scores(&self) -> Result<Vec<Score>, StoreError> {
        self.0.read().await?.public_scores().await
    }

    pub async fn run(&self, id: RunId) -> Result<Option<RunCard>, StoreError> {
        self.0.read().await?.public_run(id).await
    }

    pub async fn replay(&self, id: RunId, attempt: u32) -> Result<Vec<Vec<u8>>, StoreError> {
        self.0.read().await?.replay(Shelf::Public, id, attempt).await
    }

    pub(super) async fn pack(
        &self,
        showcase: &Showcase,
        hash: &str,
    ) -> Result<Option<Arc<Storm>>, StoreError> {
        showcase.with_hash(&mut self.0.read().await?, hash).await
    }

    pub(super) async fn part_file(
        &self,
        part: &str,
        path: &str,
    ) -> Result<Option<Vec<u8>>, StoreError> {
        self.0.read().await?.public_part_file(part, path).await
    }

    /// The address of the node that has a public run's room.
    pub async fn door(&self, run: RunId) -> Result<Option<String>, StoreError> {
        self.0.read().await?.public_door(run).await
    }

    pub fn is_shared(&self) -> bool {
        self.0.is_shared()
    }

    pub(super) fn signals(&self) -> &Signals {
        &self.0.signals
    }

    /// `None` until the realm is founded.
    pub async fn pulse(&self) -> Result<Option<PulseRow>, StoreError> {
        let data = self.0.read().await?.record(Shelf::Public, rows::PULSE, 0).await?;
        data.map(|data| blob::from_json(&data)).transpose()
    }

    pub(super) async fn changes_after(
        &self,
        commit: u64,
    ) -> Result<Vec<(u64, PublicChanges)>, StoreError> {
        self.0.read().await?.public_changes_after(commit).await
    }

    pub(super) async fn notice_revisions(&self) -> Result<Vec<(Notice, i64)>, StoreError> {
        self.0.read().await?.notice_revisions().await
    }

    pub(super) async fn notice<T: DeserializeOwned>(
        &self,
        notice: Notice,
    ) -> Result<Option<T>, StoreError> {
        self.0.read().await?.notice(notice).await
    }

    pub(super) async fn parts(&self) -> Result<Vec<PublicPart>, StoreError> {
        self.0.read().await?.public_parts().await
    }

    pub(super) async fn pack_bytes(&self, hash: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.0.read().await?.pack(hash).await
    }

    pub(super) async fn mirrored_records(&self) -> Result<Vec<StoredRecord>, StoreError> {
        self.0.read().await?.records_except(Shelf::Public, rows::RELATIONSHIPS).await
    }

    pub(super) async fn samples(
        &self,
        span: HistorySpan,
        source: Source,
        within: Range<WallTime>,
    ) -> Result<Vec<(WallTime, Vec<Summary>)>, StoreError> {
        self.0.read().await?.samples(span, source, within).await
    }

    pub(super) async fn has_samples_before(
        &self,
        span: HistorySpan,
        before: WallTime,
    ) -> Result<bool, StoreError> {
        self.0.read().await?.has_samples_before(span, before).await
    }

    pub(super) async fn relationships(
        &self,
        resident: ResidentId,
    ) -> Result<Vec<RelationshipRow>, StoreError> {
        let data = self
            .0
            .read()
            .await?
            .record(Shelf::Public, rows::RELATIONSHIPS, resident.0.into())
            .await?;
        data.map_or(Ok(Vec::new()), |data| blob::from_postcard(&data))
    }
}

impl FeedSource for PublicTables {
    async fn rows(
        &self,
        query: &FeedQuery,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<FeedRow>, StoreError> {
        self.0.read().await?.feed(Audience::Public, query, before, limit).await
    }
}
