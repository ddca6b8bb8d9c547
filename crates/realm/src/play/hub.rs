//! The game master's commands for the Storm: publishing, going back, and testing a boss in person.

use api::{
    Code, Refusal, RunState,
    commands::{Outcome, RestoreStorm, TestBoss},
    storm::{StormConfig, changes},
};
use progress::Outfit;
use storm::RESURRECTIONS;

use super::{
    climbs::{self, Ascent},
    commands::{Answer, Turn, wrong_state},
    launch, plans, runs,
};
use crate::{
    commands::Done,
    store::{RunFilter, RunKind, Sitter},
};

const CHANGES_KEPT: usize = 100;

impl Turn<'_> {
    /// The store has one writer, so of any number that expect one revision exactly one finds it.
    pub(super) async fn publish_storm(&mut self, expected: u64, config: StormConfig) -> Answer {
        let (stored, storm) = (self.writer.storm().await?, self.storm);
        if expected != stored.latest {
            let words = format!(
                "That was based on revision {expected}, and the Storm is now at revision {}.",
                stored.latest
            );
            return Err(Refusal::new(Code::Conflict, words).at("expected_revision"));
        }
        let config = storm.admit(config)?;
        let mut lines = changes(&storm.completed(stored.config), &config, |id| storm.name_of(id));
        let (count, revision) = (lines.len(), stored.latest + 1);
        lines.truncate(CHANGES_KEPT);
        lines.extend((count > CHANGES_KEPT).then(|| format!("And {} more.", count - CHANGES_KEPT)));
        let live = self.writer.runs(RunFilter::Live, u32::MAX).await?;
        let in_use = live
            .iter()
            .filter_map(|run| Some(run.facts.climb.as_ref()?.revision))
            .min()
            .unwrap_or(revision);
        self.writer
            .insert_storm(revision, &config, (self.actor.name(), &lines), in_use, self.now)
            .await?;
        let summary = format!(
            "Published revision {revision} of the Storm, with {count} change{}.",
            if count == 1 { "" } else { "s" }
        );
        Ok(Done::new(summary).with(Outcome::created(revision)))
    }

    pub(super) async fn restore_storm(
        &mut self,
        RestoreStorm { expected_revision, revision }: RestoreStorm,
    ) -> Answer {
        let stored = self.writer.storm_as_of(revision).await?;
        if stored.latest != revision {
            return Err(Refusal::not_found("revision").at("revision"));
        } else if stored.sound != revision {
            return Err(wrong_state("That revision is damaged. Choose another.").at("revision"));
        }
        self.publish_storm(expected_revision, stored.config).await
    }

    /// It takes the place of their last test.
    pub(super) async fn test_boss(&mut self, TestBoss { boss, class, with }: TestBoss) -> Answer {
        let (me, stored, storm) = (self.me().await?, self.writer.storm().await?, self.storm);
        let ascent = Ascent {
            seed: climbs::fresh_seed()?,
            revision: stored.sound,
            resurrections: RESURRECTIONS,
        };
        let level = storm.rehearse(
            &storm.completed(stored.config),
            &boss,
            with.unwrap_or_default(),
            ascent.seed,
        )?;
        for mut run in self.writer.runs(RunFilter::LiveTestsOf(me.account), u32::MAX).await? {
            if run.facts.climb.is_some() {
                runs::end(self.writer, &mut run, RunState::Abandoned, self.now).await?;
            }
        }
        launch::require_a_room(self.writer).await?;
        let mut party = vec![Sitter {
            outfit: Some(Outfit::bare(level.party.level)),
            ..Sitter::tester(me.account, "Game master", class)
        }];
        launch::fill(&mut party, level.party.size.into(), None);
        let plan = plans::usual(self.content);
        let mut run =
            launch::draft(RunKind::Test, &plan, plans::check(&plan, self.content)?, party)?;
        let summary = format!("Opened a test of {}.", level.boss.name);
        climbs::stage(&mut run, storm, level, ascent);
        launch::create(self.writer, self.content, &mut run, self.now).await?;
        Ok(Done::new(summary).with(Outcome::created(run.id.0)))
    }
}
