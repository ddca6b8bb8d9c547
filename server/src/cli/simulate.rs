//! `emberwake simulate`.

use clap::{Args, builder::RangedU64ValueParser};
use serde_json::json;
use sim::{Content, Founding, Simulation};
use society::MAX_RESIDENTS;
use terms::RealmTime;

use super::{Failure, Output, huge_pages, output};

const MOST_HOURS: f64 = 24.0 * 365.0 * 10.0;
const PROGRESS_EVERY: u64 = 10 * RealmTime::MINUTE;

#[derive(Args)]
pub struct Population {
    /// How many residents a new realm has
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_RESIDENTS as u64))]
    pub residents: usize,
    /// For benchmarks: a new realm's residents start with all the memories and relationships they can hold
    #[arg(long)]
    pub full_memories: bool,
}

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    population: Population,
    /// How many hours of realm time to live through
    #[arg(long = "hours", value_name = "H", default_value = "24", value_parser = seconds_in)]
    seconds: u64,
    /// The same seed always gives the same realm
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

pub fn run(flags: &Flags, output: Output) -> Result<(), Failure> {
    huge_pages::allow(true);
    let content = Content::built_in().map_err(|error| Failure::Failed(error.to_string()))?;
    let founding = Founding { seed: flags.seed, residents: flags.population.residents };
    let mut simulation =
        Simulation::found(content, founding).map_err(|error| Failure::Usage(error.to_string()))?;
    if flags.population.full_memories {
        simulation.fill_memories();
    }
    let progress = output::progress("Simulating", flags.seconds);
    while progress.position() < flags.seconds {
        let seconds = PROGRESS_EVERY.min(flags.seconds - progress.position());
        simulation.run_headless(seconds);
        progress.inc(seconds);
    }
    drop(progress);

    let (tally, digest) = (simulation.tally(), simulation.digest());
    let counts = [
        ("parties_formed", tally.parties_formed),
        ("invitations_declined", tally.invitations_declined),
        ("guild_recruits", tally.guild_recruits),
        ("conversations", tally.conversations),
        ("quests_completed", tally.quests_completed),
    ];
    let mut json = json!({ "digest": digest });
    let mut text = String::new();
    for (key, count) in counts {
        json[key] = json!(count);
        text += &format!("{:<22}{count}\n", key.replace('_', " "));
    }
    output.print(&json, &format!("{text}{:<22}{digest}", "digest"));
    Ok(())
}

fn seconds_in(hours: &str) -> Result<u64, &'static str> {
    let hours = hours.parse::<f64>().ok().filter(|hours| (0.0..=MOST_HOURS).contains(hours));
    hours
        .map(|hours| (hours * RealmTime::HOUR as f64).round() as u64)
        .ok_or("expected a number from 0 to 87600")
}
