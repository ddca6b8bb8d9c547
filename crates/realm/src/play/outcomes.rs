//! Brings what happened in runs into the world. An outcome is marked as consumed in the very
//! transaction that saves the trust and memories which came of it, so each counts once.

use api::RunState;
use delve::Victory;
use society::{BossDeed, Society};
use terms::{CharacterId, RunId};

use super::rewards;
use crate::{
    StoreError,
    feed::HumanNames,
    store::{Run, RunOutcome, Sitter, Writer},
};

const ENDING: &str = "end";
const PER_COMMIT: u32 = 64;

pub fn of_ending(run: RunId) -> RunOutcome {
    RunOutcome { run, name: ENDING.to_owned(), data: Vec::new() }
}

pub fn of_departure(run: RunId, sitter: &Sitter) -> RunOutcome {
    RunOutcome { run, name: format!("left-{}-{}", sitter.seat, sitter.tenure), data: Vec::new() }
}

/// Who they are to the society. The players' names are added to `names`.
pub fn named<'a>(
    sitters: impl Iterator<Item = &'a Sitter>,
    names: &mut HumanNames,
) -> Vec<CharacterId> {
    let identify = |sitter: &Sitter| {
        names.extend(sitter.character.map(|id| (id, sitter.name.clone())));
        sitter.identity()
    };
    sitters.filter_map(identify).collect()
}

pub async fn consume_outcomes(
    writer: &mut Writer,
    society: &mut Society,
    names: &mut HumanNames,
) -> Result<(), StoreError> {
    for outcome in writer.unconsumed_outcomes(PER_COMMIT).await? {
        writer.mark_consumed(&outcome).await?;
        let Some(run) = writer.run(outcome.run).await? else { continue };
        if outcome.name == ENDING {
            society.leave_dungeon(
                named(run.party(), names),
                &run.facts.dungeon,
                run.state == RunState::Won,
            );
        } else if let Some(victory) = Victory::read(&outcome.data) {
            credit(writer, society, names, &run, &victory).await?;
        } else {
            let left = run.sitters.iter().find(|it| of_departure(run.id, it).name == outcome.name);
            left.and_then(|sitter| sitter.resident).into_iter().for_each(|id| society.release(id));
        }
    }
    Ok(())
}

async fn credit(
    writer: &mut Writer,
    society: &mut Society,
    names: &mut HumanNames,
    run: &Run,
    victory: &Victory,
) -> Result<(), StoreError> {
    let fought = |sitter: &&Sitter| rewards::fought(victory, sitter);
    let victors = || run.sitters.iter().filter(fought);
    let mut deeds = Vec::new();
    for (doer, other) in victors().flat_map(|doer| victors().map(move |other| (doer, other))) {
        let merit = victory
            .merits
            .get(usize::from(doer.seat))
            .and_then(|row| row.get(usize::from(other.seat)));
        if let (Some(by), Some(to), Some(&merit)) = (doer.identity(), other.identity(), merit)
            && by != to
        {
            deeds.push(BossDeed { by, to, merit });
        }
    }
    for deed in &deeds {
        if let (CharacterId::Resident(resident), CharacterId::Human(character)) = (deed.by, deed.to)
        {
            writer.credit_resident(character, resident, &victory.boss, deed.merit).await?;
        }
    }
    // A player who was away for the fight still makes it one that the public may not hear of.
    let told =
        run.sitters.iter().filter(|sitter| fought(sitter) || sitter.is_current && sitter.is_human);
    society.beat_boss(named(told, names), &run.facts.dungeon, &victory.boss, &deeds);
    Ok(())
}
