//! A bot's death in the game, for good.

use std::time::Duration;

use api::{
    Topic,
    views::{Page, Presence, Restricted},
};
use serde_json::json;

use crate::scene::Scene;

fn killing(name: &str) -> String {
    format!("game.kill_bot('{name}', {{entry=448, name='Hogger'}}); game.run(2)")
}

async fn turn_on(scene: &Scene) {
    scene.must(json!({"type": "set_hardcore", "permanent_death": true})).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn it_is_off_at_first_and_previews_whom_it_would_affect() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.must(json!({"type": "set_ward", "resident": 2, "ward": "protected"})).await;
    scene.act(&format!("{}; {}", killing("Ila"), killing("Bren"))).await;

    let Ok(Restricted::Hardcore(rules)) = scene.restricted(Topic::Memorials { page: 1 }).await
    else {
        panic!()
    };
    let preview = rules.game.unwrap();
    let falls = preview
        .falls
        .iter()
        .map(|it| (it.resident.name.as_str(), it.note.split('.').next().unwrap()));
    assert_eq!(
        Vec::from_iter(falls),
        [("Bren", "Warded, and so spared"), ("Ila", "Would have died for good")]
    );
    assert_eq!((preview.mortal, scene.resident("Ila").presence), (1, Presence::Awake));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_dead_are_audited_mourned_and_kept_logged_out_and_the_protected_are_not() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.must(json!({"type": "set_ward", "resident": 2, "ward": "protected"})).await;
    turn_on(&scene).await;
    scene.act(&format!("{}; {}", killing("Ila"), killing("Bren"))).await;
    let scene = scene.restart().await;
    let online = || ["Ila", "Bren"].map(|name| scene.state_of(name)["online"] == true);

    assert_eq!(scene.audit().await[0], "Ila died for good. The guid, name and account agreed.");
    let page = scene.served.public_reader().page(&Topic::Memorials { page: 1 }).await.unwrap().page;
    let Page::Memorials(page) = page else { panic!() };
    assert_eq!(
        (page.total, page.memorials[0].cause.as_str(), scene.residents().len()),
        (1, "Slain by Hogger", 2)
    );
    scene.steps(3).await;
    assert_eq!(online(), [false, true]);
    scene.act("game.login('Ila'); game.revive('Ila')").await;
    scene.steps(3).await;
    assert_eq!((online(), scene.resident("Ila").presence), ([false, true], Presence::Dead));

    scene.must(json!({"type": "set_game_controls", "stopped": true})).await;
    scene.steps(4).await;
    scene.act("game.login('Ila')").await;
    scene.steps(3).await;
    assert_eq!((online(), scene.resident("Ila").presence), ([true, true], Presence::Dead));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_death_counts_only_if_the_name_and_the_account_agree() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    turn_on(&scene).await;
    scene.game.lua(&format!("{}; {}", killing("Ila"), killing("Bren")));
    scene.game.sql(r#"UPDATE emberwake_events SET body = REPLACE(body, '"account":', '"account":9') WHERE body LIKE '%Bren%'"#);
    scene.game.sql("UPDATE emberwake_events SET body = REPLACE(body, 'Ila', 'Ola')");
    scene.poll().await;

    assert!(scene.residents().iter().all(|it| it.presence == Presence::Awake));
    assert_eq!(
        scene.audit().await.iter().filter(|it| it.starts_with("A death did not count")).count(),
        2
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_days_backlog_kills_revives_nobody_and_grants_no_stale_trust() {
    let scene = Scene::steering(&["Ila", "Bren", "Cael", "Dara"]).await;
    scene.act("game.group('Bren', 'Cael'); game.human{name='Maren'}").await;
    scene.allow(&["whisper"]).await;
    turn_on(&scene).await;

    scene.game.lua(&killing("Dara"));
    scene.game.sql("UPDATE emberwake_events SET at = at - 3600 WHERE kind = 'death'");
    scene.game.lua(&killing("Ila"));
    scene.game.lua(
        "game.revive('Ila'); game.logout('Ila'); game.login('Ila'); game.whisper('Maren', 'Bren', 'Are you there?');
         game.slay('Bren', {entry=448, name='Hogger'}); game.quest('Bren', 176, 'Wanted'); game.quest('Cael', 176, 'Wanted');
         game.run(2)",
    );
    assert_eq!(scene.game.count("emberwake_events WHERE kind IN ('kill', 'quest', 'whisper')"), 4);
    scene.game.sql("UPDATE emberwake_events SET at = at - 86400 WHERE acknowledged_at IS NULL AND slot IS NULL");
    scene.clock.skip(Duration::from_secs(86_400));
    let scene = scene.restart().await;
    scene.steps(2).await;

    assert_eq!(scene.resident("Ila").presence, Presence::Dead);
    assert_eq!(scene.resident("Dara").presence, Presence::Awake, "that death was before hardcore");
    assert_eq!((scene.trust("Bren", "Cael").await, scene.game.count("emberwake_commands")), (1, 0));
}
