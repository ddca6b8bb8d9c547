//! Tells replicas which content is in use. The node that holds the world does it.

use std::{sync::Arc, time::Duration};

use crate::{
    Realm, StoreError,
    public::ShowcaseNotice,
    store::{Fence, Notice, Signal},
};

const LOOK_EVERY: Duration = Duration::from_secs(1);

impl Realm {
    pub(crate) async fn keep_announcing_content(&self, fence: Fence) {
        let (mut summons, mut told) = (self.store.signals.listen(Signal::Play), None);
        while self.store.is_shared() {
            // A failure of the store is told elsewhere, and made good by a later look.
            told = self.announce_content(fence, told).await.ok().or(told);
            summons.within(LOOK_EVERY).await;
        }
    }

    /// Returns the parts' revision that has now been told.
    async fn announce_content(&self, fence: Fence, told: Option<u64>) -> Result<u64, StoreError> {
        let stock = self.library.stock().await?;
        if told == Some(stock.revision) {
            return Ok(stock.revision);
        }
        let (mut writer, mut notice) = (self.store.write().await?, ShowcaseNotice::default());
        writer.require_fence(fence).await?;
        if let Some(built_in) =
            self.library.built_in().ok().filter(|it| !Arc::ptr_eq(it, &stock.storm))
        {
            writer.keep_pack(stock.storm.content()).await?;
            notice.pack = Some(stock.storm.content().hash().to_owned());
            notice.affixes = stock.storm.affixes().skip(built_in.affixes().count()).collect();
        }
        writer.post_notice(Notice::Showcase, &notice).await?;
        writer.commit().await.map(|()| stock.revision)
    }
}
