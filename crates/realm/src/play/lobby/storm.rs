//! The Storm's leaderboard and its hub, for those who have signed in.

use api::{
    Refusal, Role,
    views::{HubPage, PublishedStorm, StormPage},
};

use super::Lobby;
use crate::{
    play::scores,
    store::{RunFilter, StoredStorm},
};

impl Lobby<'_> {
    /// The public entries, and the viewer's own.
    pub async fn leaderboard(&self) -> Result<StormPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let mut all = reader.public_scores().await?;
        for run in reader.runs(RunFilter::ScoredOf(self.actor.viewer()?.id), u32::MAX).await? {
            all.extend(scores::of(reader, &run).await?);
        }
        Ok(scores::page(&self.pages.showcase.storm(), all))
    }

    pub async fn published_storm(&self) -> Result<PublishedStorm, Refusal> {
        self.actor.require(Role::Gm)?;
        let StoredStorm { latest, sound, config } = self.store.read().await?.storm().await?;
        Ok(PublishedStorm {
            revision: latest,
            config: self.pages.showcase.storm().completed(config),
            serving: (sound != latest).then_some(sound),
        })
    }

    pub async fn hub(&self) -> Result<HubPage, Refusal> {
        let (published, storm) = (self.published_storm().await?, self.pages.showcase.storm());
        let mut reader = self.store.read().await?;
        let history = reader.storm_history().await?;
        let tests = reader.runs(RunFilter::LiveTestsOf(self.actor.viewer()?.id), u32::MAX).await?;
        drop(reader);
        let test = match tests.iter().find(|run| run.facts.climb.is_some()) {
            Some(run) => self.run(run.id).await.ok().map(Box::new),
            None => None,
        };
        Ok(HubPage {
            bosses: storm.hub_bosses(&published.config),
            sites: storm.sites(),
            published,
            history,
            test,
        })
    }
}
