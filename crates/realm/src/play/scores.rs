//! The Storm's leaderboards. An entry is public only while every player in it has chosen that.

use std::cmp::Reverse;

use api::{
    AccountId,
    views::{Climber, Score, StormPage},
};
use storm::Storm;

use super::runs;
use crate::{
    StoreError,
    store::{Reader, Run, RunFilter, ScoreRow, Sitter, Writer},
};

/// Of each board.
const SHOWN: usize = 20;

pub(super) async fn offer(writer: &mut Writer, run: &Run, seconds: u32) -> Result<(), StoreError> {
    let Some(card) = run.facts.climb.as_ref().map(|climb| &climb.card) else { return Ok(()) };
    // Companions differ from climb to climb, and a player must not fill the board by that.
    let has_players = run.party().any(|sitter| sitter.is_human);
    let name = |it: &Sitter| match has_players {
        true => it.character.map(|id| format!("c{id}")),
        false => it.resident.map(|id| format!("r{id}")),
    };
    let mut party = Vec::from_iter(run.party().filter_map(name));
    party.sort_unstable();
    let size = run.party().count() as u8;
    writer
        .offer_score(&ScoreRow {
            run: run.id,
            mode: card.mode,
            size,
            party: party.join(" "),
            level: card.level,
            seconds,
        })
        .await
}

/// `None` if the run is on no board.
pub(super) async fn of(reader: &mut Reader, run: &Run) -> Result<Option<Score>, StoreError> {
    let Some(card) = run.facts.climb.as_ref().map(|climb| &climb.card) else { return Ok(None) };
    let Some(seconds) = reader.scored_seconds(run.id).await? else { return Ok(None) };
    let mut is_public = run.is_public;
    for sitter in Vec::from_iter(run.party().filter(|sitter| sitter.is_human)) {
        is_public &= match sitter.account.filter(|_| sitter.character.is_some()) {
            Some(account) => reader.player(account).await?.is_some_and(|player| player.ranked),
            None => false,
        };
    }
    let climber = |it: &Sitter| Climber {
        name: it.name.clone(),
        class: it.class,
        is_ai: !it.is_human,
        resident: it.resident,
    };
    let party = run.party().map(climber).collect();
    Ok(Some(Score {
        id: run.id,
        mode: card.mode,
        level: card.level,
        seconds,
        at: run.started_at,
        party,
        is_public,
    }))
}

/// After a change to a player's choice, to a character's name, or a deletion of either.
pub async fn refresh_for(writer: &mut Writer, account: AccountId) -> Result<(), StoreError> {
    for filter in [RunFilter::ScoredOf(account), RunFilter::ScoredOfNobody] {
        for mut run in writer.runs(filter, u32::MAX).await? {
            if run.party().any(|it| it.is_human && it.character.is_none()) {
                writer.delete_score(run.id).await?;
            }
            runs::save(writer, &mut run).await?;
        }
    }
    Ok(())
}

pub fn page(storm: &Storm, mut scores: Vec<Score>) -> StormPage {
    let board = |score: &Score| (Reverse(score.mode), Reverse(score.party.len()));
    scores.sort_by_key(|it| (board(it), Reverse(it.level), it.seconds, it.id));
    scores.dedup_by_key(|score| score.id);
    let boards = scores.chunk_by(|one, other| board(one) == board(other));
    StormPage {
        scores: boards.flat_map(|it| it.iter().take(SHOWN)).cloned().collect(),
        affixes: storm.glossary(),
    }
}
