//! A crowd of agents waiting over MCP: what that costs, and how soon a whisper wakes one.

use std::{
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    sync::mpsc,
};

use crate::{
    Result,
    program::Realm,
    report::{Report, Target, median},
};

const RESIDENTS: u32 = 1_000;
const AGENTS: u32 = 500;
/// No wait lapses in the first, and every one does in the second.
const WINDOWS: [Duration; 2] = [Duration::from_secs(100), Duration::from_secs(20)];
const SETTLING: Duration = Duration::from_secs(10);
const WHISPER: &str = "Are you awake?";

/// Returns their tokens. The nth plays the nth resident.
fn seat_agents(realm: &Realm) -> Result<Vec<String>> {
    let seat = |resident: u32| {
        let name = format!("Agent {resident}");
        let agent =
            realm.give(&json!({"type": "create_agent", "name": name, "resident": resident}))?;
        let token = agent["token"].as_str().ok_or("no token")?;
        realm.give_as(token, &json!({"type": "take_seat"}))?;
        Ok(token.to_owned())
    };
    (1..=AGENTS).map(seat).collect()
}

/// Waits, and waits again, until it has been whispered to.
async fn wake(address: String, token: String) -> Result<Instant> {
    let call =
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "wait"}})
            .to_string();
    let request = format!(
        "POST /mcp HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n\
         accept: application/json, text/event-stream\r\ncontent-type: application/json\r\n\
         connection: close\r\ncontent-length: {}\r\n\r\n{call}",
        call.len()
    );
    loop {
        let mut stream = TcpStream::connect(&address).await?;
        stream.write_all(request.as_bytes()).await?;
        let (mut lines, mut has_lapsed) = (BufReader::new(stream).lines(), false);
        while let Some(line) = lines.next_line().await? {
            if line.contains(WHISPER) {
                return Ok(Instant::now());
            }
            has_lapsed |= line.contains(r#""messages":[]"#);
        }
        if !has_lapsed {
            return Err("A wait was refused.".into());
        }
    }
}

/// Two realms of one seed run side by side. Both have the seats taken, and in one the agents wait.
pub fn measure(report: &mut Report) -> Result<()> {
    rlimit::increase_nofile_limit(u64::from(AGENTS) + 100)?;
    let realms = [Realm::start(RESIDENTS)?, Realm::start(RESIDENTS)?];
    let [idle, awaited] = &realms;
    seat_agents(idle)?;
    let (runtime, (sender, mut wakings)) =
        (tokio::runtime::Runtime::new()?, mpsc::unbounded_channel());
    for token in seat_agents(awaited)? {
        let (sender, address) = (sender.clone(), awaited.server.dashboard.clone());
        runtime.spawn(async move { sender.send(wake(address, token).await) });
    }
    thread::sleep(SETTLING);

    let seconds = || -> Result<[f64; 2]> {
        Ok([idle.server.processor_seconds()?, awaited.server.processor_seconds()?])
    };
    let used_in = |window| -> Result<[f64; 2]> {
        let before = seconds()?;
        thread::sleep(window);
        seconds().map(|after| [0, 1].map(|it| after[it] - before[it]))
    };
    let (waiting, renewing) = (used_in(WINDOWS[0])?, used_in(WINDOWS[1])?);
    if let Ok(early) = wakings.try_recv() {
        return Err(early.err().unwrap_or("An agent woke by itself.".into()));
    }
    let [without, with] = waiting.map(|it| it * 100.0 / WINDOWS[0].as_secs_f64());
    let renewal = (renewing[1] - renewing[0]) * 1e3 / f64::from(AGENTS);
    let memory = awaited.server.megabytes("VmRSS")? - idle.server.megabytes("VmRSS")?;
    report.row(
        "500 agents waiting over MCP: the processor time that they add",
        (with - without, "% of a core"),
        Target::AtMost(0.5),
        &format!("{with:.2} against {without:.2}%; {memory:.0} MB more; starting a wait anew takes {renewal:.1} ms"),
    );

    let mut delays = Vec::new();
    for resident in 1..=AGENTS {
        let sent = Instant::now();
        awaited.give(&json!({"type": "whisper", "resident": resident, "text": WHISPER}))?;
        let woken =
            runtime.block_on(async { tokio::time::timeout(SETTLING, wakings.recv()).await });
        delays.push((woken?.ok_or("no agent is left")?? - sent).as_secs_f64() * 1e3);
        // So that they fall at every point of a tick.
        thread::sleep(Duration::from_millis(30));
    }
    report.row(
        "From sending a whisper to its agent's waking, the slowest of 500",
        (delays.iter().copied().fold(0.0, f64::max), "ms"),
        Target::AtMost(100.0),
        &format!("median {:.1} ms", median(delays.clone())),
    );
    Ok(())
}
