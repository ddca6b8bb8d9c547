//! A climb of the Storm. Each level is a run of its own, made as the party leaves the last.

use api::{
    Refusal, RunState,
    storm::StormMode,
    views::{RunPlan, StormCard, StormOffer},
};
use combat::Seed;
use storm::{Hindrance, Level, Party, RESURRECTIONS, Storm};
use terms::{Difficulty, WallTime};

use super::{launch, outfits, plans, runs};
use crate::{
    StoreError,
    store::{Climb, Player, Reader, Run, RunKind, Sitter, Writer},
};

const FORMER_SITTERS: usize = 100;
const NAME: &str = "The Storm";

/// What the levels of one climb share.
#[derive(Clone, Copy)]
pub struct Ascent {
    pub seed: Seed,
    pub revision: u64,
    pub resurrections: u32,
}

/// Turns the draft of a run into a level of a climb.
pub fn stage(
    run: &mut Run,
    storm: &Storm,
    level: Level,
    Ascent { seed, revision, resurrections }: Ascent,
) {
    let Level { number, party, boss, dungeon, staging, is_milestone, affixes } = level;
    let (facts, mode) = (&mut run.facts, StormMode::at(party.level));
    facts.plan = delve::Plan {
        dungeon: storm.content().dungeons.id(dungeon).to_owned(),
        difficulty: Difficulty::Normal,
        boss: None,
        wipes_allowed: Some(resurrections),
        level: Some(party.level),
        staging,
        ..facts.plan.clone()
    };
    let card = StormCard {
        level: number,
        mode,
        is_milestone,
        resurrections,
        affixes,
        previous: None,
        next: None,
        ending: None,
    };
    (facts.dungeon, facts.bosses) = (NAME.to_owned(), vec![boss]);
    facts.climb = Some(Climb { seed, revision, card, wipes: 0, seated: Vec::new() });
}

/// Under the configuration as it is now, which the climb then keeps.
pub async fn begin(
    reader: &mut Reader,
    storm: &Storm,
    run: &mut Run,
    number: u32,
    party_level: u8,
) -> Result<Result<(), Hindrance>, StoreError> {
    let (stored, party) =
        (reader.storm().await?, Party { level: party_level, size: run.sitters.len() as u8 });
    let ascent =
        Ascent { seed: run.facts.plan.seed, revision: stored.sound, resurrections: RESURRECTIONS };
    let level = storm.draw(&storm.completed(stored.config), ascent.seed, number, party, None);
    Ok(level.map(|level| stage(run, storm, level, ascent)))
}

/// `members` has the leader first, and it is the leader's checkpoints that count.
pub async fn offer(
    reader: &mut Reader,
    storm: &Storm,
    members: &[Player],
    plan: &RunPlan,
) -> Result<StormOffer, StoreError> {
    let level =
        members.iter().filter_map(|it| Some(it.character.as_ref()?.level)).max().unwrap_or(1);
    let size = plans::party_size(plan, members.len());
    let checkpoint = match members.first().and_then(|leader| leader.character.as_ref()) {
        Some(leader) => {
            reader.sheet(leader.id).await?.checkpoints.get(usize::from(size) - 1).copied()
        }
        None => None,
    };
    let starts = Vec::from_iter(storm::starts(checkpoint.unwrap_or(0)));
    let hindrance = match plan.storm {
        Some(start) if !starts.contains(&start) => Some(format!(
            "The leader has earned no checkpoint before level {start} with a party of {size}."
        )),
        Some(start) => {
            let config = storm.completed(reader.storm().await?.config);
            storm
                .draw(&config, Seed([0; 32]), start, Party { level, size }, None)
                .err()
                .map(|it| it.to_string())
        }
        None => None,
    };
    Ok(StormOffer { mode: StormMode::at(level), starts, hindrance })
}

pub fn fresh_seed() -> Result<Seed, Refusal> {
    let mut seed = Seed([0; 32]);
    crate::accounts::secrets::fill(&mut seed.0).map(|()| seed)
}

/// Ends a run. If it is a level that was won, the next begins, and its residents stay with the party.
pub async fn finish(
    writer: &mut Writer,
    storm: &Storm,
    run: &mut Run,
    state: RunState,
    now: WallTime,
) -> Result<(), StoreError> {
    let goes_on = state == RunState::Won && run.kind != RunKind::Test;
    let Some(mut climb) = run.facts.climb.clone().filter(|_| goes_on) else {
        return runs::end(writer, run, state, now).await;
    };
    let sitters = Vec::from_iter(run.party().map(|sitter| Sitter {
        tenure: 0,
        outfit: None,
        ..sitter.clone()
    }));
    let level = outfits::party_level(writer, &sitters).await?.or(run.facts.plan.level).unwrap_or(1);
    let (party, last) = (
        Party { level, size: sitters.len() as u8 },
        run.facts.bosses.first().map(|boss| &*boss.creature),
    );
    let config = storm.completed(writer.storm_as_of(climb.revision).await?.config);
    match storm.draw(&config, climb.seed, climb.card.level + 1, party, last) {
        Ok(level) => {
            let mut next =
                Run { sitters, epoch: 0, attempts: 1, bosses_defeated: 0, ..run.clone() };
            let resurrections = climb.card.resurrections.saturating_sub(climb.wipes);
            next.facts.plan.seed = climb.seed.branch(level.number);
            stage(
                &mut next,
                storm,
                level,
                Ascent { seed: climb.seed, revision: climb.revision, resurrections },
            );
            let former = run.sitters.iter().filter(|it| !it.is_current).filter_map(|it| it.account);
            let seated = Vec::from_iter(former.chain(climb.seated.clone()).take(FORMER_SITTERS));
            if let Some(next) = &mut next.facts.climb {
                (next.card.previous, next.seated) = (Some(run.id), seated);
            }
            outfits::dress(writer, storm, &mut next).await?;
            launch::create(writer, storm.content(), &mut next, now).await?;
            climb.card.next = Some(next.id);
            run.facts.climb = Some(climb);
            runs::close(writer, run, state, now).await
        }
        Err(hindrance) => {
            climb.card.ending = Some(hindrance.to_string());
            run.facts.climb = Some(climb);
            runs::end(writer, run, state, now).await
        }
    }
}
