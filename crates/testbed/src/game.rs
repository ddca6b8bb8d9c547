//! The stand-in for an AzerothCore server, in real Lua, on a real MariaDB.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicU32, Ordering},
    },
};

use serde_json::Value;

pub const STAND_IN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../azerothcore/standin");

static MARIADB: LazyLock<(String, Child)> = LazyLock::new(|| crate::throwaway_server("mariadb"));

pub fn mariadb_port() -> u16 {
    let port = MARIADB.0.rsplit(':').next().and_then(|port| port.parse().ok());
    port.expect("the URL ends in a port")
}

pub struct Game {
    /// Its databases are `{prefix}_characters` and so on.
    pub prefix: String,
    process: Mutex<(Child, BufReader<ChildStdout>)>,
}

impl Game {
    /// With nothing of Emberwake's installed.
    pub fn plain() -> Self {
        Self::start(&mut stand_in("lua5.2"))
    }

    /// `export` is a folder that `bridge export` wrote, and `generation` how the build tells bots.
    pub fn with_script(export: &Path, lua: &str, generation: &str) -> Self {
        let mut command = stand_in(lua);
        command.args(["--generation", generation]);
        command.arg("--script").arg(export.join("emberwake.lua"));
        Self::start(command.arg("--sql").arg(export.join("emberwake.sql")))
    }

    fn start(command: &mut Command) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let prefix = format!("game{}", MADE.fetch_add(1, Ordering::Relaxed));
        let mut child = command.args(["--prefix", &prefix]).spawn().expect("Lua is installed");
        let mut output = BufReader::new(child.stdout.take().expect("it is piped"));
        assert_eq!(line(&mut output), "ready");
        Self { prefix, process: Mutex::new((child, output)) }
    }

    pub fn url(&self) -> String {
        self.url_as("root", mariadb_port())
    }

    pub fn url_as(&self, credentials: &str, port: u16) -> String {
        format!("mysql://{credentials}@127.0.0.1:{port}/{}_characters", self.prefix)
    }

    /// Runs Lua, in which `game` is the stand-in.
    pub fn lua(&self, code: &str) -> Value {
        let (child, output) = &mut *self.process.lock().expect("no holder panics");
        let input = child.stdin.as_mut().expect("it is piped");
        writeln!(input, "{}", code.replace('\n', " ")).expect("the stand-in is running");
        serde_json::from_str(&line(output)).expect("the stand-in answers in JSON")
    }

    /// In the characters database. `{prefix}` is filled in.
    pub fn sql(&self, sql: &str) -> Value {
        self.lua(&format!("return game.sql([==[{}]==])", sql.replace("{prefix}", &self.prefix)))
    }

    /// What follows `FROM`.
    pub fn count(&self, rows: &str) -> u64 {
        let count = &self.sql(&format!("SELECT COUNT(*) AS n FROM {rows}"))[0]["n"];
        count.as_u64().or_else(|| count.as_str()?.parse().ok()).expect("a count")
    }
}

fn stand_in(lua: &str) -> Command {
    let mut command = Command::new(lua);
    command.arg(format!("{STAND_IN}/serve.lua")).args(["--port", &mariadb_port().to_string()]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

fn line(output: &mut impl BufRead) -> String {
    let line = output.lines().next().and_then(Result::ok);
    line.expect("the stand-in has failed; its own message is above")
}

impl Drop for Game {
    fn drop(&mut self) {
        let (child, _) = self.process.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner());
        let _ = (child.kill(), child.wait());
    }
}
