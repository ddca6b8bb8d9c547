//! What a node tells the others of itself, and does with what they tell it.

use api::{
    AgentId,
    views::{BackupView, Finding, HostDetail},
};
use serde::{Deserialize, Serialize};

use super::Node;
use crate::{
    Realm, StoreError,
    game::GameReport,
    minds::Standing,
    store::{Lease, Signal},
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    pub version: String,
    /// Its host name.
    pub machine: String,
    pub sockets: u32,
    pub visitors: u32,
    /// The agents that are waiting there.
    pub listening: Vec<AgentId>,
    /// Set by the node that holds the world.
    pub keeping: Option<Keeping>,
}

/// What staff's pages show that only the world's holder knows.
#[derive(Serialize, Deserialize)]
pub struct Keeping {
    pub findings: Vec<Finding>,
    pub machine: HostDetail,
    pub backups: Vec<BackupView>,
    pub model: Standing,
    pub game: Option<GameReport>,
}

impl Realm {
    pub(crate) async fn keep_in_touch(&self, node: &Node) {
        loop {
            tokio::time::sleep(Lease::RENEW_EVERY).await;
            // A failure of the store is told elsewhere.
            _ = self.touch(node).await;
        }
    }

    pub(crate) async fn touch(&self, node: &Node) -> Result<(), StoreError> {
        let (watch, holds_world) = (self.watch.as_ref(), self.world_door().is_some());
        let traffic = watch.map(|watch| watch.own_traffic()).unwrap_or_default();
        let keeping = watch.filter(|_| holds_world).map(|watch| {
            let mut own = watch.as_seen_here();
            Keeping {
                findings: own.findings,
                machine: own.hosts.swap_remove(0),
                backups: own.backups,
                model: self.minds.own_standing(),
                game: self.game.as_ref().map(|game| game.report()),
            }
        });
        let report = Report {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            machine: probe::host_name().unwrap_or_default(),
            sockets: traffic.sockets,
            visitors: traffic.visitors,
            listening: self.waits.agents(),
            keeping,
        };
        node.renew(&report).await?;
        let roll = node.roll();
        let told = roll.keeping().filter(|_| !holds_world);
        self.minds.hear_standing(told.map(|it| it.model.clone()));
        if let Some((game, told)) = self.game.as_ref().zip(told.and_then(|it| it.game.clone())) {
            game.hear(told);
        }
        Ok(())
    }

    /// The holder's worker does this by itself.
    pub(crate) async fn keep_reading_model_settings(&self) {
        let mut summons = self.store.signals.listen(Signal::Play);
        loop {
            summons.within(Lease::RENEW_EVERY).await;
            if self.world_door().is_none() {
                _ = self.minds.refresh().await;
            }
        }
    }

    /// So that a page shows every write that was answered before it was asked for, on whichever node.
    /// If the store has failed, it shows what this node has.
    pub(crate) async fn catch_up(&self) {
        if let Some(follower) = &self.follower {
            _ = Box::pin(follower.catch_up()).await;
        }
    }
}
