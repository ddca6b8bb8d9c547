//! A hundred rooms in combat, against as many in Colyseus with no rules. One runs, then the other.

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::{
    Result,
    history::{self, RESIDENTS},
    process::Process,
    program::Server,
    report::{Report, Target},
};

const ROOMS: u32 = 100;
/// In seconds, as is the next. Node has compiled its hot code by then.
const WARM_UP: u32 = 15;
/// Longer than a fight, so that each room also ends and is replaced.
const WINDOW: u32 = 120;
/// Of the five that are meant. With fewer, the server was let off some of its load.
const LEAST_INTENTS: f64 = 4.75;

struct Cost {
    millis_a_room_second: f64,
    kernel_percent: f64,
    megabytes: f64,
    /// What the clients printed.
    clients: Value,
}

impl Cost {
    fn of(server: &Process, mut clients: Process) -> Result<Self> {
        let (before, began) = (server.user_and_kernel_seconds()?, Instant::now());
        let mut megabytes: f64 = 0.0;
        // It stops short, to be done before the clients leave.
        while began.elapsed().as_secs() < u64::from(WINDOW - 1) {
            thread::sleep(Duration::from_millis(250));
            megabytes = megabytes.max(server.megabytes("VmRSS")?);
        }
        let (after, seconds) = (server.user_and_kernel_seconds()?, began.elapsed().as_secs_f64());
        let [user, kernel] = [0, 1].map(|index| after[index] - before[index]);
        let cost = Self {
            millis_a_room_second: (user + kernel) * 1e3 / seconds / f64::from(ROOMS),
            kernel_percent: kernel * 100.0 / (user + kernel),
            megabytes,
            clients: clients.first_output()?,
        };
        if cost.figure("intents_per_client_second")? < LEAST_INTENTS {
            return Err(format!("The clients fell behind: {}", cost.clients).into());
        }
        Ok(cost)
    }

    fn figure(&self, key: &str) -> Result<f64> {
        Ok(self.clients[key].as_f64().ok_or_else(|| format!("no {key} in {}", self.clients))?)
    }

    fn processor(&self) -> String {
        let Self { millis_a_room_second, kernel_percent, .. } = self;
        format!("{millis_a_room_second:.2} ms ({kernel_percent:.0}% in the kernel)")
    }

    fn traffic(&self) -> Result<String> {
        Ok(format!(
            "{:.0} bytes in {:.1} frames ({:.0} bytes sent)",
            self.figure("bytes_per_client_second")?,
            self.figure("frames_per_client_second")?,
            self.figure("bytes_sent_per_client_second")?,
        ))
    }
}

fn of_emberwake() -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let past = tokio::runtime::Runtime::new()?.block_on(history::live(folder.path(), 1, 7, &[]))?;
    let server = Server::start(folder.path(), RESIDENTS)?;
    let flags = format!("--rooms {ROOMS} --warm-up {WARM_UP} --seconds {WINDOW}");
    Cost::of(&server, server.load_test(&past.token, &flags)?)
}

fn of_colyseus() -> Result<Cost> {
    let node = || Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/colyseus/run"));
    let mut server = Process::start(node().arg("server.ts"))?;
    let printed = server.first_output()?;
    let url = printed["url"].as_str().ok_or("Colyseus printed no address")?;
    let numbers = [ROOMS, WARM_UP, WINDOW].map(|number| number.to_string());
    Cost::of(&server, Process::start_load(node().args(["clients.ts", url]).args(numbers))?)
}

pub fn measure(report: &mut Report) -> Result<()> {
    let (theirs, ours) = (of_colyseus()?, of_emberwake()?);
    let mut compare = |what: &str, ratio: f64, alongside: String| {
        let what = format!("{ROOMS} rooms: {what}");
        report.row(&what, (ratio, "of Colyseus's"), Target::AtMost(0.5), &alongside);
    };
    compare(
        "processor time for a room-second",
        ours.millis_a_room_second / theirs.millis_a_room_second,
        format!("{} against {}", ours.processor(), theirs.processor()),
    );
    compare(
        "bytes to a client each second",
        ours.figure("bytes_per_client_second")? / theirs.figure("bytes_per_client_second")?,
        format!("{} against {}", ours.traffic()?, theirs.traffic()?),
    );
    compare(
        "memory",
        ours.megabytes / theirs.megabytes,
        format!("{:.0} against {:.0} MB", ours.megabytes, theirs.megabytes),
    );
    let alongside = format!(
        "median {} ms; {:.1}% refused; in combat {:.0}% of the time and moving {:.0}%; {} runs ended; {} reconnects",
        ours.figure("input_ack_p50_ms")?,
        ours.figure("refused_share")? * 100.0,
        ours.figure("in_combat_share")? * 100.0,
        ours.figure("moving_share")? * 100.0,
        ours.figure("runs_ended")?,
        ours.figure("reconnects")?,
    );
    report.row(
        &format!("{ROOMS} rooms: an intent's acknowledgement, p99"),
        (ours.figure("input_ack_p99_ms")?, "ms"),
        Target::AtMost(100.0),
        &alongside,
    );
    Ok(())
}
