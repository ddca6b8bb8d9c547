//! Publishing the Storm's configuration, and testing a boss.

use api::{
    CheckKind, Code, Health, RunState, Topic,
    storm::{MovedSpawn, StormConfig},
    views::{HubPage, Restricted, Verdict},
};
use futures_util::future::join_all;
use serde_json::json;
use terms::RunId;
use testbed::{Database, on_both_databases};

use crate::scene::{Scene, code};

on_both_databases!(
    of_twenty_publishes_from_one_revision_exactly_one_wins,
    history_says_who_changed_what_and_leads_back,
    when_the_latest_revision_is_damaged_the_last_sound_one_serves_and_health_says_so,
    a_test_in_person_plays_the_draft_and_gives_nothing,
);

impl Scene {
    pub async fn publish(&self, change: impl FnOnce(&mut StormConfig)) {
        let mut published = self.backend.storm(&self.admin).await.unwrap();
        change(&mut published.config);
        let command = json!({"type": "publish_storm", "expected_revision": published.revision, "config": published.config});
        self.give(command).await.unwrap();
    }

    async fn hub(&self) -> HubPage {
        let Some(Restricted::Hub(page)) =
            self.backend.page(&self.admin, &Topic::Hub).await.unwrap().restricted
        else {
            panic!()
        };
        *page
    }
}

async fn of_twenty_publishes_from_one_revision_exactly_one_wins(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let publish = |level| {
        let boss = json!({"id": "sexton-marl", "status": "ready", "first_level": level});
        scene.give(
            json!({"type": "publish_storm", "expected_revision": 0, "config": {"bosses": [boss]}}),
        )
    };
    let answers = join_all((1..=20).map(publish)).await;

    let winners = Vec::from_iter(
        (1..).zip(&answers).filter(|(_, answer)| answer.is_ok()).map(|(level, _)| level),
    );
    let published = scene.backend.storm(&scene.admin).await.unwrap();
    assert_eq!((published.revision, winners), (1, vec![published.config.bosses[0].first_level]));
    assert_eq!(
        answers.into_iter().filter_map(code).filter(|&code| code == Code::Conflict).count(),
        19
    );
}

async fn history_says_who_changed_what_and_leads_back(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (gm, [ada]) = (scene.account("Gale", "gm").await, scene.players(["Ada"]).await);
    let publish = json!({"type": "publish_storm", "expected_revision": 0, "config": {"switches": {"affixes": false}}});
    assert_eq!(code(scene.give_as(&ada, publish.clone()).await), Some(Code::Forbidden));
    let denial = scene.audit().await.remove(0);
    assert_eq!(
        (denial.verdict, denial.command.unwrap()),
        (Verdict::Denied, "publish_storm".to_owned())
    );
    let misspelt = json!({"type": "publish_storm", "expected_revision": 0, "config": {"bosses": [{"id": "a", "status": "fine"}]}});
    assert_eq!(scene.give(misspelt).await.unwrap_err().field.unwrap(), "config.bosses[0].status");

    scene.must(&gm, publish).await;
    scene
        .publish(|config| {
            config.spawns.push(MovedSpawn { id: "drowned-bell/entrance".into(), at: [5, 9] })
        })
        .await;
    let socket = scene.enter(&ada, scene.launch(&ada).await).await.unwrap();
    socket.until("a picture", |it| it.picture.is_some()).await;
    assert_eq!(
        socket.read(|it| it.picture.as_ref().unwrap().view.progress.checkpoint),
        [500, 900].into()
    );
    let restore = |expected, revision| json!({"type": "restore_storm", "expected_revision": expected, "revision": revision});
    assert_eq!(
        [code(scene.give(restore(1, 1)).await), code(scene.give(restore(2, 7)).await)],
        [Some(Code::Conflict), Some(Code::NotFound)]
    );
    scene.must(&gm, restore(2, 1)).await;

    let history = scene.restart(database).await.hub().await.history;
    assert_eq!(
        Vec::from_iter(history.iter().map(|it| format!(
            "{} {}: {}",
            it.id,
            it.author,
            it.changes.join("; ")
        ))),
        [
            "3 Gale: The Drowned Bell, entrance: [5, 9] → its own place",
            "2 Owner: The Drowned Bell, entrance: its own place → [5, 9]",
            "1 Gale: Affixes: on → off",
        ]
    );
}

async fn when_the_latest_revision_is_damaged_the_last_sound_one_serves_and_health_says_so(
    database: &Database,
) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let health = async || {
        scene.served.watch().refresh().await.unwrap();
        scene.check(1).await;
        let checks = scene.operations().await.page.status.checks;
        checks.into_iter().find(|it| it.kind == CheckKind::Storm).unwrap().health
    };
    scene.publish(|config| config.switches.affixes = false).await;
    scene.publish(|config| config.switches.storm = false).await;
    scene.publish(|config| config.switches.links = false).await;
    assert_eq!(health().await, Health::Fine);
    database.execute("UPDATE storm_revisions SET data = 'garbage' WHERE revision = 3").await;
    database.execute("UPDATE storm_revisions SET checksum = 'other' WHERE revision = 2").await;

    let published = scene.hub().await.published;
    assert_eq!(
        (published.revision, published.serving, published.config.switches.affixes),
        (3, Some(1), false)
    );
    assert_eq!(health().await, Health::Degraded);
    assert!(scene.card(scene.climb_from(&ada, 1).await).await.storm.is_some());
    let restore = json!({"type": "restore_storm", "expected_revision": 3, "revision": 2});
    assert_eq!(code(scene.give(restore).await), Some(Code::WrongState));
    scene.publish(|_| {}).await;
    assert_eq!(health().await, Health::Fine);
}

async fn a_test_in_person_plays_the_draft_and_gives_nothing(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let owner = scene.embody(scene.admin.clone(), "Oz", "wayhunter").await;
    let with = json!({"level": 5, "stage": {"spawn": [50, 14], "portal": [50, 14]}});
    let test =
        json!({"type": "test_boss", "boss": "sexton-marl", "class": "wayhunter", "with": with});
    let open = async || RunId(scene.give(test.clone()).await.unwrap().id.unwrap() as u32);
    let (first, second) = (open().await, open().await);
    assert_eq!(
        (scene.card(first).await.state, scene.hub().await.test.unwrap().card.id),
        (RunState::Abandoned, second)
    );

    let socket = scene.win(&owner, second).await;
    scene.settle().await;
    assert_eq!(
        socket.read(|it| it.picture.as_ref().unwrap().view.progress.portal),
        Some([5_000, 1_400].into())
    );
    assert_eq!((scene.hub().await.test, scene.sheet(&owner).await.character.level), (None, 1));
    assert!(
        database
            .dump(|table| ["sheets", "storm_scores", "public_runs"].contains(&table))
            .await
            .is_empty()
    );
}
