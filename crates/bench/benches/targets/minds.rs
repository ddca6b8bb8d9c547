//! What a slow model does to the tick, and whether its budget holds under pressure.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use testbed::ScriptedModel;

use crate::{
    Result,
    program::Realm,
    report::{Report, Target, median},
};

const RESIDENTS: u32 = 1_000;
const REPLY_TAKES: Duration = Duration::from_secs(10);
/// The default budget. At 16 calls at once, it is spent halfway through.
const CALLS_PER_HOUR: usize = 120;
const WINDOW: Duration = Duration::from_secs(150);

/// The tick time in microseconds, and the lag in milliseconds.
fn gauges(realm: &Realm) -> Result<[f64; 2]> {
    let shown = realm.server.json("/api/v1/operations")?;
    Ok(["tick_microseconds", "lag_milliseconds"]
        .map(|gauge| shown["realm"][gauge].as_f64().unwrap_or(0.0)))
}

/// Two realms of one seed run side by side, so that the machine treats them alike. Both are whispered to.
pub fn measure(report: &mut Report) -> Result<()> {
    let (realms, model) =
        ([Realm::start(RESIDENTS)?, Realm::start(RESIDENTS)?], ScriptedModel::start());
    model.take(REPLY_TAKES);
    realms[1].give(&json!({"type": "set_model_budget", "concurrency": 16}))?;
    realms[1].give(
        &json!({"type": "set_model_provider", "url": format!("{}/v1", model.url), "model": "slow"}),
    )?;

    let (started, mut readings, mut whispers) = (Instant::now(), [Vec::new(), Vec::new()], 0);
    while started.elapsed() < WINDOW {
        whispers += 1;
        for (realm, readings) in realms.iter().zip(&mut readings) {
            // One who is away or dead is refused, which is as good a load as any.
            drop(
                realm.give(&json!({"type": "whisper", "resident": whispers, "text": "What news?"})),
            );
            readings.push(gauges(realm)?);
        }
        thread::sleep(Duration::from_millis(500));
    }

    // The gauge is a mean over the last minute, which at first holds less than that.
    let [plain, minded] = readings
        .each_ref()
        .map(|all| median(all[all.len() / 2..].iter().map(|it| it[0]).collect()));
    let lag = readings[1].iter().map(|it| it[1]).fold(0.0, f64::max);
    report.row(
        "1,000 residents and a model that takes 10 s: tick time",
        (minded / plain, "of that without a model"),
        Target::AtMost(1.2),
        &format!("{minded:.0} against {plain:.0} µs; lag at most {lag:.0} ms"),
    );
    let calls = model.calls().len();
    if calls < CALLS_PER_HOUR / 2 {
        return Err(
            format!("The model was called only {calls} times, which proves nothing.").into()
        );
    }
    report.row(
        "The same: calls to the model",
        (calls as f64, "calls"),
        Target::AtMost(CALLS_PER_HOUR as f64),
        &format!("for {whispers} whispers, besides what residents thought by themselves"),
    );
    Ok(())
}
