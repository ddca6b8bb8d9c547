//! One of the servers that share a PostgreSQL. docs/scaling.md has the rules.
//!
//! A node is a row whose lease it renews, and which says what only that node knows. There is no
//! protocol among nodes: whichever sees something to do does it, in a transaction.

mod placing;
mod report;
mod roll;

use std::sync::Arc;

use api::AgentId;
use parking_lot::RwLock;
pub use report::{Keeping, Report};
pub use roll::{Peer, Roll};

use crate::{
    Clock, StoreError,
    store::{Lease, NodeId, NodeRow, Store, blob},
};

/// A node that fell silent stays on the page for this long, unless one of its name comes back.
const MISSED_FOR: std::time::Duration = std::time::Duration::from_secs(10 * 60);

/// How a server is known to the others.
#[derive(Clone, Default)]
pub struct NodeName {
    pub name: String,
    /// The host and port at which they reach its rooms.
    pub address: Option<String>,
}

pub struct Node {
    store: Store,
    clock: Clock,
    pub id: NodeId,
    pub known_as: NodeName,
    roll: RwLock<Arc<Roll>>,
    /// Held through a renewal, so that none brings the row back after the node has left.
    has_left: tokio::sync::Mutex<bool>,
}

impl Node {
    pub async fn join(store: Store, clock: Clock, known_as: NodeName) -> Result<Self, StoreError> {
        let mut writer = store.write().await?;
        let id = writer.next_node_id().await?;
        writer.commit().await?;
        let (roll, has_left) = Default::default();
        Ok(Self { store, clock, id, known_as, roll, has_left })
    }

    /// Renews its lease, and learns how the others are.
    pub async fn renew(&self, report: &Report) -> Result<(), StoreError> {
        let has_left = self.has_left.lock().await;
        if *has_left {
            return Ok(());
        }
        let (mut writer, now) = (self.store.write().await?, self.clock.now());
        let NodeName { name, address } = self.known_as.clone();
        let (expires_at, data) = (now + Lease::TERM, blob::to_json(report));
        writer
            .save_node(&NodeRow { id: self.id, name, address, expires_at, data, rooms: 0 })
            .await?;
        let (lapsed_before, mut peers) = (self.store.lapsed_before(now), Vec::new());
        for row in writer.nodes().await? {
            let is_silent = row.expires_at < lapsed_before;
            if is_silent
                && (row.name == self.known_as.name || now.since(row.expires_at) > MISSED_FOR)
            {
                writer.delete_node(row.id).await?;
            } else {
                peers.push(Peer::of(row, is_silent, self.id));
            }
        }
        writer.commit().await?;
        *self.roll.write() = Arc::new(Roll(peers));
        Ok(())
    }

    /// Call it once its rooms are written down. The others then take them at once.
    pub async fn leave(&self) -> Result<(), StoreError> {
        let mut has_left = self.has_left.lock().await;
        *has_left = true;
        let mut writer = self.store.write().await?;
        writer.delete_node(self.id).await?;
        writer.commit().await
    }

    /// As of the last renewal.
    pub fn roll(&self) -> Arc<Roll> {
        self.roll.read().clone()
    }

    pub fn hears_elsewhere(&self, agent: AgentId) -> bool {
        self.roll().others().any(|peer| peer.report.listening.contains(&agent))
    }
}
