//! Runs the binary, asks it for things, and reads what it uses from /proc.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::Value;

use crate::Result;

/// Linux counts a process's time in hundredths of a second, whatever its own clock does.
const TICKS_PER_SECOND: f64 = 100.0;

pub fn emberwake(arguments: &str) -> Result<Command> {
    let mut command = Command::new(
        std::env::var("EMBERWAKE_BENCH_BINARY").map_err(|_| "Run this with scripts/bench.")?,
    );
    command.env_clear().args(arguments.split(' ')).args([
        "--json",
        "--log",
        "warn",
        "--seed",
        "1",
        "--full-memories",
    ]);
    command.args(["--config", "/dev/null"]);
    Ok(command)
}

/// Killed, as by `kill -9`, when it is dropped.
pub struct Server {
    process: Child,
    /// The visitor listener's host and port.
    pub address: String,
    dashboard: String,
}

impl Server {
    pub fn start(folder: &Path, residents: u32) -> Result<Self> {
        let arguments = format!(
            "serve --listen 127.0.0.1:0 --visitor-listen 127.0.0.1:0 --residents {residents}"
        );
        let process =
            emberwake(&arguments)?.arg("--data").arg(folder).stdout(Stdio::piped()).spawn()?;
        let mut server = Self { process, address: String::new(), dashboard: String::new() };
        let output = server.process.stdout.take().ok_or("the server has no output")?;
        let printed: Value = serde_json::from_str(
            &BufReader::new(output).lines().next().ok_or("the server stopped")??,
        )?;
        let address = |listener: &str| {
            printed[listener]
                .as_str()
                .map(|url| url.replace("http://", ""))
                .ok_or(printed.to_string())
        };
        (server.address, server.dashboard) = (address("visitor")?, address("dashboard")?);
        Ok(server)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// A GET of the dashboard, or with a body a POST.
    pub fn as_admin(&self, token: &str, path: &str, body: Option<&str>) -> Result<Vec<u8>> {
        let (method, body) = body.map_or(("GET", ""), |body| ("POST", body));
        let headers = format!(
            "authorization: Bearer {token}\r\ncontent-type: application/json\r\ncontent-length: {}",
            body.len()
        );
        ask(&self.dashboard, &format!("{method} {path}"), &headers, body)
    }

    pub fn get(&self, path: &str, encoding: &str) -> Result<Vec<u8>> {
        get(&self.address, path, encoding)
    }

    pub fn json(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.get(path, "identity")?)?)
    }

    pub fn processor_seconds(&self) -> Result<f64> {
        let stat = self.proc_file("stat")?;
        let user_and_system =
            stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(user_and_system.map(str::parse::<f64>).sum::<std::result::Result<f64, _>>()?
            / TICKS_PER_SECOND)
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
        Ok(fs::read_to_string(format!("/proc/{}/{name}", self.process.id()))?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The body just as it is sent, still compressed.
pub fn get(address: &str, path: &str, encoding: &str) -> Result<Vec<u8>> {
    ask(address, &format!("GET {path}"), &format!("accept-encoding: {encoding}"), "")
}

fn ask(address: &str, request: &str, headers: &str, body: &str) -> Result<Vec<u8>> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    stream.write_all(
        format!("{request} HTTP/1.0\r\nhost: {address}\r\n{headers}\r\n\r\n{body}").as_bytes(),
    )?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response)?;
    let head = response
        .windows(4)
        .position(|end| end == b"\r\n\r\n")
        .filter(|_| response[8..].starts_with(b" 200"));
    Ok(response.split_off(head.ok_or(format!("{request} was not answered with 200"))? + 4))
}
