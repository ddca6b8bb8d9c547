//! Auditing a model takes as long, and as much memory, whatever follows its JSON chunk.

use std::{fs, path::Path, process::Command, time::Instant};

use serde_json::json;

use crate::{
    Result,
    program::binary,
    report::{Report, Target, median},
};

const NODES: usize = 20_000;
const BINARY_BYTES: u32 = 4_000_000_000;
const RUNS: usize = 21;

/// The median time in milliseconds, and the peak memory in megabytes.
fn audit(model: &Path) -> Result<[f64; 2]> {
    let (mut times, mut peak) = (Vec::new(), 0.0_f64);
    for _ in 0..RUNS {
        let (mut command, began) = (Command::new("/usr/bin/time"), Instant::now());
        let output = command
            .args(["-f", "%M"])
            .arg(binary()?.get_program())
            .args(["asset", "audit"])
            .arg(model)
            .output()?;
        times.push(began.elapsed().as_secs_f64() * 1e3);
        if !String::from_utf8(output.stdout)?.contains(&format!(" {NODES} draw calls")) {
            return Err("The model was not audited.".into());
        }
        let kibibytes: f64 =
            String::from_utf8(output.stderr)?.lines().last().unwrap_or_default().parse()?;
        peak = peak.max(kibibytes * 1024.0 / 1e6);
    }
    Ok([median(times), peak])
}

pub fn measure(report: &mut Report) -> Result<()> {
    let (folder, nodes) = (tempfile::tempdir()?, vec![json!({"mesh": 0}); NODES]);
    let document = json!({"asset": {}, "meshes": [{"primitives": [{}]}], "nodes": nodes});
    let [small, large] = [0, BINARY_BYTES].map(|bytes| {
        let (path, head) =
            (folder.path().join(format!("{bytes}.glb")), testbed::files::glb(&document, bytes));
        fs::write(&path, &head)?;
        fs::File::options()
            .write(true)
            .open(&path)?
            .set_len(head.len() as u64 + u64::from(bytes))?;
        audit(&path)
    });
    let ([time, memory], [time_without, memory_without]) = (large?, small?);
    report.row(
        "Auditing a model of 4 GB: time",
        (time / time_without, "of that for its JSON alone"),
        Target::AtMost(1.2),
        &format!(
            "{time:.1} against {time_without:.1} ms; {memory:.0} against {memory_without:.0} MB"
        ),
    );
    Ok(())
}
