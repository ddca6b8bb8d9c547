//! What a large realm costs while it is served, and how soon it is back after a crash.

use std::{
    io::Write,
    net::TcpStream,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crate::{
    LIVE_RESIDENTS, Result,
    program::Server,
    report::{Report, Target},
};

const SETTLING: Duration = Duration::from_secs(5);
/// Two of the scheduler's rounds.
const WINDOW: Duration = Duration::from_secs(60);

/// The realm's clock, the last event's id, the processor time used and the megabytes written.
fn readings(server: &Server) -> Result<[f64; 4]> {
    let now = server.json("/api/v1/page")?["snapshot"]["realm"]["now"].as_f64();
    let event = server.json("/api/v1/feed?limit=1")?["items"][0]["id"].as_f64();
    Ok([
        now.ok_or("no clock")?,
        event.ok_or("no feed")?,
        server.processor_seconds()?,
        server.megabytes_written()?,
    ])
}

pub fn measure(report: &mut Report, server: &Server) -> Result<()> {
    let mut watcher = TcpStream::connect(&server.address)?;
    watcher.write_all(b"GET /api/v1/stream HTTP/1.1\r\nhost: localhost\r\n\r\n")?;
    thread::spawn(move || std::io::copy(&mut watcher, &mut std::io::sink()));
    thread::sleep(SETTLING);

    let (before, started) = (readings(server)?, Instant::now());
    thread::sleep(WINDOW);
    let (after, seconds) = (readings(server)?, started.elapsed().as_secs_f64());
    let [pace, events, cores, written] =
        std::array::from_fn(|index| (after[index] - before[index]) / seconds);
    if pace < 0.95 {
        return Err(format!("The realm fell behind, to {pace:.2} ticks a second.").into());
    }

    let alongside = format!("{events:.1} events and {written:.1} MB written a second");
    report.row(
        "Serving 10,000 residents: processor",
        (cores * 100.0, "% of a core"),
        Target::AtMost(20.0),
        &alongside,
    );
    let alongside =
        format!("the peak, founding included; {:.0} MB at the end", server.megabytes("VmRSS")?);
    report.row(
        "Serving 10,000 residents: memory",
        (server.megabytes("VmHWM")?, "MB"),
        Target::AtMost(300.0),
        &alongside,
    );
    Ok(())
}

pub fn measure_restart(report: &mut Report, server: Server, folder: &Path) -> Result<Server> {
    drop(server);
    let started = Instant::now();
    let server = Server::start(folder, LIVE_RESIDENTS)?;
    server.get("/", "br")?;
    let (seconds, alongside) =
        (started.elapsed().as_secs_f64(), format!("peak {:.0} MB", server.megabytes("VmHWM")?));
    report.row(
        "From `kill -9` to the overview, 10,000 residents",
        (seconds, "s"),
        Target::AtMost(2.0),
        &alongside,
    );
    Ok(server)
}
