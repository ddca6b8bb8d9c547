//! Level 2: from an observation to a proposal, a command, a receipt, trust and the feed.

use api::views::{OrderState, Presence};
use serde_json::json;
use terms::{EventKind, ProposalState, Verb};
use testbed::Database;

use crate::scene::{Scene, export, game_with, options};

async fn a_party_forms(build: (&str, &str), detection: &str, database: Database) {
    let game = game_with(&export(), build, &["Ila", "Bren"]);
    let options = options(&game.url());
    let scene = Scene::with(game, options, database).await.sociable().await;
    assert_eq!(scene.game_page().await.script.unwrap().detection, detection);
    scene.allow(&["party"]).await;

    scene
        .until("a command", async || (scene.game.count("emberwake_commands") == 1).then_some(()))
        .await;
    assert_eq!(scene.community().await.1.proposals[0].state, ProposalState::Pending);
    assert_eq!((scene.parties().await.len(), scene.trust("Ila", "Bren").await), (0, 0));

    let story = scene.until_told(EventKind::Party).await;
    assert_eq!(story.trust.len(), 2);
    assert_eq!(scene.community().await.1.proposals[0].state, ProposalState::Confirmed);
    assert_eq!((scene.trust("Ila", "Bren").await, scene.trust("Bren", "Ila").await), (1, 1));
    assert_eq!(scene.state_of("Ila")["group"].as_array().unwrap().len(), 2);

    scene.act("game.slay('Ila', {entry=448, name='Hogger'})").await;
    scene.act("game.quest('Ila', 176, 'Wanted'); game.quest('Bren', 176, 'Wanted')").await;
    let scene = scene.restart().await;
    assert_eq!((scene.trust("Bren", "Ila").await, scene.parties().await.len()), (5, 1));
    let note = scene.as_visitor("Bren").await.relationships.unwrap().remove(0).note.unwrap();
    assert_eq!(note.to_string(), "Finished Wanted together");
    assert!(scene.stories().await.iter().any(|it| it.contains("Hogger")));
    assert_eq!(
        scene
            .game
            .count("emberwake_receipts WHERE outcome = 'done' AND acknowledged_at IS NOT NULL"),
        1
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_party_forms_where_the_build_has_is_random_bot() {
    a_party_forms(("lua5.2", "random"), "IsRandomBot", Database::postgres().await).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_party_forms_where_the_build_has_is_playerbot() {
    a_party_forms(("luajit", "playerbot"), "IsPlayerbot", Database::sqlite()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_party_forms_where_the_build_has_is_bot() {
    a_party_forms(("lua5.2", "isbot"), "IsBot", Database::sqlite()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_party_forms_where_the_build_has_no_test_for_bots() {
    a_party_forms(("luajit", "none"), "accounts", Database::sqlite()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_party_grows_its_members_follow_and_one_who_strays_leaves() {
    let scene = Scene::steering(&["Ila", "Bren", "Cael"]).await;
    scene.act("game.group('Ila', 'Bren')").await;
    scene.allow(&["party", "leave", "activity"]).await;

    let follows = async || (scene.state_of("Cael")["master"] == "Ila").then_some(());
    scene
        .until("three", async || (scene.parties().await == [["Ila", "Bren", "Cael"]]).then_some(()))
        .await;
    scene.until("following", follows).await;

    scene.must(json!({"type": "set_game_controls", "forbid": ["party", "activity"]})).await;
    scene.act("game.move('Bren', {map=1, zone=148, x=6400, y=470})").await;
    scene
        .until("a leaver", async || (scene.parties().await == [["Ila", "Cael"]]).then_some(()))
        .await;
    assert_eq!(scene.state_of("Ila")["group"], json!(["Ila", "Cael"]));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_guilds_leader_recruits_a_bot_that_it_trusts() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.act("game.guild('Dawn Road', 'Ila')").await;
    let [ila, bren] = ["Ila", "Bren"].map(|name| scene.resident(name).id);
    for (resident, other) in [(ila, bren), (bren, ila)] {
        scene.must(json!({"type": "adjust_relationship", "resident": resident, "other": other, "trust": 10})).await;
    }
    scene.allow(&["recruit"]).await;

    scene.until("a recruit", async || scene.resident("Bren").guild).await;
    scene.steps(3).await;
    assert_eq!(scene.state_of("Bren")["guild"], "Dawn Road");
    let feed = scene.public_feed().await;
    let casts = feed.iter().filter(|it| it.kind == EventKind::Guild).map(|it| it.cast.len());
    assert_eq!(Vec::from_iter(casts), [2, 1], "one recruitment, after the founding");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_owner_logs_a_bot_out_and_in_and_it_shows_only_once_confirmed() {
    let scene = Scene::steering(&["Ila"]).await;
    scene.allow(&["login", "logout"]).await;
    let is = async |presence| (scene.resident("Ila").presence == presence).then_some(());

    for (command, before, after) in [
        ("despawn_resident", Presence::Awake, Presence::Away),
        ("spawn_resident", Presence::Away, Presence::Awake),
        ("retire_resident", Presence::Awake, Presence::Retired),
    ] {
        scene.must(json!({"type": command, "resident": 1})).await;
        scene.served.advance(2).await.unwrap();
        assert_eq!(is(before).await, Some(()));
        scene.until(command, async || is(after).await).await;
        scene.steps(2).await;
        assert_eq!(
            (is(after).await, &scene.state_of("Ila")["online"]),
            (Some(()), &json!(after == Presence::Awake))
        );
    }
    assert_eq!(scene.game.count("emberwake_retired"), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_script_checks_again_and_its_objection_is_shown() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.allow(&["party"]).await;
    scene
        .until("a command", async || (scene.game.count("emberwake_commands") == 1).then_some(()))
        .await;
    scene.game.lua("game.move('Bren', {x=-9400})");

    let failed = async || {
        scene.game_page().await.orders.into_iter().find(|it| it.state == OrderState::Failed)
    };
    assert_eq!(scene.until("a failure", failed).await.reason.unwrap(), "They were too far apart.");
    assert!(scene.parties().await.is_empty());
    assert_eq!(
        scene.community().await.1.obstacles.unwrap().invitations[0].what,
        "They were too far apart."
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn five_hundred_scattered_bots_form_parties_and_community_says_why_others_did_not() {
    let game = game_with(&export(), ("luajit", "random"), &[]);
    game.lua("game.crowd(500, 3); game.run(20)");
    let scene = Scene::on(game).await;
    scene.allow(&["party"]).await;
    scene.steps(48).await;

    let (page, staff) = scene.community().await;
    assert!(page.summary.party_count >= 10, "{}", page.summary.party_count);
    assert!(scene.game.count("`groups`") >= page.summary.party_count.into());
    let why = staff.obstacles.unwrap();
    assert!(why.bots.iter().any(|it| it.what == "Nobody is within 35 yards"), "{why:?}");
    assert!(why.bots.len() >= 3 && why.invitations.len() >= 2, "{why:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_build_without_the_playerbots_bindings_says_what_it_cannot_do() {
    let scene = Scene::on(game_with(&export(), ("lua5.2", "isbot"), &["Ila"])).await;
    scene.allow(&["activity"]).await;

    assert!(!scene.game_page().await.script.unwrap().verbs.contains(&Verb::Activity));
    let refusal = scene.give(json!({"type": "decide_now", "resident": 1})).await.unwrap_err();
    assert_eq!(refusal.message, "This game server's script cannot do that.");
}
