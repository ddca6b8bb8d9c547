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
    let frames = printed.lines().find_map(|line| serde_json::from_str::<Vec<f64>>(line).ok());
    let mut millis = frames.filter(|frames| !frames.is_empty()).ok_or(printed)?;
    millis.sort_by(f64::total_cmp);
    report.row(
        "A frame's script in a boss fight, p95",
        (millis[millis.len() * 95 / 100], "ms"),
        Target::AtMost(4.0),
        &format!("median {:.1} ms; {} frames", millis[millis.len() / 2], millis.len()),
    );
    Ok(())
}
