//! `emberwake agent` and `/mcp`, against the real binary.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use testbed::eventually;

use crate::{
    program::{Admin, Finished, Server, emberwake, finish},
    site::{client, outcome},
};

struct Seat {
    folder: TempDir,
    server: Server,
    admin: Admin,
    token: String,
}

/// Killed, as by `kill -9`, when it is dropped.
struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// It leaves a grandchild that ignores a polite request, and writes that one's id.
const LINGER: &str =
    "sh -c 'trap \"\" TERM; echo $$ > pid.new; mv pid.new pid; exec sleep 600' & wait";

impl Seat {
    async fn new(arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::start(
            folder.path(),
            &[&["--residents", "2", "--speed", "0"], arguments].concat(),
        );
        let admin = server.first_admin().await;
        let created =
            admin.give(json!({"type": "create_agent", "name": "Quill", "resident": 1})).await;
        Self { folder, server, admin, token: created["token"].as_str().unwrap().to_owned() }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command =
            emberwake(self.folder.path(), &[&["agent", "--json"], arguments].concat());
        let own = Path::new(env!("CARGO_BIN_EXE_emberwake")).parent().unwrap().display();
        command.env("EMBERWAKE_URL", self.server.url("/mcp")).env("EMBERWAKE_TOKEN", &self.token);
        command.env("PATH", format!("{own}:/usr/bin:/bin"));
        command
    }

