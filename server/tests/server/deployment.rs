//! `service`, `doctor`, and life behind a proxy.

use std::{fs, net::TcpListener, process::Command};

use serde_json::{Value, json};
use testbed::Receiver;

use crate::{
    program::{ANY_PORTS, Server, emberwake, finish},
    site::{PASSWORD, client, header},
};

#[test]
fn systemd_accepts_each_unit_and_finds_it_hardened() {
    let folder = tempfile::tempdir().unwrap();
    let awkward = "/srv/a \"realm\" 100% $HOME";

    for (arguments, expected) in [
        (&["service"][..], " serve --data /var/lib/emberwake\n"),
        (
            &["service", "--data", awkward, "--user", "ila"],
            r#" serve --data "/srv/a \"realm\" 100%% $$HOME""#,
        ),
        (
            &["service", "--backup-dir", "/home/ila/safe"],
            "ReadWritePaths=/home/ila/safe\nProtectHome=read-only",
        ),
        (&["service", "monitor"], " monitor\n"),
    ] {
        let mut command = emberwake(folder.path(), arguments);
        command
            .env("EMBERWAKE_DATABASE_URL", "postgres://me:SESAME@localhost/realm")
            .env("EMBERWAKE_TOKEN", "SESAME");
        let (unit, file) = (finish(&mut command, "").stdout, folder.path().join("printed.service"));
        assert!(
            unit.contains(expected)
                && unit.contains("\nRestart=on-failure\n")
                && !unit.contains("SESAME"),
            "{unit}"
        );
        fs::write(&file, &unit).unwrap();

        let verified = finish(Command::new("systemd-analyze").arg("verify").arg(&file), "");
        assert!(
            verified.code == 0 && !verified.stderr.contains("printed.service"),
            "{}",
            verified.stderr
        );
        let rated = finish(
            Command::new("systemd-analyze")
                .args(["security", "--offline=true", "--threshold=25"])
                .arg(&file),
            "",
        );
        assert_eq!(rated.code, 0, "{}", rated.stdout);
    }
}

#[test]
fn doctor_names_each_fault_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    // Free space is this machine's affair.
    let doctor = |arguments: &[&str]| {
        let mut command = emberwake(folder.path(), &["doctor", "--json"]);
        command.env("EMBERWAKE_LISTEN", ANY_PORTS[1]).env("EMBERWAKE_VISITOR_LISTEN", ANY_PORTS[1]);
        let finished = finish(command.args(arguments), "");
        let checks = finished.json()["checks"].as_array().unwrap().clone();
        let amiss =
            checks.iter().filter(|check| check["status"] != "ok" && check["name"] != "disk");
        let amiss: Vec<_> = amiss
            .map(|check| format!("{} {}", check["name"], check["status"]).replace('"', ""))
            .collect();
        format!("{}: {}", finished.code, amiss.join(", "))
    };
    assert_eq!(doctor(&[]), "0: ");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let (occupier, model) = (TcpListener::bind("127.0.0.1:0").unwrap(), Receiver::start());
    assert_eq!(doctor(&["--listen", "0.0.0.0:0"]), "0: exposure warning");
    assert_eq!(
        doctor(&["--public-url", "https://example.org"]),
        "0: configuration warning, exposure warning"
    );
    assert_eq!(
        doctor(&["--listen", &occupier.local_addr().unwrap().to_string()]),
        "1: dashboard port failed"
    );
    assert_eq!(doctor(&["--model-url", &model.url, "--service", "absent"]), "0: services warning");
    model.answer_with(502);
    assert_eq!(doctor(&["--model-url", &model.url]), "1: model failed");

    let server = Server::start(folder.path(), &["--residents", "2"]);
    assert_eq!(doctor(&["--listen", server.url("").trim_start_matches("http://")]), "0: ");
    assert_eq!(
        finish(&mut emberwake(folder.path(), &["command", r#"{"type": "back_up_now"}"#]), "").code,
        0
    );
    assert_eq!((server.terminate(), doctor(&[]).as_str()), (Some(0), "0: "));
    let backup =
        fs::read_dir(folder.path().join("data/backups")).unwrap().next().unwrap().unwrap().path();
    for file in [backup, folder.path().join("data/emberwake.sqlite3")] {
        let mut bytes = fs::read(&file).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..].fill(0xff);
        fs::write(file, bytes).unwrap();
    }
    assert_eq!(doctor(&[]), "1: store failed, backups failed");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_forwarded_address_is_believed_only_from_a_listed_proxy() {
    for (proxy, expected) in
        [("127.0.0.0/8", "Someone at 192.0.2.1"), ("192.0.2.200", "Someone at 127.0.0.1")]
    {
        let folder = tempfile::tempdir().unwrap();
        let server = Server::start(folder.path(), &["--residents", "0", "--trusted-proxy", proxy]);
        let admin = server.first_admin().await;
        let forwarded = async |path, body: Value| {
            let request =
                client().post(server.url(path)).header("x-forwarded-for", "192.0.2.66, 192.0.2.1");
            request.header("x-forwarded-proto", "https").json(&body).send().await.unwrap()
        };

        forwarded("/api/v1/commands", json!({})).await;

        assert_eq!(admin.json("/api/v1/audit").await["items"][0]["actor"], expected);
        let signed_in =
            forwarded("/fn/sign-in", json!({"name": "Owner", "password": PASSWORD})).await;
        assert!(header(&signed_in, "set-cookie").contains("Secure"));
    }
}
