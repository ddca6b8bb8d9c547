//! How long a day takes with nobody watching, and how that grows with the population.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    Result,
    process::Process,
    program::emberwake,
    report::{Report, Target},
};

const SMALL: u32 = 1_000;
const LARGE: u32 = 10 * SMALL;
const LARGE_RUNS: u32 = 3;
/// Short beside the drift of a shared machine's speed, and long beside the refilling of its cache.
const TURN: Duration = Duration::from_secs(1);

fn one_day(residents: u32) -> Result<Command> {
    emberwake(&format!("simulate --residents {residents} --hours 24"))
}

/// How busy each resident was.
fn activity(tally: &Value, residents: u32) -> Result<String> {
    let each = |key: &str| {
        tally[key].as_f64().map(|count| count / f64::from(residents)).ok_or(tally.to_string())
    };
    let (quests, talks, parties) =
        (each("quests_completed")?, each("conversations")?, each("parties_formed")?);
    Ok(format!("per resident: {quests:.1} quests, {talks:.1} conversations, {parties:.1} parties"))
}

/// A whole small run follows each turn of a large one, so that both meet the same machine.
pub fn measure(report: &mut Report) -> Result<()> {
    let (mut small, mut large, mut small_runs) = (0.0, 0.0, 0);
    let (mut small_activity, mut large_activity) = (String::new(), String::new());
    for _ in 0..LARGE_RUNS {
        let mut resumed = Instant::now();
        let mut run = Process::start(&mut one_day(LARGE)?)?;
        loop {
            let has_ended = run.take_turn(TURN)?;
            large += resumed.elapsed().as_secs_f64();
            if has_ended {
                break;
            }
            let started = Instant::now();
            let output = one_day(SMALL)?.output()?;
            small += started.elapsed().as_secs_f64();
            small_runs += 1;
            small_activity = activity(&serde_json::from_slice(&output.stdout)?, SMALL)?;
            resumed = Instant::now();
        }
        large_activity = activity(&run.first_output()?, LARGE)?;
    }
    let (small, large) = (small / f64::from(small_runs), large / f64::from(LARGE_RUNS));
    report.row(
        "Simulating 1,000 residents for 24 hours",
        (small, "s"),
        Target::AtMost(15.0),
        &small_activity,
    );
    report.row(
        "The cost of ten times the residents",
        (large / small, "times"),
        Target::AtMost(12.0),
        &format!("{large:.1} s; {large_activity}"),
    );
    Ok(())
}
