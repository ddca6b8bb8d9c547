//! `emberwake loadtest`: fills a realm's rooms with scripted players, and measures what they get.

mod client;
mod party;
mod player;
mod socket;
mod tally;
mod target;

use std::{sync::Arc, time::Duration};

use clap::{Args, value_parser};
use combat::content::ContentPack;
use parking_lot::Mutex;
use tally::Tally;
use target::Target;
use terms::PARTY_SIZE;
use tokio::{
    sync::Semaphore,
    task::JoinSet,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{Failure, Output, signals};

/// After this long the warm-up goes on without the rooms that have yet to reach their boss.
const LONGEST_APPROACH: Duration = Duration::from_secs(60);
const LONGEST_CLEARING_UP: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Flags {
    /// The address of the realm's dashboard; it must be http://
    #[arg(long, value_name = "URL")]
    url: String,
    /// An admin's API token
    #[arg(long, value_name = "TOKEN")]
    token: String,
    /// Rooms of five players to keep in combat, up to 256
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=256))]
    rooms: u32,
    /// Seconds to measure for, up to 3600
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(1..=3_600))]
    seconds: u64,
    /// Seconds to play before measuring, once every room is in combat, up to 600
    #[arg(long, value_name = "SECONDS", default_value_t = 2, value_parser = value_parser!(u64).range(0..=600))]
    warm_up: u64,
}

/// What every room and client shares.
struct Trial {
    target: Target,
    content: Arc<ContentPack>,
    tally: Mutex<Tally>,
    /// Gains a permit as each room first comes to blows.
    engaged: Semaphore,
    stop: CancellationToken,
}

pub async fn run(flags: Flags, output: Output) -> Result<(), Failure> {
    let trial = Arc::new(Trial {
        target: Target::new(&flags.url, &flags.token)?,
        content: ContentPack::built_in().map_err(|error| Failure::Failed(error.to_string()))?,
        tally: Mutex::default(),
        engaged: Semaphore::new(0),
        stop: signals::stopping()?,
    });
    // Five sockets a room soon pass the usual 1,024. If this fails, a socket will say so.
    _ = rlimit::increase_nofile_limit(u64::from(flags.rooms) * PARTY_SIZE as u64 + 100);
    let mut parties: JoinSet<_> =
        (0..flags.rooms).map(|index| party::keep_playing(trial.clone(), index)).collect();

    let measured = trial.stop.run_until_cancelled(measure(&trial, &flags)).await;
    trial.stop.cancel();
    let failure = clear_up(&mut parties).await;
    match (failure, measured) {
        (Some(failure), _) => Err(failure),
        (None, None) => Err(Failure::Failed("Stopped before the time was up.".to_owned())),
        (None, Some(window)) => {
            let (json, text) = trial.tally.lock().report(flags.rooms, window);
            output.print(&json, &text);
            Ok(())
        }
    }
}

async fn measure(trial: &Trial, flags: &Flags) -> Duration {
    if timeout(LONGEST_APPROACH, trial.engaged.acquire_many(flags.rooms)).await.is_err() {
        tracing::warn!("some rooms are not in combat yet");
    }
    sleep(Duration::from_secs(flags.warm_up)).await;
    *trial.tally.lock() = Tally::default();
    let began = Instant::now();
    // scripts/bench starts reading the server's processor time at this line.
    tracing::info!(seconds = flags.seconds, "measuring");
    sleep(Duration::from_secs(flags.seconds)).await;
    began.elapsed()
}

/// Waits while each party ends its run, and returns the first failure.
async fn clear_up(parties: &mut JoinSet<Result<(), Failure>>) -> Option<Failure> {
    let mut first = None;
    let joining = async {
        while let Some(joined) = parties.join_next().await {
            let outcome = joined.unwrap_or_else(|panic| Err(Failure::Failed(panic.to_string())));
            first = first.take().or(outcome.err());
        }
    };
    if timeout(LONGEST_CLEARING_UP, joining).await.is_err() {
        tracing::warn!(rooms = parties.len(), "some test rooms are left to close by themselves");
    }
    first
}
