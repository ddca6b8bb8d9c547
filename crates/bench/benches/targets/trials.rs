//! Companions try every shipped boss 200 times, while live rooms fight.

use std::time::Instant;

use serde_json::{Value, json};

use crate::{
    Result,
    history::{self, RESIDENTS},
    program::Server,
    report::{Report, Target, median},
};

const ROOMS: u32 = 20;
const WINDOW_SECONDS: u64 = 40;
/// Of the Storm: the first, and one with five affixes and a crowned boss.
const LEVELS: [u32; 2] = [1, 25];

/// The p99 of an intent's acknowledgement, and its longest, while `meanwhile` runs.
fn acknowledgements(
    server: &Server,
    token: &str,
    meanwhile: impl FnOnce() -> Result<()>,
) -> Result<[f64; 2]> {
    let flags = format!("--rooms {ROOMS} --seconds {WINDOW_SECONDS}");
    let mut clients = server.load_test(token, &flags)?;
    meanwhile()?;
    let printed = clients.first_output()?;
    let figure = |key: &str| printed[key].as_f64().ok_or(format!("no {key} in {printed}"));
    Ok([figure("input_ack_p99_ms")?, figure("input_ack_max_ms")?])
}

pub fn measure(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let past = tokio::runtime::Runtime::new()?.block_on(history::live(folder.path(), 1, 7, &[]))?;
    let (server, token) = (Server::start(folder.path(), RESIDENTS)?, &past.token);
    let published: Value =
        serde_json::from_slice(&server.as_admin(token, "/api/v1/storm", None)?)?;
    let bosses = published["config"]["bosses"].as_array().ok_or("no bosses are published")?;
    let trials = Vec::from_iter(bosses.iter().flat_map(|boss| {
        LEVELS
            .map(|level| json!({"type": "try_boss", "boss": boss["id"], "with": {"level": level}}))
    }));

    let mut times = Vec::new();
    let [quiet, _] = acknowledgements(&server, token, || Ok(()))?;
    let [busy, longest] = acknowledgements(&server, token, || {
        let began = Instant::now();
        while times.len() < trials.len() || began.elapsed().as_secs() < WINDOW_SECONDS {
            let (trial, sent) = (trials[times.len() % trials.len()].to_string(), Instant::now());
            server.as_admin(token, "/api/v1/commands", Some(&trial))?;
            times.push(sent.elapsed().as_secs_f64());
        }
        Ok(())
    })?;

    report.row(
        &format!("A boss trial of 200 runs beside {ROOMS} rooms, the slowest"),
        (times.iter().copied().fold(0.0, f64::max), "s"),
        Target::AtMost(5.0),
        &format!("median {:.2} s of {}", median(times.clone()), times.len()),
    );
    report.row(
        "Those rooms' acknowledgements during trials, p99",
        (busy / quiet, "of that without"),
        Target::AtMost(1.1),
        &format!("{busy} against {quiet} ms; the longest {longest} ms"),
    );
    Ok(())
}
