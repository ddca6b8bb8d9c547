//! Stores what the rooms write down. All that has come since the last commit shares the next.

use std::time::Duration;

use api::RunState;
use delve::Victory;
use rooms::{Ending, Parcel};
use storm::Storm;
use terms::{RunId, WallTime};

use super::{climbs, rewards, runs};
use crate::{
    Clock, StoreError,
    store::{RunOutcome, Store, Writer},
};

const RETRY_EVERY: Duration = Duration::from_millis(500);

/// Tries until it has. The rooms stand still meanwhile, so nothing piles up.
pub async fn store_all(store: &Store, storm: &Storm, clock: &Clock, parcels: &[Parcel]) {
    let mut has_complained = false;
    loop {
        match commit(store, storm, parcels, clock.now()).await {
            Ok(stored) => return stored.iter().for_each(|parcel| parcel.receipt.sign()),
            Err(error) if !std::mem::replace(&mut has_complained, true) => {
                tracing::error!(%error, "the rooms are stopped until the store works again");
            }
            Err(_) => {}
        }
        tokio::time::sleep(RETRY_EVERY).await;
    }
}

/// Returns all but those of a room that another node has opened since. That room gets no receipt,
/// so it shows nothing that was not stored, and stands still until it is closed.
async fn commit<'a>(
    store: &Store,
    storm: &Storm,
    parcels: &'a [Parcel],
    now: WallTime,
) -> Result<Vec<&'a Parcel>, StoreError> {
    let (mut writer, mut leaves) = (store.write().await?, Vec::<&Parcel>::new());
    let epochs = writer.contested_epochs(parcels.iter().map(|it| RunId(it.room)).collect()).await?;
    let is_current =
        |it: &&Parcel| epochs.get(&RunId(it.room)).is_none_or(|&epoch| epoch == it.epoch);
    let parcels = Vec::from_iter(parcels.iter().filter(is_current));
    for &parcel in &parcels {
        if parcel.is_checkpoint {
            leaves.retain(|earlier| (earlier.room, earlier.epoch) != (parcel.room, parcel.epoch));
        }
        if !parcel.is_checkpoint || take_checkpoint(&mut writer, storm, parcel, now).await? {
            leaves.push(parcel);
        }
    }
    writer.append_leaves(&leaves).await?;
    writer.commit().await.map(|()| parcels)
}

/// Returns whether the run goes on from it. One of an epoch that has passed changes nothing, and
/// the entries of such an epoch are never read.
async fn take_checkpoint(
    writer: &mut Writer,
    storm: &Storm,
    parcel: &Parcel,
    now: WallTime,
) -> Result<bool, StoreError> {
    let run = writer.run(RunId(parcel.room)).await?;
    let Some(mut run) = run.filter(|run| run.epoch == parcel.epoch) else { return Ok(false) };
    writer.clear_ledger(run.id).await?;
    for film in &parcel.film {
        writer.keep_film(&run, film).await?;
    }
    for milestone in &parcel.milestones {
        let outcome =
            RunOutcome { run: run.id, name: milestone.key.clone(), data: milestone.data.clone() };
        if writer.insert_outcome(outcome).await? {
            run.bosses_defeated += 1;
            if let Some(victory) = Victory::read(&milestone.data) {
                rewards::grant(writer, storm, &mut run, &victory).await?;
            }
        }
    }
    let state = parcel.ending.filter(|_| run.state == RunState::Live).map(|ending| match ending {
        Ending::Won => RunState::Won,
        Ending::Lost => RunState::Lost,
        Ending::Deserted => RunState::Abandoned,
    });
    match state {
        Some(state) => Box::pin(climbs::finish(writer, storm, &mut run, state, now)).await?,
        // The last of a replay comes after a reset, and whoever keeps a copy must hear of it.
        None if !parcel.milestones.is_empty() || run.state != RunState::Live => {
            runs::save(writer, &mut run).await?;
        }
        None => {}
    }
    Ok(run.state == RunState::Live)
}
