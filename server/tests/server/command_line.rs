//! Commands, flags, exit codes and messages.

use std::{fs, net::TcpListener};

use serde_json::json;

use crate::{
    program::{ANY_PORTS, Server, emberwake, finish},
    site::{PASSWORD, client},
};

#[tokio::test(flavor = "multi_thread")]
async fn accounts_tokens_and_commands_work_beside_a_running_server() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], input: &str| {
        finish(emberwake(folder.path(), arguments).args(["--data", "a realm #1 100%"]), input)
    };
    let server = Server::start(folder.path(), &["--data", "a realm #1 100%", "--residents", "2"]);
    let sign_in = async |password: &str| {
        let request = client()
            .post(server.url("/fn/sign-in"))
            .json(&json!({"name": "Owner", "password": password}));
        request.send().await.unwrap().status()
    };
    assert!(server.printed["setup"].as_str().unwrap().starts_with(&server.url("/setup?link=")));

    let add = ["account", "add", "Owner", "--role", "admin", "--password-stdin", "--json"];
    assert_eq!(run(&add, &format!("\u{feff}{PASSWORD}\r\n")).json(), json!({"id": 1}));
    let again = run(&add, PASSWORD);
    assert_eq!((again.code, &again.json()["error"]["code"]), (1, &json!("name_taken")));
    assert_eq!(sign_in(PASSWORD).await, 200);
    assert_eq!(
        run(&["account", "password", "owner", "--password-stdin"], "a newer lantern\n").code,
        0
    );
    assert_eq!([sign_in(PASSWORD).await, sign_in("a newer lantern").await], [401, 200]);

    assert_eq!(
        run(&["command", "-", "--json"], r#"{"type": "create_resident", "name": "Ila"}"#).json()["id"],
        3
    );
    let token = run(&["token", "create", "Owner"], "").stdout;
    let request = client()
        .get(server.url("/api/v1/residents/3"))
        .bearer_auth(token.strip_suffix('\n').unwrap());
    assert!(request.send().await.unwrap().text().await.unwrap().contains("Ila"));
}

#[test]
fn a_server_takes_no_huge_pages() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--data", "realm", "--residents", "2"]);

    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    assert!(status.contains("THP_enabled:\t0"), "{status}");
}

