//! The real binary, run in a folder of its own.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::site::{PASSWORD, client, header};

pub const ANY_PORTS: [&str; 4] = ["--listen", "127.0.0.1:0", "--visitor-listen", "127.0.0.1:0"];

pub fn emberwake(folder: &Path, arguments: &[&str]) -> Command {
    let binary = std::env::var(crate::drills::BINARY);
    let mut command = Command::new(binary.as_deref().unwrap_or(env!("CARGO_BIN_EXE_emberwake")));
    command.current_dir(folder).env_clear().args(arguments);
    command
}

/// Adds an admin, and returns a token of theirs. `store` is the flags that say where.
pub fn admin_token(folder: &Path, store: &[&str]) -> String {
    let add = ["account", "add", "Owner", "--role", "admin", "--password-stdin"];
    let added = finish(emberwake(folder, &add).args(store), PASSWORD);
    assert_eq!(added.code, 0, "{}", added.stderr);
    let created = finish(emberwake(folder, &["token", "create", "Owner"]).args(store), "");
    created.stdout.trim_end().to_owned()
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
        Self::spawn(
            emberwake(folder, &["serve", "--json", "--log", "warn"])
                .env("EMBERWAKE_SEED", "7")
                .args(ANY_PORTS)
                .args(arguments),
        )
    }

    /// For a command that ends in `serve --json`.
    pub fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let mut server = Self { process, printed: Value::Null };
        server.printed = serde_json::from_str(&line.unwrap().unwrap()).unwrap();
        assert!(server.printed["visitor"].is_string(), "{}", server.printed);
        server
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.printed["dashboard"].as_str().unwrap())
    }

    /// Spends the set-up link.
    pub async fn first_admin(&self) -> Admin {
        let link = self.printed["setup"].as_str().unwrap().rsplit('=').next();
        let request = client().post(self.url("/fn/first-admin"));
        let response = request
            .json(&json!({"link": link, "name": "Owner", "password": PASSWORD}))
            .send()
            .await;
        let cookie = header(&response.unwrap(), "set-cookie").to_owned();
        Admin { url: self.url(""), token: cookie.split(['=', ';']).nth(1).unwrap().to_owned() }
    }

    pub fn visitor_url(&self, path: &str) -> String {
        format!("{}{path}", self.printed["visitor"].as_str().unwrap())
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends SIGTERM, and returns the exit code.
    pub fn terminate(mut self) -> Option<i32> {
        self.signal("TERM");
        self.process.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[derive(Clone)]
pub struct Admin {
    pub url: String,
    pub token: String,
}

impl Admin {
    pub async fn give(&self, command: Value) -> Value {
        let request =
            client().post(format!("{}/api/v1/commands", self.url)).bearer_auth(&self.token);
        request.json(&command).send().await.unwrap().json().await.unwrap()
    }

    pub async fn text(&self, path: &str) -> String {
        let request = client().get(format!("{}{path}", self.url)).bearer_auth(&self.token);
        request.send().await.unwrap().error_for_status().unwrap().text().await.unwrap()
    }

    pub async fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.text(path).await).unwrap()
    }
}
