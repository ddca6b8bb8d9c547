//! Gives each run under way a node to host its room.

use super::Node;
use crate::StoreError;

impl Node {
    /// Each run that has no living host goes to the node with the fewest rooms, and stays there.
    pub async fn place_rooms(&self) -> Result<(), StoreError> {
        let lapsed_before = || self.store.lapsed_before(self.clock.now());
        if self.store.read().await?.unhosted_runs(self.id, lapsed_before()).await?.is_empty() {
            return Ok(());
        }
        let mut writer = self.store.write().await?;
        let (unhosted, mut nodes) =
            (writer.unhosted_runs(self.id, lapsed_before()).await?, writer.nodes().await?);
        nodes.retain(|node| node.id == self.id || node.expires_at >= self.clock.now());
        for run in unhosted {
            let Some(node) = nodes.iter_mut().min_by_key(|node| node.rooms) else { break };
            node.rooms += 1;
            writer.set_host(run, node.id).await?;
        }
        writer.commit().await
    }
}
