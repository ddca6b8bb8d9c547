//! Measures the release binary from outside, and says which targets it meets.
//!
//! Every realm here has full memories and runs at its usual pace. docs/performance.md has the method.

mod agents;
mod assets;
mod dungeons;
mod frames;
mod game;
mod history;
mod live;
mod minds;
mod nodes;
mod pages;
mod process;
mod program;
mod report;
mod rooms;
mod simulate;
mod small;
mod streams;
mod tables;
mod trials;
mod year;

use std::process::ExitCode;

use program::Server;
use report::Report;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const PARTS: [&str; 17] = [
    "simulate", "dungeons", "rooms", "live", "pages", "streams", "client", "frames", "minds",
    "game", "trials", "table", "agents", "assets", "nodes", "small", "year",
];
const LIVE_RESIDENTS: u32 = 10_000;

fn main() -> Result<ExitCode> {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let Some(unknown) = named.iter().find(|name| !PARTS.contains(&name.as_str())) {
        return Err(
            format!("There is no part named {unknown}. They are: {}", PARTS.join(", ")).into()
        );
    }
    let wants = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    let mut report = Report::begin()?;

    if wants("simulate") {
        simulate::measure(&mut report)?;
    }
    if wants("dungeons") {
        dungeons::measure(&mut report)?;
    }
    if wants("rooms") {
        rooms::measure(&mut report)?;
    }
    if wants("client") {
        pages::measure_client(&mut report)?;
    }
    if wants("frames") {
        frames::measure(&mut report)?;
    }
    if wants("live") || wants("pages") || wants("streams") {
        let folder = tempfile::tempdir()?;
        let mut server = Server::start(folder.path(), LIVE_RESIDENTS)?;
        if wants("live") {
            live::measure(&mut report, &server)?;
            server = live::measure_restart(&mut report, server, folder.path())?;
        }
        if wants("pages") {
            pages::measure_rates(&mut report, &server)?;
        }
        if wants("streams") {
            streams::measure(&mut report, &server, "visitor streams")?;
        }
    }
    if wants("minds") {
        minds::measure(&mut report)?;
    }
    if wants("game") {
        game::measure(&mut report)?;
    }
    if wants("trials") {
        trials::measure(&mut report)?;
    }
    if wants("table") {
        tables::measure(&mut report)?;
    }
    if wants("agents") {
        agents::measure(&mut report)?;
    }
    if wants("assets") {
        assets::measure(&mut report)?;
    }
    if wants("nodes") {
        nodes::measure(&mut report)?;
    }
    if wants("small") {
        small::measure(&mut report)?;
    }
    if wants("year") {
        year::measure(&mut report)?;
    }
    Ok(report.finish())
}
