//! `emberwake loadtest` against a real server.

use serde_json::Value;

use crate::program::{Server, emberwake, finish};

#[tokio::test]
async fn a_load_test_fights_and_measures_or_says_why_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--residents", "10"]);
    let admin = server.first_admin().await;
    let run = |url: &str, token: &str| {
        let mut command = emberwake(folder.path(), &["loadtest", "--json", "--warm-up", "0"]);
        finish(command.args(["--rooms", "2", "--seconds", "2", "--url", url, "--token", token]), "")
    };

    let report = run(&admin.url, &admin.token).json();
    let number = |key: &str| report[key].as_f64().unwrap_or_else(|| panic!("{report}"));
    assert_eq!((number("rooms"), number("clients"), number("in_combat_share")), (2.0, 10.0, 1.0));
    assert!(number("bytes_per_client_second") > 0.0 && number("input_ack_p99_ms") > 0.0);
    for run in [1, 2] {
        let again = admin.give(serde_json::json!({ "type": "end_run", "run": run })).await;
        assert_eq!(again["error"]["code"], "wrong_state", "it was left open");
    }

    let visitors = server.printed["visitor"].as_str().unwrap();
    for (url, token, exit, advice) in [
        (admin.url.as_str(), "wrong", 1, "token create"),
        (visitors, &admin.token, 1, "dashboard"),
        (&admin.url.replace("http:", "https:"), &admin.token, 2, "https"),
    ] {
        let finished = run(url, token);
        assert_eq!(finished.code, exit, "{}", finished.stderr);
        assert!(finished.stderr.contains(advice) && finished.json()["error"] != Value::Null);
    }
}
