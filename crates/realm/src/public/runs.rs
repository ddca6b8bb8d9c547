//! Public runs and their replays.

use std::sync::Arc;

use api::{
    Code, Refusal, RunState, Section,
    views::{RunCard, RunPage, RunsPage},
};
use storm::Storm;
use terms::RunId;

use super::{Lens, Pages};
use crate::StoreError;

pub const RUNS_LISTED: usize = 12;

impl Pages {
    pub(super) async fn runs(&self) -> Result<RunsPage, Refusal> {
        let live = self.tables.runs(true, RUNS_LISTED).await?;
        Ok(RunsPage { live, ended: self.tables.runs(false, RUNS_LISTED).await? })
    }

    pub(super) async fn featured_run(&self, lens: &Lens) -> Result<Option<Box<RunCard>>, Refusal> {
        for are_live in [true, false].into_iter().filter(|_| lens.shows(Section::Runs)) {
            if let Some(card) = self.tables.runs(are_live, 1).await?.pop() {
                return Ok(Some(Box::new(card)));
            }
        }
        Ok(None)
    }

    pub(super) async fn run(&self, id: RunId) -> Result<RunPage, Refusal> {
        let card = self.tables.run(id).await?.ok_or_else(|| Refusal::not_found("run"))?;
        let own = match &card.pack {
            Some(hash) => self.content_with_hash(hash).await?,
            None => None,
        };
        let pack = own.unwrap_or_else(|| self.showcase.storm()).content().hash().to_owned();
        Ok(RunPage { card, pack, own: None })
    }

    pub(super) async fn content_with_hash(
        &self,
        hash: &str,
    ) -> Result<Option<Arc<Storm>>, StoreError> {
        match self.showcase.at_hand(hash) {
            None if hash.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                self.tables.pack(&self.showcase, hash).await
            }
            found => Ok(found),
        }
    }

    pub(super) async fn replay(&self, id: RunId, attempt: Option<u32>) -> Result<Vec<u8>, Refusal> {
        let card = self.run(id).await?.card;
        replay_file(card.state, self.tables.replay(id, attempt.unwrap_or(card.attempts)).await?)
    }
}

pub fn replay_file(state: RunState, parts: Vec<Vec<u8>>) -> Result<Vec<u8>, Refusal> {
    if state == RunState::Live {
        return Err(Refusal::new(Code::WrongState, "That run is still under way. Watch it live."));
    }
    (!parts.is_empty())
        .then(|| wire::replay::file(&parts))
        .ok_or_else(|| Refusal::not_found("replay"))
}
