//! A child process, and what it uses as /proc tells it.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::Result;

/// Linux counts a process's time in hundredths of a second, whatever its own clock does.
const TICKS_PER_SECOND: f64 = 100.0;

/// Killed, as by `kill -9`, when it is dropped.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.stdout(Stdio::piped()).spawn()?))
    }

    /// Starts clients, and waits until they have warmed up.
    pub fn start_load(command: &mut Command) -> Result<Self> {
        let mut clients = Self::start(command.stderr(Stdio::piped()))?;
        clients.wait_until_it_says("measuring")?;
        Ok(clients)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Lets it run until it ends or `turn` is over, and then holds it still. Returns whether it ended.
    pub fn take_turn(&mut self, turn: Duration) -> Result<bool> {
        let (started, id) = (Instant::now(), Pid::from_child(&self.0));
        kill_process(id, Signal::CONT)?;
        while started.elapsed() < turn {
            if self.0.try_wait()?.is_some() {
                return Ok(true);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        kill_process(id, Signal::STOP)?;
        Ok(false)
    }

    /// Waits for a line of JSON.
    pub fn first_output(&mut self) -> Result<Value> {
        let output = self.0.stdout.take().ok_or("the process has no output")?;
        let line = BufReader::new(output).lines().next().ok_or("the process stopped")??;
        Ok(serde_json::from_str(&line)?)
    }

    /// Waits for a line with `word` on its stderr, which must be piped, and passes on the others.
    fn wait_until_it_says(&mut self, word: &str) -> Result<()> {
        let log = self.0.stderr.take().ok_or("the process has no log")?;
        let mut lines = BufReader::new(log).lines().map_while(std::result::Result::ok);
        while let Some(line) = lines.next() {
            if line.contains(word) {
                std::thread::spawn(|| lines.for_each(|line| eprintln!("{line}")));
                return Ok(());
            }
            eprintln!("{line}");
        }
        Err("the process stopped".into())
    }

    pub fn processor_seconds(&self) -> Result<f64> {
        Ok(self.user_and_kernel_seconds()?.iter().sum())
    }

    pub fn user_and_kernel_seconds(&self) -> Result<[f64; 2]> {
        user_and_kernel_seconds(self.id())
    }

    /// `VmRSS` for now, or `VmHWM` for the most so far.
    pub fn megabytes(&self, field: &str) -> Result<f64> {
        Ok(self.proc_number("status", field)? * 1024.0 / 1e6)
    }

    pub fn megabytes_written(&self) -> Result<f64> {
        Ok(self.proc_number("io", "write_bytes")? / 1e6)
    }

    fn proc_number(&self, file: &str, field: &str) -> Result<f64> {
        let text = self.proc_file(file)?;
        let value =
            text.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
        Ok(value.ok_or(format!("/proc has no {field}"))?.parse()?)
    }

    fn proc_file(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{name}", self.id()))?)
    }
}

pub fn user_and_kernel_seconds(process: u32) -> Result<[f64; 2]> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let seconds = |field| -> Result<f64> {
        let ticks = stat.rsplit(") ").next().and_then(|fields| fields.split(' ').nth(field));
        Ok(ticks.ok_or("/proc has no times")?.parse::<f64>()? / TICKS_PER_SECOND)
    };
    Ok([seconds(11)?, seconds(12)?])
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
