//! Companions try a boss for a game master: one trial at a time, on a thread that gives way to the rooms.

use std::thread;

use api::{
    Code, Refusal,
    commands::{Outcome, TrialCommand, TryBoss},
    limits::TRIAL_RUNS,
};
use combat::Seed;
use tokio::sync::oneshot;

use super::commands::Answer;
use crate::{
    Realm,
    commands::{Done, Ticket},
};

impl Realm {
    pub(crate) async fn run_trial(
        &self,
        ticket: Ticket,
        TrialCommand::TryBoss(trial): TrialCommand,
    ) -> Result<Outcome, Refusal> {
        if let Some(earlier) = self.answer_given_before(&ticket).await? {
            return Ok(earlier);
        }
        let result = Box::pin(self.try_boss(trial)).await;
        self.conclude_slow(&ticket, result).await
    }

    async fn try_boss(&self, TryBoss { boss, with }: TryBoss) -> Answer {
        let busy =
            |_| Refusal::new(Code::Busy, "Another trial is under way. Try again in a few seconds.");
        let (_alone, storm) =
            (self.trial.try_lock().map_err(busy)?, self.library.stock().await?.storm.clone());
        let config = storm.completed(self.store.read().await?.storm().await?.config);
        let level =
            storm.rehearse(&config, &boss, with.unwrap_or_default(), Seed::numbered(0, 0))?;
        let (name, (done, report)) = (level.boss.name.clone(), oneshot::channel());
        let play = move || {
            give_way();
            drop(done.send(storm.trial(&level, TRIAL_RUNS)));
        };
        thread::Builder::new()
            .name("trial".to_owned())
            .spawn(play)
            .map_err(|_| Refusal::internal())?;
        let report = report.await.ok().flatten().ok_or_else(Refusal::internal)?;
        let summary =
            format!("Had companions try {name}. They won {} of {}.", report.wins, report.runs);
        Ok(Done::new(summary).with(Outcome { trial: Some(Box::new(report)), ..Outcome::default() }))
    }
}

/// Only Linux has a priority for each thread. Much lower, and a busy machine would never finish.
fn give_way() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}
