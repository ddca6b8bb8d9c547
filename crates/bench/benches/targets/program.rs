//! Runs the binary, and asks it for things.

use std::{
    ffi::OsStr,
    io::{Read, Write},
    net::TcpStream,
    ops::Deref,
    path::Path,
    process::Command,
    time::Duration,
};

use serde_json::{Value, json};

use crate::{Result, process::Process};

pub fn binary() -> Result<Command> {
    let path = std::env::var("EMBERWAKE_BENCH_BINARY");
    let mut command = Command::new(path.map_err(|_| "Run this with scripts/bench.")?);
    command.env_clear().args(["--json", "--config", "/dev/null"]);
    Ok(command)
}

pub fn emberwake(arguments: &str) -> Result<Command> {
    let mut command = binary()?;
    command.args(arguments.split(' ')).args(["--log", "warn", "--seed", "1", "--full-memories"]);
    Ok(command)
}

pub struct Server {
    process: Process,
    /// The visitor listener's host and port.
    pub address: String,
    /// Empty for a replica.
    pub dashboard: String,
}

impl Server {
    pub fn start(folder: &Path, residents: u32) -> Result<Self> {
        Self::with(folder, &format!("--residents {residents}"))
    }

    pub fn with(folder: &Path, flags: &str) -> Result<Self> {
        let arguments = format!("serve --listen 127.0.0.1:0 --visitor-listen 127.0.0.1:0 {flags}");
        let mut process = Process::start(emberwake(&arguments)?.arg("--data").arg(folder))?;
        let printed = process.first_output()?;
        let address = |listener: &str| {
            printed[listener]
                .as_str()
                .map(|url| url.replace("http://", ""))
                .ok_or(printed.to_string())
        };
        Ok(Self {
            process,
            address: address("visitor")?,
            dashboard: address("dashboard").unwrap_or_default(),
        })
    }

    /// Clients that fight in its rooms.
    pub fn load_test(&self, token: &str, flags: &str) -> Result<Process> {
        let arguments = format!("loadtest --url http://{} {flags}", self.dashboard);
        Process::start_load(binary()?.args(arguments.split(' ')).env("EMBERWAKE_TOKEN", token))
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
}

impl Deref for Server {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}

/// A new one, with an admin.
pub struct Realm {
    pub server: Server,
    token: String,
    _folder: tempfile::TempDir,
}

impl Realm {
    pub fn start(residents: u32) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let server = Server::start(folder.path(), residents)?;
        let token = admin_token("--data", folder.path().as_os_str())?;
        Ok(Self { server, token, _folder: folder })
    }

    pub fn give(&self, command: &Value) -> Result<Value> {
        self.give_as(&self.token, command)
    }

    pub fn give_as(&self, token: &str, command: &Value) -> Result<Value> {
        let answer = self.server.as_admin(token, "/api/v1/commands", Some(&command.to_string()))?;
        Ok(serde_json::from_slice(&answer)?)
    }
}

/// Adds an admin to the store that the flag names.
pub fn admin_token(flag: &str, store: &OsStr) -> Result<String> {
    let give = |command: Value| -> Result<Value> {
        let output = binary()?.args(["command", &command.to_string(), flag]).arg(store).output()?;
        Ok(serde_json::from_slice(&output.stdout)?)
    };
    let account = give(
        json!({"type": "create_account", "name": "Owner", "role": "admin", "password": "only a benchmark"}),
    )?;
    let token = give(json!({"type": "create_token", "account": account["id"]}))?;
    Ok(token["token"].as_str().ok_or("no token")?.to_owned())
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
