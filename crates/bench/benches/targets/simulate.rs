//! How long a day takes with nobody watching, and how that grows with the population.

use std::time::Instant;

use serde_json::Value;

use crate::{
    Result,
    program::emberwake,
    report::{Report, Target},
};

/// Seconds for one day, and how busy each resident was in it.
fn one_day(residents: u32) -> Result<(f64, String)> {
    let started = Instant::now();
    let output = emberwake(&format!("simulate --residents {residents} --hours 24"))?.output()?;
    let seconds = started.elapsed().as_secs_f64();
    let tally: Value = serde_json::from_slice(&output.stdout)?;
    let each = |key: &str| {
        tally[key].as_f64().map(|count| count / f64::from(residents)).ok_or(tally.to_string())
    };
    let (quests, talks, parties) =
        (each("quests_completed")?, each("conversations")?, each("parties_formed")?);
    Ok((
        seconds,
        format!("per resident: {quests:.1} quests, {talks:.1} conversations, {parties:.1} parties"),
    ))
}

pub fn measure(report: &mut Report) -> Result<()> {
    // Ten small runs around the large one take as long as it does, so that a machine whose speed
    // drifts treats both alike.
    let five_small = || (0..5).map(|_| one_day(1_000)).collect::<Result<Vec<_>>>();
    let mut small_runs = five_small()?;
    let (large, large_activity) = one_day(10_000)?;
    small_runs.extend(five_small()?);
    let small =
        small_runs.iter().map(|(seconds, _)| seconds).sum::<f64>() / small_runs.len() as f64;
    let activity = &small_runs[0].1;
    report.row(
        "Simulating 1,000 residents for 24 hours",
        (small, "s"),
        Target::AtMost(15.0),
        activity,
    );
    let alongside = format!("{large:.1} s; {large_activity}");
    report.row(
        "The cost of ten times the residents",
        (large / small, "times"),
        Target::AtMost(12.0),
        &alongside,
    );
    Ok(())
}
