//! The connection's test says exactly what is missing.

use emberwake_azerothcore::AzerothCore;
use linked::Connector;
use realm::Clock;
use terms::Soundness::{self, Failed, Warning};
use testbed::{Database, Game, mariadb_port};

use crate::scene::{Scene, export, game_with, options, serve};

const MANUAL: &str = include_str!("../../../../docs/azerothcore.md");

async fn assert_says(url: &str, name: &str, status: Soundness, words: &str) {
    let all = AzerothCore::new(options(url)).diagnose().await;
    let found = all.iter().find(|it| it.name == name).unwrap();
    assert!(found.status == status && found.detail.contains(words), "{all:#?}");
    assert!(!format!("{all:?}").contains("SECRET"));
}

/// With the rights that the manual gives, in its lines that `wanted` accepts.
fn user(game: &Game, name: &str, wanted: impl Fn(&str) -> bool) -> String {
    let name = format!("{}_{name}", game.prefix);
    game.sql(&format!("CREATE USER {name}@'127.0.0.1' IDENTIFIED BY 'SECRET'"));
    for grant in MANUAL.lines().filter(|line| line.starts_with("GRANT") && wanted(line)) {
        game.sql(
            &grant
                .replace("acore_", "{prefix}_")
                .replace("emberwake@'127.0.0.1';", &format!("{name}@'127.0.0.1'")),
        );
    }
    game.url_as(&format!("{name}:SECRET"), mariadb_port())
}

#[tokio::test(flavor = "multi_thread")]
async fn each_way_of_not_getting_in_is_told_apart() {
    let game = Game::plain();
    let url = user(&game, "reader", |line| !line.contains("emberwake_"));
    let deaf = tokio::net::TcpSocket::new_v4().unwrap();
    deaf.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let says = async |url: &str, words| assert_says(url, "game database", Failed, words).await;

    says(
        &game.url_as("a:SECRET", deaf.local_addr().unwrap().port()),
        "Nothing is listening at 127.0.0.1:",
    )
    .await;
    says(&url.replace("SECRET", "SECRETS"), "Check the password").await;
    says(&game.url().replace("_characters", "_chars"), "There is no database").await;
    says(&game.url().replace("_characters", "_auth"), "_auth the characters database?").await;
    game.sql("ALTER TABLE guild DROP COLUMN leaderguid");
    says(&game.url(), "_characters.guild has no column leaderguid.").await;

    let refused =
        serve(&Database::sqlite(), &Clock::default(), options(&game.url())).await.err().unwrap();
    assert!(refused.to_string().starts_with("No realm was founded. The table"), "{refused}");
}

#[tokio::test(flavor = "multi_thread")]
async fn each_missing_right_is_named() {
    let game = game_with(&export(), ("lua5.2", "isbot"), &["Ila"]);
    let without = |name, table: &'static str| user(&game, name, move |line| !line.contains(table));

    assert_says(&without("a", "group_member"), "game database", Failed, "_a needs SELECT on").await;
    assert_says(&without("b", "account"), "game database", Failed, "_characters.characters").await;
    let blind = user(&game, "c", |line| line.contains("acore_characters"));
    assert_says(&blind, "game bots", Failed, "Bots cannot be told from humans").await;
    assert_says(&without("d", "acore_auth"), "game bots", Soundness::Ok, "Bots: 1, with 1 online")
        .await;
    assert_says(&without("e", "emberwake_"), "game script", Soundness::Ok, "Watching only").await;
    let url = without("f", "emberwake_commands");
    game.sql("GRANT SELECT, UPDATE, DELETE ON emberwake_commands TO {prefix}_f@'127.0.0.1'");
    assert_says(&url, "game script", Warning, "_f needs INSERT on").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_script_that_is_old_silent_or_missing_is_told_apart() {
    let game = game_with(&export(), ("lua5.2", "isbot"), &[]);
    let says = async |status, words| assert_says(&game.url(), "game script", status, words).await;

    assert_says(&game.url(), "game bots", Warning, "correct --azerothcore-bot-prefix").await;
    says(Soundness::Ok, "tells bots by IsBot. This server cannot carry out: activity").await;
    game.sql("UPDATE emberwake_events SET at = at - 600");
    says(Warning, "last heard 10 min ago").await;
    game.sql(r#"UPDATE emberwake_events SET body = '{"protocol":9}'"#);
    says(Warning, "It speaks protocol 9").await;
    game.sql("DELETE FROM emberwake_events");
    says(Warning, "it has never run").await;
    game.sql("DROP TABLE emberwake_retired");
    says(Warning, "_characters.emberwake_retired.").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_manuals_rights_are_enough_to_steer() {
    let game = game_with(&export(), ("lua5.2", "random"), &["Ila", "Bren"]);
    let options = options(&user(&game, "least", |_| true));
    let scene = Scene::with(game, options, Database::sqlite()).await.sociable().await;
    scene.allow(&["party", "logout"]).await;
    scene.until_told(terms::EventKind::Party).await;
    scene.must(serde_json::json!({"type": "retire_resident", "resident": 1})).await;
    scene.steps(4).await;

    assert_eq!(
        (scene.game.count("emberwake_retired"), scene.game_page().await.connection.outage),
        (1, None)
    );
}
