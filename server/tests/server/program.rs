//! The real binary, run in a folder of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

pub const ANY_PORTS: [&str; 4] = ["--listen", "127.0.0.1:0", "--visitor-listen", "127.0.0.1:0"];

pub fn emberwake(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberwake"));
    command.current_dir(folder).env_clear().args(arguments);
    command
}

pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

pub fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that is refused may exit without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Finished {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Killed, as by `kill -9`, when it is dropped.
pub struct Server {
    process: Child,
    pub printed: Value,
}

impl Server {
    pub fn start(folder: &Path, arguments: &[&str]) -> Self {
        let mut command = emberwake(folder, &["serve", "--json", "--log", "warn"]);
        let mut process =
            command.args(ANY_PORTS).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let mut server = Self { process, printed: Value::Null };
        server.printed = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
        assert!(server.printed["dashboard"].is_string(), "{}", server.printed);
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.printed["dashboard"].as_str().unwrap())
    }

    /// Sends SIGTERM, and returns the exit code.
    pub fn terminate(mut self) -> Option<i32> {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -TERM {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
        self.process.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
