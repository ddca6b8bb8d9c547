//! What the defaults need: one core, with a backup, sign-ins and every page going at once.

use std::{process::Command, thread};

use serde_json::Value;

use crate::{
    Result,
    history::{self, RESIDENTS},
    program::Server,
    report::{Report, Target},
};

/// A day more than the default retention.
const DAYS: u32 = 8;

pub fn measure(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let token =
        tokio::runtime::Runtime::new()?.block_on(history::live(folder.path(), DAYS, 7, &[]))?.token;
    let server = Server::start(folder.path(), RESIDENTS)?;
    let pinned = Command::new("taskset")
        .args(["--all-tasks", "--pid", "1", &server.id().to_string()])
        .output()?;
    if !pinned.status.success() {
        return Err("taskset could not keep the server to one core".into());
    }
    let admin = |path: &str, body: Option<&str>| server.as_admin(&token, path, body);
    let sign_in =
        || admin("/fn/sign-in", Some(r#"{"name": "Owner", "password": "only a benchmark"}"#));
    let browse = || {
        let pages =
            ["/", "/world", "/community", "/events", "/operations?span=month", "/preview.png"];
        pages
            .iter()
            .cycle()
            .take(60)
            .try_for_each(|page| server.get(page, "br").and(admin(page, None)).map(drop))
    };
    thread::scope(|scope| -> Result<()> {
        let others = [
            scope.spawn(|| sign_in().map(drop)),
            scope.spawn(|| sign_in().map(drop)),
            scope.spawn(browse),
        ];
        admin("/api/v1/commands", Some(r#"{"type": "back_up_now"}"#))?;
        others.into_iter().try_for_each(|other| other.join().map_err(|_| "a load failed")?)
    })?;
    let shown: Value = serde_json::from_slice(&admin("/api/v1/operations", None)?)?;
    let backup = shown["admin"]["backups"][0]["bytes"].as_f64().ok_or("no backup")? / 1e6;
    let alongside = format!(
        "the peak; lag {} ms; the backup is {backup:.1} MB",
        shown["realm"]["lag_milliseconds"]
    );
    report.row(
        "The defaults on one core: memory",
        (server.megabytes("VmHWM")?, "MB"),
        Target::AtMost(512.0),
        &alongside,
    );
    Ok(())
}
