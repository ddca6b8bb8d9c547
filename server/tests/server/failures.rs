//! The real binary, when its world hangs or its disk fills.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use testbed::{Database, Receiver, eventually};

use crate::{
    program::{ANY_PORTS, Admin, Server, finish},
    site::client,
};

async fn listening(admin: &Admin) -> Receiver {
    let receiver = Receiver::start();
    admin.give(json!({"type": "add_webhook", "url": receiver.url})).await;
    receiver
}

/// Waits for `count` alerts. Those about this machine's own load depend on what else it is doing.
async fn alerts(receiver: &Receiver, count: usize) -> Vec<String> {
    eventually("an alert", async || {
        let bodies = receiver
            .received()
            .into_iter()
            .map(|one| serde_json::from_str::<Value>(&one.body).unwrap());
        let realms = bodies
            .filter(|body| body["alert"]["host"].is_null() && body["alert"]["check"] != "pace");
        let told: Vec<_> = realms
            .map(|body| format!("{} {}", body["alert"]["check"], body["event"]).replace('"', ""))
            .collect();
        (told.len() >= count).then_some(told)
    })
    .await
}

async fn health(server: &Server) -> [u16; 2] {
    let status = async |listener: &str| {
        let url = format!("{}/healthz", server.printed[listener].as_str().unwrap());
        client().get(url).send().await.unwrap().status().as_u16()
    };
    [status("dashboard").await, status("visitor").await]
}

#[tokio::test(flavor = "multi_thread")]
async fn when_the_tick_loop_hangs_pages_still_answer_health_goes_down_and_one_alert_fires() {
    let database = Database::postgres().await;
    // A muster for a run would meet the lock inside a write, and so hang the store too.
    let flags = ["--residents", "4", "--check-every", "1", "--resident-runs", "0"];
    let server = Server::start(
        database.folder(),
        &[&["--database-url", &database.url], &flags[..]].concat(),
    );
    let admin = server.first_admin().await;
    let receiver = listening(&admin).await;
    assert_eq!(health(&server).await, [200, 200]);

    let lock = database.hold("LOCK TABLE command_queue").await;

    assert_eq!(alerts(&receiver, 1).await, ["tick_loop raised"]);
    assert_eq!(health(&server).await, [503, 503]);
    assert_eq!(admin.json("/visitor/api/v1/operations").await["health"], "down");
    assert!(admin.text("/operations").await.contains("It has not come round for"));
    drop(lock);
    assert_eq!(alerts(&receiver, 2).await, ["tick_loop raised", "tick_loop cleared"]);
    assert_eq!(health(&server).await, [200, 200]);
}

/// The disk is a real one of 8 MB, mounted in a namespace of this test's own.
#[tokio::test(flavor = "multi_thread")]
async fn when_the_disk_fills_commands_are_refused_clearly_and_the_realm_recovers_whole() {
    let folder = tempfile::tempdir().unwrap();
    let disk = folder.path().to_str().unwrap();
    let mount = "mount -t tmpfs -o size=8m small \"$0\" && echo mounted && read -r _";
    let mut holder = Command::new("unshare");
    holder.args(["--map-root-user", "--mount", "sh", "-c", mount, disk]);
    let mut holder = holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(holder.stdout.take().unwrap()).lines().next();
    assert!(said.is_some(), "this test needs root, or a system that allows user namespaces");
    let inside = |arguments: &[&str]| {
        let mut command = Command::new("nsenter");
        command.args([
            "--target",
            &holder.id().to_string(),
            "--user",
            "--mount",
            "--preserve-credentials",
        ]);
        command.arg(env!("CARGO_BIN_EXE_emberwake")).args(arguments).args(ANY_PORTS);
        command.args(["--json", "--log", "off", "--data", disk, "--config", "/dev/null"]);
        command
    };
    let server = Server::spawn(&mut inside(&["serve", "--residents", "4", "--check-every", "1"]));
    let admin = server.first_admin().await;
    let receiver = listening(&admin).await;
    let remember =
        async |text: &str| admin.give(json!({"type": "create_recipe", "name": text})).await;
    let ballast = format!("/proc/{}/root{disk}/ballast", holder.id());

    let filled = io::copy(&mut io::repeat(1), &mut File::create(&ballast).unwrap());

    assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);
    let mut answered = Vec::new();
    let refusal = eventually("a refusal", async || {
        let name = format!("Kept {}", answered.len());
        let answer = remember(&name).await;
        answered.extend(answer.get("id").map(|_| name));
        answer.get("error").cloned()
    })
    .await;
    assert_eq!(alerts(&receiver, 1).await, ["store raised"]);
    let others =
        [remember("Lost").await, admin.give(json!({"type": "set_retention", "days": 3})).await];
    for refusal in [&refusal, &others[0]["error"], &others[1]["error"]] {
        assert!(
            refusal["code"] == "unavailable"
                && refusal["message"].as_str().unwrap().contains("disk is full"),
            "{refusal}"
        );
    }
    assert_eq!(health(&server).await, [503, 503]);
    assert!(admin.text("/operations").await.contains("The disk is full."));

    fs::remove_file(ballast).unwrap();

    assert_eq!(alerts(&receiver, 2).await, ["store raised", "store cleared"]);
    assert!(remember("Afterwards").await["id"].is_number());
    let recipes = admin.text("/recipes").await;
    assert!(
        answered.iter().all(|name| recipes.contains(&format!("\"{name}\"")))
            && !recipes.contains("\"Lost\"")
    );
    assert_eq!(server.terminate(), Some(0));
    let store = finish(&mut inside(&["doctor"]), "").json()["checks"][1].take();
    assert!(store["detail"].as_str().unwrap().contains("is sound"), "{store}");
    drop(holder.stdin.take());
    holder.wait().unwrap();
}
