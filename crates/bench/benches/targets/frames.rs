//! How much of each frame the client's own code takes, in Chromium.

use std::process::Command;

use crate::{
    Result,
    report::{Report, Target},
};

pub fn measure(report: &mut Report) -> Result<()> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/browser-tests");
    let output = Command::new(script)
        .args([&std::env::var("EMBERWAKE_BENCH_BINARY")?, "measure"])
        .output()?;
    let printed = String::from_utf8(output.stdout)?;
    let mut series = printed.lines().filter_map(|line| serde_json::from_str::<Vec<f64>>(line).ok());
    for place in ["in a room", "in Practice"] {
        let mut millis = series.next().filter(|it| !it.is_empty()).ok_or(printed.as_str())?;
        millis.sort_by(f64::total_cmp);
        report.row(
            &format!("A frame's script in a boss fight {place}, p95"),
            (millis[millis.len() * 95 / 100], "ms"),
            Target::AtMost(4.0),
            &format!("median {:.1} ms; {} frames", millis[millis.len() / 2], millis.len()),
        );
    }
    Ok(())
}
