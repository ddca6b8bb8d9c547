//! The command line of a realm on a game server.

use std::{fs, path::Path};

use serde_json::Value;
use testbed::{Game, eventually};

use crate::program::{ANY_PORTS, Finished, Server, emberwake, finish};

fn run(folder: &Path, arguments: &[&str]) -> Finished {
    finish(&mut emberwake(folder, arguments), "")
}

/// It runs the very files that the binary exports.
pub fn with_script() -> Game {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), &["bridge", "export", "new/bridge"]).code, 0);
    Game::with_script(&folder.path().join("new/bridge"), "lua5.2", "random")
}

fn check<'a>(report: &'a Value, name: &str) -> (&'a str, &'a str) {
    let check = report["checks"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    (check["status"].as_str().unwrap(), check["detail"].as_str().unwrap())
}

#[test]
fn exporting_again_keeps_a_script_that_its_owner_changed() {
    let folder = tempfile::tempdir().unwrap();
    let export = || run(folder.path(), &["--json", "bridge", "export", "."]).json();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();

    assert_eq!([&export()["kept"], &export()["kept"]], [&Value::Null; 2]);
    fs::write(folder.path().join("emberwake.lua"), "-- mine").unwrap();
    assert_eq!(export()["kept"], "./emberwake.lua.old");
    assert_eq!(
        [read("emberwake.lua.old"), read("emberwake.lua")],
        ["-- mine", azerothcore::SCRIPT]
    );

    let refused = run(folder.path(), &["bridge", "export", "emberwake.sql"]);
    assert!(
        refused.code == 1 && refused.stderr.contains("Cannot write in emberwake.sql"),
        "{}",
        refused.stderr
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_served_realm_has_only_the_games_bots_and_follows_them_by_itself() {
    let (folder, game) = (tempfile::tempdir().unwrap(), with_script());
    game.lua("game.bot{name='Ila', level=10}; game.human{name='Maren'}; game.run(6)");
    let server = Server::start(folder.path(), &["--azerothcore-url", &game.url()]);
    let admin = server.first_admin().await;
    let listed = async || admin.json("/api/v1/residents").await["items"].take();

    let first = listed().await;
    assert_eq!((first.as_array().unwrap().len(), &first[0]["name"]), (1, &"Ila".into()));
    game.lua("game.level('Ila', 11); game.run(2)");
    eventually("the level", async || (listed().await[0]["level"] == 11).then_some(())).await;
    assert_eq!(server.terminate(), Some(0));
}

#[test]
fn a_realm_stays_in_the_world_where_it_was_founded() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::plain());
    let url = game.url();
    let (linked, built_in) = (["--azerothcore-url", url.as_str()], ["--log", "warn"]);

    for (data, founded, served, words) in [
        ("linked", &linked[..], built_in, "Give its database with --azerothcore-url"),
        ("built-in", &["--residents", "2"], linked, "founded in the built-in world"),
    ] {
        Server::start(folder.path(), &[&["--data", data], founded].concat()).terminate();
        let flags = [&["--data", data][..], &served, &ANY_PORTS].concat();
        let refused = run(folder.path(), &[&["serve"], &flags[..]].concat());
        assert!(refused.code == 1 && refused.stderr.contains(words), "{}", refused.stderr);
        let report = run(folder.path(), &[&["--json", "doctor"], &flags[..]].concat()).json();
        assert!(
            matches!(check(&report, "connector"), ("failed", detail) if detail.contains(words)),
            "{report}"
        );
    }
}

#[test]
fn the_doctor_names_what_the_game_lacks_and_no_message_has_the_password() {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::plain());
    game.lua("game.bot{name='Ila'}; game.run(2)");
    let doctor = |url: &str| {
        let arguments = [&["--json", "doctor", "--azerothcore-url", url][..], &ANY_PORTS].concat();
        let finished = run(folder.path(), &arguments);
        assert!(!format!("{}{}", finished.stdout, finished.stderr).contains("SECRET"));
        (finished.code, finished.json())
    };

    let (_, report) = doctor(&game.url());
    assert!(
        matches!(check(&report, "game bots"), ("ok", detail) if detail.starts_with("Bots: 1,")),
        "{report}"
    );
    let (code, report) = doctor(&game.url().replace("root@", "root:SECRET@"));
    assert!(
        code == 1 && check(&report, "game database").1.contains("Check the password"),
        "{report}"
    );
    let (code, report) = doctor("postgres://ember:SECRET@127.0.0.1/acore_characters");
    assert!(
        code == 2 && report["error"]["message"].as_str().unwrap().contains("Write it as mysql://"),
        "{report}"
    );
}
