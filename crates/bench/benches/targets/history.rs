//! Gives a realm a past, by running the real host on a clock that starts long ago and skips ahead.

use std::{ops::ControlFlow, path::Path, process::Command, time::Duration};

use api::{FeedQuery, Paging};
use probe::{Machine, Probes};
use realm::{Clock, Hosting, Location, Realm, Served, Traffic};
use serde_json::{Value, json};
use sim::Founding;

use crate::Result;

pub const RESIDENTS: u32 = 50;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// A live server takes fifteen times as many, but each costs a sync to disk.
const SAMPLES_PER_HOUR: u32 = 4;

pub struct Past {
    pub token: String,
    /// For the end of each day.
    pub days: Vec<Day>,
}

pub struct Day {
    pub store_bytes: u64,
    /// On the days that were asked for: packed tight, and without the notable entries.
    pub prunable_bytes: Option<u64>,
    /// The id of its last entry that is not notable.
    pub routine_entry: u64,
}

async fn give(served: &Served, command: Value) -> Result<Value> {
    Ok(json!(served.realm().give_from_console(command.to_string().as_bytes()).await?))
}

pub async fn live(folder: &Path, days: u32, retention: u32, weighed: &[u32]) -> Result<Past> {
    let (clock, location) = (Clock::behind(DAY * days), Location::in_folder(folder)?);
    let file = location.file().ok_or("it is not SQLite")?.to_owned();
    let hosting = Hosting {
        founding: Founding { seed: 1, residents: RESIDENTS as usize },
        full_memories: true,
        speed: 0,
        on_founding: Box::new(|_, _| ControlFlow::Continue(())),
    };
    let (served, real) =
        (Realm::open(location, clock.clone()).await?.serve(hosting).await?, Clock::default());
    let account = json!({"type": "create_account", "name": "Owner", "role": "admin", "password": "only a benchmark"});
    let account = give(&served, account).await?;
    let token = give(&served, json!({"type": "create_token", "account": account["id"]})).await?;
    give(&served, json!({"type": "set_retention", "days": retention})).await?;
    give(&served, json!({"type": "set_backup_schedule", "every_hours": 0})).await?;
    let report = Machine::new(Probes { logs: Some(folder.to_owned()), ..Probes::default() })
        .sample(|| clock.now())
        .await;
    let mut past =
        Past { token: token["token"].as_str().ok_or("no token")?.to_owned(), days: Vec::new() };
    for day in 1..=days {
        for _ in 0..24 {
            for _ in 0..SAMPLES_PER_HOUR {
                // The work takes real time too, so the last skips are short: the past ends now.
                clock.skip((DAY / 24 / SAMPLES_PER_HOUR).min(real.now().since(clock.now())));
                served.watch().sample(report.clone()).await?;
            }
            served.advance(60 * 60).await?;
            served.watch().check(Traffic::default());
        }
        served.realm().tidy().await?;
        let latest = Paging { cursor: None, limit: 100 };
        let latest = served.public_reader().feed(&FeedQuery::default(), latest).await?.items;
        let routine = latest.iter().find(|entry| !entry.notable).ok_or("every entry is notable")?;
        let prunable_bytes = weighed.contains(&day).then(|| without_notable(&file)).transpose()?;
        past.days.push(Day {
            prunable_bytes,
            store_bytes: file.metadata()?.len(),
            routine_entry: routine.id.0,
        });
    }
    served.stop().await?;
    Ok(past)
}

/// Works on a copy.
fn without_notable(file: &Path) -> Result<u64> {
    let folder = tempfile::tempdir()?;
    let thin = "DELETE FROM public_feed_cast WHERE entry IN (SELECT id FROM public_feed WHERE notable); \
                DELETE FROM public_feed WHERE notable; VACUUM";
    for (database, sql) in [(file, "VACUUM INTO 'copy'"), (Path::new("copy"), thin)] {
        if !Command::new("sqlite3")
            .current_dir(folder.path())
            .arg(database)
            .arg(sql)
            .status()?
            .success()
        {
            return Err("sqlite3 failed".into());
        }
    }
    Ok(folder.path().join("copy").metadata()?.len())
}
