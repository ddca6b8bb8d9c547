//! The game master's console.

use std::time::Duration;

use api::{Code, Refusal};
use emberwake_azerothcore::Options;
use serde_json::json;
use testbed::{Database, Game, Receiver, SoapConsole};

use crate::scene::{Scene, account, options};

async fn at(url: &str) -> Scene {
    let game = Game::plain();
    let options = Options { console: Some(url.parse().unwrap()), ..options(&game.url()) };
    Scene::with(game, options, Database::sqlite()).await
}

async fn live(scene: &Scene, command: &str) -> Result<String, Refusal> {
    let dry = scene.give(json!({"type": "run_game_command", "command": command})).await?;
    let run =
        scene.give(json!({"type": "run_game_command", "command": command, "confirmation": dry.id}));
    Ok(run.await?.text.unwrap())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_command_is_a_dry_run_until_its_author_confirms_it_once() {
    let console = SoapConsole::start();
    let scene = at(&console.url_as(SoapConsole::ADMINISTRATOR)).await;
    let (text, other) = (r#"<b> & "]]>" \ 龙"#, account(&scene.served, "Other", "admin").await);
    let command = format!("announce {text}");
    let confirming = |command: &str, id| json!({"type": "run_game_command", "command": command, "confirmation": id});

    let dry =
        scene.must(json!({"type": "run_game_command", "command": format!(" .{command}")})).await;
    assert_eq!(dry.text.as_ref(), Some(&command));
    assert_eq!(
        scene.give(confirming("server shutdown 1", dry.id)).await.unwrap_err().code,
        Code::WrongState
    );
    let by_another = confirming(&command, dry.id).to_string();
    assert!(scene.served.backend().execute(&other, by_another.as_bytes()).await.is_err());
    assert_eq!(console.commands(), ["server info"], "only the test at founding");

    assert_eq!(scene.must(confirming(&command, dry.id)).await.text.unwrap(), text);
    assert!(scene.give(confirming(&command, dry.id)).await.is_err());
    let late = scene.must(json!({"type": "run_game_command", "command": command})).await;
    scene.clock.skip(Duration::from_secs(301));
    assert!(scene.give(confirming(&command, late.id)).await.is_err());
    assert_eq!(console.commands()[1..], [command.as_str()]);
    let audited = scene.audit().await.into_iter().filter(|it| it.contains(&command));
    let openings = audited.map(|it| it.split(" “").next().unwrap().to_owned());
    assert_eq!(
        Vec::from_iter(openings),
        ["Made a dry run of", "The game ran", "Confirmed", "Made a dry run of"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_fault_is_shown_and_audited_without_its_password() {
    let scene = at(&SoapConsole::start().url_as(SoapConsole::ADMINISTRATOR)).await;

    let refusal = live(&scene, "account create bob SECRET").await.unwrap_err();
    assert_eq!(refusal.message, "The game refused it: There is no such command.");
    assert_eq!(scene.audit().await[1], "Confirmed “account create bob …” for the game.");
    assert!(!format!("{:?}", scene.database.dump(|_| true).await).contains("SECRET"));
    assert_eq!(
        live(&scene, "server info").await.unwrap(),
        "Stand-in rev. 1\nConnected players: 0."
    );
    assert_eq!(live(&scene, " . ").await.unwrap_err().code, Code::InvalidField);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_wrong_password_a_low_rank_and_another_server_are_told_apart() {
    let console = SoapConsole::start();
    for (url, words) in [
        (console.url_as("gm:SECRET"), "does not know that account and password"),
        (console.url_as(SoapConsole::PLAYER), "needs an account of GM level 3"),
        (Receiver::start().url.replace("//", "//gm:SECRET@"), "is not an AzerothCore console"),
    ] {
        let scene = at(&url).await;
        let refusal = live(&scene, "server info").await.unwrap_err();
        assert!(refusal.code == Code::Undelivered && refusal.message.contains(words), "{refusal}");
        assert!(scene.game_page().await.connection.checks.last().unwrap().detail.contains(words));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn testing_the_connection_is_audited_and_gives_the_cause_of_a_failure() {
    let scene = Scene::on(Game::plain()).await;
    scene.must(json!({"type": "test_game_connection"})).await;
    assert_eq!(scene.audit().await[0], "Tested the game connection.");

    scene.game.sql("DROP TABLE guild_member");
    let refusal = scene.give(json!({"type": "test_game_connection"})).await.unwrap_err();
    assert!(
        refusal.code == Code::Undelivered && refusal.message.ends_with(".guild_member."),
        "{refusal}"
    );
}
