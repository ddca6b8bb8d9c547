//! Has the model narrate a turn, after the order that ended it has been answered.

use std::sync::Arc;

use terms::TableId;

use super::{Ledgers, playing};
use crate::{Clock, Realm, StoreError, minds::Minds, store::Store};

struct Narrator {
    store: Store,
    clock: Clock,
    minds: Arc<Minds>,
    ledgers: Arc<Ledgers>,
}

impl Realm {
    pub(super) fn narrate(&self, id: TableId) {
        let narrator = Narrator {
            store: self.store.clone(),
            clock: self.clock.clone(),
            minds: self.minds.clone(),
            ledgers: self.ledgers.clone(),
        };
        tokio::spawn(async move {
            if let Err(error) = narrator.narrate(id).await {
                tracing::warn!(%error, "could not narrate a turn");
            }
            narrator.ledgers.hold(id).await.is_narrating = false;
        });
    }
}

impl Narrator {
    async fn narrate(&self, id: TableId) -> Result<(), StoreError> {
        let (facts, told_to, rewinds) = {
            let (mut held, mut reader) = (self.ledgers.hold(id).await, self.store.read().await?);
            let Some(row) = reader.table(id).await? else { return Ok(()) };
            held.catch_up(&mut reader, &row).await?;
            (held.ledger.facts(), held.ledger.latest(), row.setting.rewinds)
        };
        let Some(facts) = facts else { return Ok(()) };
        let draft = self.minds.narrate(&facts.lines).await?;
        let text = draft.filter(|it| facts.fault_in(it).is_none()).unwrap_or_else(|| facts.plain());

        let (mut held, mut writer) = (self.ledgers.hold(id).await, self.store.write().await?);
        // What it tells of may have been undone meanwhile.
        let row = writer
            .table(id)
            .await?
            .filter(|it| it.setting.rewinds == rewinds && !it.setting.is_paused);
        let Some(mut row) = row else { return Ok(()) };
        held.catch_up(&mut writer, &row).await?;
        // Another node may have told of the same.
        if held.ledger.is_narrated_after(told_to) {
            return Ok(());
        }
        let unchanged = held.ledger.latest();
        held.change().narrate(self.clock.now().0.unsigned_abs() / 1_000, text);
        let revision = playing::save(&mut writer, &mut held, &mut row, unchanged).await?;
        writer.commit().await?;
        held.revision = Some(revision);
        Ok(())
    }
}
