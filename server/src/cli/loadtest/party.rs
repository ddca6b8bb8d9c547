//! Five clients who go from one test room to the next.

use std::{
    sync::{Arc, Once},
    time::Duration,
};

use futures_util::future::try_join_all;
use terms::PARTY_SIZE;

use super::{Failure, Trial, client::Client};

/// Returns when the trial stops, and stops it by failing. It leaves no run open.
pub async fn keep_playing(trial: Arc<Trial>, index: u32) -> Result<(), Failure> {
    let _stops_the_rest = trial.stop.drop_guard_ref();
    let engaged = Once::new();
    let on_combat = || engaged.call_once(|| trial.engaged.add_permits(1));
    // The opening is never cut short, or nobody would know which run to end.
    while let Some(run) = trial.target.open_room(&trial.stop).await? {
        let clients = (0..PARTY_SIZE as u8).map(|seat| {
            let lag = lag_of(index * PARTY_SIZE as u32 + u32::from(seat));
            Client { trial: &trial, run, seat, lag, on_combat: &on_combat }.play()
        });
        match trial.stop.run_until_cancelled(try_join_all(clients)).await {
            Some(Ok(_)) => trial.tally.lock().runs_ended += 1,
            cut_short => {
                trial.stop.cancel();
                trial.target.end_run(run).await;
                cut_short.transpose()?;
            }
        }
    }
    Ok(())
}

/// Steps of the golden ratio spread any number of clients evenly over a second.
fn lag_of(client: u32) -> Duration {
    Duration::from_micros(u64::from(client) * 618_034 % 1_000_000)
}
