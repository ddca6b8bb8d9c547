//! What comes of a boss's death for the players. It is written in the transaction that first stores
//! the kill, before anyone is shown it, so no crash can lose it or grant it again.

use api::storm::StormMode;
use delve::Victory;
use progress::Kill;
use storm::{CHECKPOINT_EVERY, Storm};
use terms::{Difficulty, LEVEL_CAP};

use super::scores;
use crate::{
    StoreError,
    store::{Run, RunKind, Sitter, Writer},
};

pub fn fought(victory: &Victory, sitter: &Sitter) -> bool {
    victory.tenures.get(usize::from(sitter.seat)) == Some(&Some(sitter.tenure))
}

pub async fn grant(
    writer: &mut Writer,
    storm: &Storm,
    run: &mut Run,
    victory: &Victory,
) -> Result<(), StoreError> {
    run.facts.climb.iter_mut().for_each(|climb| climb.wipes = victory.wipes);
    if run.kind == RunKind::Test {
        return Ok(());
    }
    let card = run.facts.climb.as_ref().map(|climb| &climb.card);
    let is_hard =
        card.map_or(run.facts.plan.difficulty == Difficulty::Heroic, |card| card.is_milestone);
    let checkpoint_for = card
        .filter(|card| card.level.is_multiple_of(CHECKPOINT_EVERY))
        .map(|_| run.party().count());
    for character in Vec::from_iter(
        run.sitters.iter().filter(|it| fought(victory, it)).filter_map(|it| it.character),
    ) {
        let kill = Kill {
            run: run.id,
            boss: &victory.boss,
            seed: run.facts.plan.seed,
            occasion: format!("{} {character}", victory.encounter),
            is_hard,
            storm: card.map(|card| card.level),
            checkpoint_for,
        };
        let mut sheet = writer.sheet(character).await?;
        sheet.grant(&storm.book, &kill);
        writer.save_sheet(character, &sheet).await?;
    }
    let humans = || run.party().filter(|sitter| sitter.is_human);
    let is_earned = humans().next().is_none() || humans().any(|it| fought(victory, it));
    // Someone at the cap may have joined a level that began as one for levelling.
    let is_capped = humans().any(|it| it.outfit.as_ref().is_some_and(|it| it.level == LEVEL_CAP));
    if is_earned && !(is_capped && card.is_some_and(|card| card.mode == StormMode::Levelling)) {
        scores::offer(writer, run, victory.seconds).await?;
    }
    Ok(())
}