    fn run(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments), "")
    }

    fn watch(&self, script: &str) -> Watcher {
        Watcher(
            self.command(&["watch", "--", "sh", "-c", script])
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    async fn written(&self, name: &str) -> String {
        eventually(name, async || fs::read_to_string(self.file(name)).ok()).await
    }

    async fn tell(&self, text: &str) {
        self.admin.give(json!({"type": "tell_agent", "agent": 1, "text": text})).await;
    }

    async fn grant(&self, runs: u32, seconds: u32) {
        self.admin
            .give(json!({"type": "create_grant", "agent": 1, "runs": runs, "seconds": seconds}))
            .await;
    }

    async fn page(&self) -> Value {
        let mut page = self.admin.json("/api/v1/page?at=%2Fagents").await;
        page["snapshot"]["restricted"]["agents"].take()
    }

    async fn until_the_last_run_is(&self, state: &str) {
        eventually(state, async || {
            (self.page().await["runs"][0]["state"][0] == state).then_some(())
        })
        .await;
    }

    async fn until_the_grandchild_is_gone(&self) {
        let stat = format!("/proc/{}/stat", self.written("pid").await.trim());
        let is_gone = || fs::read_to_string(&stat).map_or(true, |stat| stat.contains(") Z "));
        eventually("its end", async || is_gone().then_some(())).await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watcher_gives_its_command_ids_in_the_environment_and_text_on_standard_input() {
    let seat = Seat::new(&[]).await;
    let text = "$(touch pwned); `touch pwned` \"O'Neil\"\n你好";
    let script = r#"cat > input; env > environment; echo noise; printf 'By the weir.\r\n' | emberwake agent send - --parent "$EMBERWAKE_MESSAGE_IDS""#;
    let once = ["watch", "--once", "--require-grant", "--", "sh", "-c", script];
    assert_eq!(seat.run(&once).json(), json!({"runs": 0, "succeeded": 0, "held": null}));
    seat.admin.give(json!({"type": "whisper", "resident": 1, "text": text})).await;
    assert_eq!(seat.run(&once).json()["held"], "There is no grant. Ask an admin for one.");

    seat.grant(2, 60).await;
    assert_eq!(seat.run(&["watch", "--once", "--", "no-such-program"]).code, 2);
    assert_eq!(seat.run(&["watch", "--once", "--", "false"]).code, 1);
    assert_eq!(seat.run(&once).json(), json!({"runs": 1, "succeeded": 1, "held": null}));

    let input: Value = serde_json::from_str(&seat.written("input").await).unwrap();
    assert_eq!(input["text"], text);
    assert!(!seat.written("environment").await.contains("pwned") && !seat.file("pwned").exists());
    let whisper =
        seat.admin.json("/api/v1/residents/1").await["conversation"]["whispers"][0].take();
    assert_eq!([&whisper["answer"], &whisper["author"]], ["By the weir.", "agent"]);
    assert_eq!(seat.page().await["grants"][0]["used"], json!([2, 2]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_time_out_or_a_revocation_ends_the_commands_whole_process_group() {
    let seat = Seat::new(&[]).await;
    seat.grant(1, 2).await;
    let mut watcher = seat.watch(LINGER);
    seat.tell("Work").await;
    seat.until_the_last_run_is("timed_out").await;
    seat.until_the_grandchild_is_gone().await;

    fs::remove_file(seat.file("pid")).unwrap();
    seat.grant(5, 600).await;
    seat.written("pid").await;
    seat.admin.give(json!({"type": "revoke_grant", "grant": 2})).await;
    seat.until_the_grandchild_is_gone().await;

    seat.admin.give(json!({"type": "stop_agent", "agent": 1})).await;
    let status = eventually("its exit", async || watcher.0.try_wait().unwrap()).await;
    assert_eq!(status.code(), Some(1));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_watcher_that_is_killed_mid_run_loses_no_message_and_its_run_stays_charged() {
    let seat = Seat::new(&[]).await;
    seat.grant(3, 600).await;
    seat.tell("Do not lose me").await;
    let watcher = seat.watch(LINGER);
    seat.written("pid").await;

    drop(watcher);

    seat.until_the_grandchild_is_gone().await;
    let mut again = seat.watch("cat > input.new; mv input.new input");
    assert!(seat.written("input").await.contains("Do not lose me"));
    seat.until_the_last_run_is("succeeded").await;
    let page = seat.page().await;
    assert_eq!(
        (&page["runs"][1]["state"][0], &page["grants"][0]["used"]),
        (&json!("crashed"), &json!([2, 3]))
    );

    Command::new("sh").args(["-c", &format!("kill -TERM {}", again.0.id())]).status().unwrap();
    assert_eq!(again.0.wait().unwrap().code(), Some(0));
    assert_eq!(
        seat.run(&["look"]).json()["error"]["message"],
        "The seat is paused. Resume it first."
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn each_of_a_seats_commands_can_be_typed() {
    let seat = Seat::new(&[]).await;
    seat.admin.give(json!({"type": "create_task", "agent": 1, "text": "Dig"})).await;

    for (words, pointer, expected) in [
        ("look", "/error/code", json!("wrong_state")),
        ("take-seat", "/seat/tasks/0/text", json!("Dig")),
        ("pause", "/seat/state", json!("paused")),
        ("resume", "/seat/unread", json!(1)),
        ("wait", "/inbox/messages/0/task", json!(1)),
        ("inbox --peek", "/inbox/messages/0/id", json!(1)),
        ("inbox", "/inbox/messages/0/id", json!(1)),
        ("wait --seconds 0", "/inbox/messages", json!([])),
        ("send Gladly --parent 1", "/id", json!(2)),
        ("take-task 1", "", json!({})),
        ("finish-task 1 --state Rejected --result No", "", json!({})),
        ("act rest", "/state", json!("pending")),
        ("act fly", "/error/code", json!("usage")),
        ("look", "/sight/world/last_decision/state", json!("pending")),
        ("ping", "/answered", json!(true)),
        ("ping --token ewk_guess", "/error/code", json!("unauthenticated")),
        ("leave", "", json!({})),
    ] {
        let printed = seat.run(&Vec::from_iter(words.split(' '))).json();
        assert_eq!(printed.pointer(pointer), Some(&expected), "{words}: {printed}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn mcp_is_served_under_loopback_names_and_listed_ones_with_plain_schemas() {
    let seat = Seat::new(&["--mcp-host", "Realm.example"]).await;
    let list = async |host: &str| {
        let request =
            client().post(seat.server.url("/mcp")).bearer_auth(&seat.token).header("host", host);
        let request = request.header("accept", "application/json, text/event-stream");
        request
            .json(&json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}))
            .send()
            .await
            .unwrap()
    };

    for (host, expected) in
        [("localhost:1", "200"), ("realm.example", "200"), ("other.example", "403 forbidden")]
    {
        assert_eq!(outcome(list(host).await).await, expected, "{host}");
    }
    let events = list("localhost").await.text().await.unwrap();
    let answer = events
        .lines()
        .find_map(|line| serde_json::from_str::<Value>(line.strip_prefix("data:")?).ok())
        .unwrap();
    let tools = serde_json::to_string_pretty(&answer["result"]["tools"]).unwrap();
    assert!(!tools.contains("$ref") && !tools.contains("oneOf"));
    insta::assert_snapshot!(tools);
}
