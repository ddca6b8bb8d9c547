//! Keeps the pages of a server that does not hold the world up to date, from the public tables alone.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use combat::content::ContentPack;
use storm::Storm;
use tokio::sync::Mutex;

use super::{Pages, ShowcaseNotice};
use crate::{
    StoreError,
    host::Vitals,
    store::{Notice, Signal},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub enum Following {
    /// It has its own way to the parts and the runs, and at times holds the world itself.
    AsNode(Arc<Vitals>),
    /// With the built-in content.
    AsReplica(Arc<Storm>),
}

pub struct Follower {
    pages: Arc<Pages>,
    following: Following,
    catching_up: Mutex<()>,
    /// The revision of each that was last read.
    notices: Mutex<BTreeMap<Notice, i64>>,
}

impl Follower {
    pub fn new(pages: Arc<Pages>, following: Following) -> Self {
        Self { pages, following, catching_up: Mutex::default(), notices: Mutex::default() }
    }

    pub async fn keep_following(self: Arc<Self>) {
        let signals = self.pages.tables.signals();
        let (mut summons, mut has_complained) = (signals.listen(Signal::Public), false);
        loop {
            let looked = self.look().await;
            // Only after catching up, so that nothing old is shown as current.
            if looked.is_ok() || signals.is_cut_off() {
                self.pages.mirror.set_cut_off(signals.is_cut_off());
            }
            let complaint = looked.err().filter(|_| !signals.is_cut_off());
            if let (false, Some(error)) =
                (std::mem::replace(&mut has_complained, complaint.is_some()), complaint)
            {
                tracing::warn!(%error, "could not follow the public tables");
            }
            summons.within(LOOK_EVERY).await;
        }
    }

    pub async fn look(&self) -> Result<(), StoreError> {
        self.catch_up().await?;
        self.read_notices().await
    }

    fn holds_world(&self) -> bool {
        matches!(&self.following, Following::AsNode(vitals) if vitals.holds_world())
    }

    /// Takes in every commit that was made before this was called.
    pub async fn catch_up(&self) -> Result<(), StoreError> {
        if self.holds_world() {
            return Ok(());
        }
        let (mirror, tables) = (&self.pages.mirror, &self.pages.tables);
        let Some(latest) = tables.pulse().await? else { return Ok(()) };
        let is_behind = || mirror.revision().commit < latest.commit;
        if !is_behind() {
            return Ok(());
        }
        let _alone = self.catching_up.lock().await;
        if is_behind() {
            for (commit, changes) in tables.changes_after(mirror.revision().commit).await? {
                mirror.follow(commit - 1, &changes)?;
            }
        }
        if is_behind() {
            mirror.reload(mirror.revision().commit, tables).await?;
        }
        Ok(())
    }

    async fn read_notices(&self) -> Result<(), StoreError> {
        if self.holds_world() {
            return Ok(());
        }
        let (mut seen, tables) = (self.notices.lock().await, &self.pages.tables);
        for (notice, revision) in tables.notice_revisions().await? {
            match (notice, &self.following) {
                _ if seen.get(&notice) == Some(&revision) => continue,
                (Notice::Status, _) => {
                    self.pages.mirror.post(tables.notice(notice).await?.unwrap_or_default());
                }
                (_, Following::AsNode(_)) => {}
                (Notice::Runs, _) => self.pages.mirror.note_run_change(),
                (Notice::Showcase, Following::AsReplica(built_in)) => {
                    let storm = self.storm_of(tables.notice(notice).await?.unwrap_or_default());
                    let storm = storm.await?.map_or_else(|| built_in.clone(), Arc::new);
                    self.pages.showcase.replace(storm, tables.parts().await?);
                    self.pages.mirror.note_change();
                }
            }
            seen.insert(notice, revision);
        }
        Ok(())
    }

    /// `None` for the built-in content, and for any that was made for other rules.
    async fn storm_of(&self, notice: ShowcaseNotice) -> Result<Option<Storm>, StoreError> {
        let Some(hash) = notice.pack else { return Ok(None) };
        let bytes = self.pages.tables.pack_bytes(&hash).await?;
        let pack = bytes.and_then(|bytes| ContentPack::from_bytes(&hash, &bytes).ok());
        Ok(pack.and_then(|pack| {
            let mut storm = Storm::new(pack).ok()?;
            notice.affixes.iter().try_for_each(|(on, aura)| storm.add_affix(*on, aura)).ok()?;
            Some(storm)
        }))
    }
}
