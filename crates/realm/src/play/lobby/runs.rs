//! Runs, for those who may see them: their players, staff, and if they are public anyone.

use api::{
    Refusal, RunState,
    views::{CodexAbility, OwnSeat, RunPage, RunsPage},
};
use rooms::Pass;
use storm::Storm;
use terms::RunId;

use super::Lobby;
use crate::{
    play::steward::require_live,
    public::{RUNS_LISTED, replay_file},
    store::{Reader, Run, RunFilter, Sitter},
};

impl Lobby<'_> {
    pub async fn runs(&self) -> Result<RunsPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let by = Some(self.actor.viewer()?.id).filter(|_| !self.actor.role().is_staff());
        let live = reader.runs(RunFilter::Seen { by, are_live: true }, RUNS_LISTED as u32).await?;
        let ended =
            reader.runs(RunFilter::Seen { by, are_live: false }, RUNS_LISTED as u32).await?;
        let [live, ended] = [live, ended].map(|runs| runs.iter().map(Run::card).collect());
        Ok(RunsPage { live, ended })
    }

    pub async fn run(&self, id: RunId) -> Result<RunPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let run = self.visible(reader, id).await?;
        let (mut own, storm) = (None, self.pages.showcase.of_run(reader, &run).await?);
        if let Some(sitter) = self.own_seats(&run).last() {
            let earned = match sitter.character {
                Some(character) => reader.sheet(character).await?.rewards,
                None => Default::default(),
            };
            own = Some(OwnSeat {
                seat: sitter.seat,
                class: sitter.class,
                character: sitter.character,
                abilities: abilities(&storm, &run, sitter).unwrap_or_default(),
                allows_votes: run.facts.plan.allows_votes,
                rewards: earned
                    .into_iter()
                    .rev()
                    .filter(|it| it.run == id)
                    .map(|it| it.words)
                    .collect(),
            });
        }
        Ok(RunPage { card: run.card(), pack: storm.content().hash().to_owned(), own })
    }

    pub async fn replay(&self, id: RunId, attempt: Option<u32>) -> Result<Vec<u8>, Refusal> {
        let reader = &mut self.store.read().await?;
        let run = self.visible(reader, id).await?;
        replay_file(
            run.state,
            reader.replay(run.shelf(), id, attempt.unwrap_or(run.attempts)).await?,
        )
    }

    pub async fn pass(&self, id: RunId, seat: Option<u8>) -> Result<Pass, Refusal> {
        let run = self.visible(&mut self.store.read().await?, id).await?;
        require_live(run.state)?;
        match self.own_seats(&run).find(|sitter| seat.is_none_or(|seat| seat == sitter.seat)) {
            Some(&Sitter { seat, tenure, .. }) => Ok(Pass::Seat { seat, tenure }),
            None if seat.is_some() => Err(Refusal::not_found("seat").at("seat")),
            None if self.actor.role().is_staff() => Ok(Pass::Staff),
            None => Ok(Pass::SignedIn),
        }
    }

    async fn visible(&self, reader: &mut Reader, id: RunId) -> Result<Run, Refusal> {
        let may_see = |run: &Run| {
            run.is_public || self.actor.role().is_staff() || self.own_seats(run).next().is_some()
        };
        reader.run(id).await?.filter(may_see).ok_or_else(|| Refusal::not_found("run"))
    }

    /// While a run lasts, someone who has lost their seat has lost the room.
    fn own_seats<'a>(&self, run: &'a Run) -> impl Iterator<Item = &'a Sitter> + use<'a> {
        let (account, is_over) = (self.actor.account(), run.state != RunState::Live);
        run.sitters.iter().filter(move |it| {
            account.is_some() && it.account == account && (it.is_current || is_over)
        })
    }
}

fn abilities(storm: &Storm, run: &Run, sitter: &Sitter) -> Option<Vec<CodexAbility>> {
    let content = storm.content();
    let dungeon =
        content.dungeons.find(&run.facts.plan.dungeon).filter(|_| run.state == RunState::Live)?;
    Some(codex::abilities_of(content, &run.brief(storm, sitter).loadout(content, dungeon)?))
}
