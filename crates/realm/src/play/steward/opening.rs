//! Opens a run's room under a new epoch: from its ledger if that can be read, and else afresh.

use std::panic::{AssertUnwindSafe, catch_unwind};

use api::RunState;
use delve::{Delve, Victory};
use rooms::{Opening, Room, Seating, Word};
use terms::RunId;

use super::Steward;
use crate::{
    StoreError,
    play::{climbs, runs},
};

/// After this many failures the ledger is suspect, and after one more the run is given up.
const FAILURES_FORGIVEN: u32 = 2;
const RESTARTED: &str = "The realm could not pick this fight up where it was, as after an update. \
                         The run goes on from its last boss.";

impl Steward {
    /// Returns the epoch, unless the run is another node's, or cannot be played any more and has been ended.
    pub(super) async fn open(
        &self,
        id: RunId,
        seating: Seating,
        failures: u32,
    ) -> Result<Option<u32>, StoreError> {
        let mut writer = self.store.write().await?;
        let Some(mut run) = writer.run(id).await?.filter(|run| run.state == RunState::Live) else {
            return Ok(None);
        };
        if !self.hosts(&mut writer, id).await? {
            return Ok(None);
        }
        let storm = self.pages.showcase.of_run(&mut writer, &run).await?;
        let content = storm.content();
        let leaves = writer.ledger(id).await?;
        let recover = || rooms::recover(&leaves, |checkpoint| Delve::restore(content, checkpoint));
        let mut rules = (failures < FAILURES_FORGIVEN)
            .then(|| catch_unwind(AssertUnwindSafe(recover)).ok().flatten())
            .flatten();
        let must_restart = rules.is_none() && !leaves.is_empty();
        let is_won = usize::from(run.bosses_defeated) >= run.facts.bosses.len().max(1);
        if rules.is_none() && !is_won && failures <= FAILURES_FORGIVEN {
            let briefs: Vec<_> = run.party().map(|sitter| run.brief(&storm, sitter)).collect();
            // A boss that was slipped past still has to be beaten.
            let behind = Victory::count_in_a_row(&writer.outcome_names(id).await?);
            rules = Delve::start(content, run.facts.plan.clone(), &briefs, behind);
        }
        let Some(rules) = rules else {
            tracing::warn!(run = id.0, failures, "a run cannot be played any more, and is ended");
            let state = if is_won { RunState::Won } else { RunState::Abandoned };
            let latest = self.pages.showcase.storm();
            climbs::finish(&mut writer, &latest, &mut run, state, self.clock.now()).await?;
            return writer.commit().await.map(|()| None);
        };
        if must_restart {
            tracing::warn!(
                run = id.0,
                "a run's ledger cannot be used, so it goes on from its last boss"
            );
            writer.clear_ledger(id).await?;
            run.attempts += 1;
        }
        run.epoch += 1;
        runs::save(&mut writer, &mut run).await?;
        writer.commit().await?;
        let (rules, notice) = (Box::new(rules), must_restart.then(|| RESTARTED.to_owned()));
        let room = Room::open(Opening { id: id.0, epoch: run.epoch, rules, seating, notice });
        self.hall.tell(id.0, Word::Open(Box::new(room)));
        Ok(Some(run.epoch))
    }
}