#[test]
fn a_start_that_cannot_work_gets_a_plain_message() {
    let folder = tempfile::tempdir().unwrap();
    let occupier = TcpListener::bind("127.0.0.1:0").unwrap();
    let occupied = occupier.local_addr().unwrap().to_string();
    fs::write(folder.path().join("a-file"), "").unwrap();
    fs::create_dir(folder.path().join("junk")).unwrap();
    fs::write(
        folder.path().join("junk/emberwake.sqlite3"),
        "Not a database, though long enough to be taken for one.".repeat(20),
    )
    .unwrap();
    let _running = Server::start(folder.path(), &["--residents", "0"]);

    for (arguments, expected) in [
        (
            vec!["--listen", &occupied, "--visitor-listen", "127.0.0.1:0"],
            "the port is already in use",
        ),
        ([&ANY_PORTS[..], &["--data", "a-file/realm"]].concat(), "Cannot write to"),
        ([&ANY_PORTS[..], &["--data", "junk"]].concat(), "not a database"),
        (ANY_PORTS.to_vec(), "Another Emberwake server is already running this realm"),
    ] {
        let finished = finish(emberwake(folder.path(), &["serve"]).args(arguments), "");
        assert_eq!(
            (finished.code, finished.stdout.as_str(), finished.stderr.lines().count()),
            (1, "", 1),
            "{}",
            finished.stderr
        );
        assert!(finished.stderr.contains(expected), "{}", finished.stderr);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_database_password_is_never_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let missing = testbed::Database::postgres().await.url.replace('@', ":hunter2@") + "_missing";

    for (url, code) in [(missing.as_str(), 1), ("mysql://me:hunter2@localhost/realm", 2)] {
        let finished = finish(
            &mut emberwake(folder.path(), &["token", "create", "Owner", "--database-url", url]),
            "",
        );
        assert_eq!(finished.code, code);
        assert!(!finished.stderr.contains("hunter2"), "{}", finished.stderr);
    }
    fs::write(folder.path().join("emberwake.toml"), format!("database_url = \"{missing}\""))
        .unwrap();
    let help = finish(
        emberwake(folder.path(), &["serve", "--help"]).env("EMBERWAKE_DATABASE_URL", &missing),
        "",
    )
    .stdout;
    assert!(help.contains("EMBERWAKE_DATABASE_URL") && !help.contains("hunter2"));
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = tempfile::tempdir().unwrap();

    for arguments in [
        &["dance"][..],
        &["serve", "--speed", "-1"],
        &["serve", "--speed", "NaN"],
        &["simulate", "--residents", "50001"],
        &["account", "add", "Owner", "--role", "king", "--password-stdin"],
        &["account", "add", "Owner", "--role", "admin"],
    ] {
        assert_eq!(finish(&mut emberwake(folder.path(), arguments), "").code, 2, "{arguments:?}");
        let for_a_script = finish(emberwake(folder.path(), arguments).arg("--json"), "");
        assert_eq!(
            (for_a_script.code, &for_a_script.json()["error"]["code"]),
            (2, &json!("usage"))
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn simulate_gives_the_same_realm_for_the_same_seed() {
    let folder = tempfile::tempdir().unwrap();
    let simulate = |seed| {
        finish(
            &mut emberwake(
                folder.path(),
                &["simulate", "--residents", "50", "--hours", "12", "--json", "--seed", seed],
            ),
            "",
        )
        .json()
    };

    let first = simulate("1");

    assert_eq!(simulate("1"), first);
    assert_ne!(simulate("2")["digest"], first["digest"]);
    for key in [
        "parties_formed",
        "invitations_declined",
        "guild_recruits",
        "conversations",
        "quests_completed",
    ] {
        assert!(first[key].as_u64().unwrap() > 0, "{key}");
    }
}

#[test]
fn a_flag_beats_a_variable_which_beats_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let simulate =
        |arguments: &[&str]| emberwake(folder.path(), &[&["simulate"], arguments].concat());
    let plain = ["1", "2", "3"].map(|seed| {
        finish(&mut simulate(&["--residents", "4", "--hours", "1", "--json", "--seed", seed]), "")
            .json()
    });
    let as_windows_saves_it = "\u{feff}Residents = 4\r\nhours = 1\r\njson = true\r\nseed = 3\r\nvisitor-listen = \"127.0.0.1:0\"\r\n";
    fs::write(folder.path().join("emberwake.toml"), as_windows_saves_it).unwrap();

    assert_eq!(finish(&mut simulate(&[]), "").json(), plain[2]);
    assert_eq!(finish(simulate(&[]).env("EMBERWAKE_SEED", "2"), "").json(), plain[1]);
    assert_eq!(finish(simulate(&["--seed", "1"]).env("EMBERWAKE_SEED", "2"), "").json(), plain[0]);
}

#[test]
fn a_faulty_settings_file_is_named_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = "\u{feff}seed = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();

    for (bytes, cause) in [
        (&b"residnets = 4"[..], "`residnets` is not a setting"),
        (b"seed = 1\nspeed = fast", "line 2"),
        (b"speed = \"fast\"", "invalid value 'fast'"),
        ("speed\u{a0}= 2".as_bytes(), "no-break space"),
        (b"[serve]\nspeed = 2", "no sections"),
        (b"seed = [1, 2]", "one value"),
        (&utf16, "save it as UTF-8"),
    ] {
        fs::write(folder.path().join("mine.toml"), bytes).unwrap();
        let finished =
            finish(&mut emberwake(folder.path(), &["simulate", "--config", "mine.toml"]), "");
        assert_eq!(finished.code, 2);
        assert!(
            finished.stderr.starts_with("error: mine.toml: ") && finished.stderr.contains(cause),
            "{}",
            finished.stderr
        );
    }
}
