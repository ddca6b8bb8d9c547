//! A crowd following the overview. Each update carries the wall time of the tick that made it, so
//! its delay covers the commit, the projection, the delta and the fan-out.

use std::time::{Duration, SystemTime};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::watch,
    task::JoinSet,
};

use crate::{
    Result,
    program::Server,
    report::{Report, Target},
};

const STREAMS: usize = 5_000;
/// Long enough to take in one of the scheduler's rounds, whose update is the largest.
const WINDOW: Duration = Duration::from_secs(35);
const GIVE_UP_AFTER: Duration = Duration::from_secs(120);
const STAMP: &str = r#""observed_at":{"set":"#;

/// The wall times, in milliseconds, between which ticks count.
type Window = watch::Receiver<Option<(u128, u128)>>;

fn now() -> u128 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis()
}

pub fn measure(report: &mut Report, server: &Server, what: &str) -> Result<()> {
    rlimit::increase_nofile_limit(STREAMS as u64 + 100)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (crowd, cores, memory) = runtime
        .block_on(async { tokio::time::timeout(GIVE_UP_AFTER, watch_together(server)).await })??;

    let updates = crowd[0].len();
    if updates == 0 || crowd.iter().any(|delays| delays.len() != updates) {
        return Err("Some streams missed updates that others got.".into());
    }
    let mut delays = crowd.concat();
    delays.sort_unstable();
    let alongside = format!(
        "median {} ms; {updates} updates each; {:.0}% of a core, {memory:.0} MB",
        delays[delays.len() / 2],
        cores * 100.0
    );
    let slowest = delays[delays.len() - 1] as f64 / 1e3;
    report.row(
        &format!("5,000 {what}: the slowest update"),
        (slowest, "s"),
        Target::AtMost(2.0),
        &alongside,
    );
    Ok(())
}

/// Each stream's delays, and the server's share of a core and its memory meanwhile.
async fn watch_together(server: &Server) -> Result<(Vec<Vec<u128>>, f64, f64)> {
    let (announce, window) = watch::channel(None);
    let mut followers = JoinSet::new();
    for _ in 0..STREAMS {
        let mut stream = TcpStream::connect(&server.address).await?;
        stream.write_all(b"GET /api/v1/stream HTTP/1.1\r\nhost: localhost\r\n\r\n").await?;
        let mut stream = BufReader::new(stream);
        let mut status = String::new();
        stream.read_line(&mut status).await?;
        if !status.contains(" 200 ") {
            return Err(format!("A stream was refused: {status}").into());
        }
        followers.spawn(follow(stream, window.clone()));
    }
    announce.send_replace(Some((now(), now() + WINDOW.as_millis())));
    let before = server.processor_seconds()?;
    tokio::time::sleep(WINDOW).await;
    let (cores, memory) =
        ((server.processor_seconds()? - before) / WINDOW.as_secs_f64(), server.megabytes("VmRSS")?);
    Ok((followers.join_all().await.into_iter().collect::<Result<_>>()?, cores, memory))
}

async fn follow(stream: BufReader<TcpStream>, window: Window) -> Result<Vec<u128>> {
    let (mut lines, mut delays) = (stream.lines(), Vec::new());
    while let Some(line) = lines.next_line().await? {
        let Some((_, stamp)) = line.rsplit_once(STAMP) else { continue };
        let ticked: u128 = stamp.split('}').next().unwrap_or_default().parse()?;
        match *window.borrow() {
            Some((_, end)) if ticked > end => return Ok(delays),
            Some((start, _)) if ticked >= start => delays.push(now().saturating_sub(ticked)),
            _ => {}
        }
    }
    Err("A stream ended early.".into())
}
