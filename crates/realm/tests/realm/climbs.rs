//! Climbing the Storm, and its leaderboard.

use api::{
    Caller, Code, RunState, Topic,
    storm::{BossStatus, StormConfig, StormMode},
    views::{Page, Score, StormCard},
};
use serde_json::json;
use terms::RunId;
use testbed::{Database, eventually, on_both_databases};

use crate::{
    players::{CROWD, residents_in},
    progress::put_sheet,
    scene::{DAY, Scene, code},
};

on_both_databases!(
    a_party_passes_a_milestone_resumes_from_it_and_is_ranked_if_it_chooses,
    a_climb_keeps_its_configuration_and_the_next_omits_a_boss_that_is_not_ready,
    someone_who_was_removed_stays_out_at_the_next_level,
    a_player_is_told_what_shuts_the_storm,
    wipes_spend_the_resurrections_and_the_next_ends_the_climb,
    residents_climb_by_themselves_and_are_ranked,
);

/// Someone who never moves is then in the portal as it opens.
pub fn with_portals_at_the_spawns(config: &mut StormConfig) {
    config.bosses.iter_mut().for_each(|boss| boss.stage.portal = boss.stage.spawn);
}

impl Scene {
    pub async fn climb_from(&self, leader: &Caller, level: u32) -> RunId {
        self.plan(leader, json!({"storm": level, "policy": "beginner"})).await.unwrap();
        self.launch(leader).await
    }

    async fn level(&self, run: RunId) -> StormCard {
        *self.card(run).await.storm.unwrap()
    }

    /// Returns the next level's run.
    async fn clear(&self, player: &Caller, run: RunId) -> RunId {
        self.win(player, run).await;
        self.level(run).await.next.unwrap()
    }

    /// Without a caller, a visitor's.
    async fn scores(&self, caller: Option<&Caller>) -> Vec<Score> {
        let page = match caller {
            Some(caller) => self.backend.page(caller, &Topic::Storm).await.unwrap().page.unwrap(),
            None => self.public.page(&Topic::Storm).await.unwrap().page,
        };
        let Page::Storm(page) = page else { panic!() };
        page.scores
    }
}

async fn a_party_passes_a_milestone_resumes_from_it_and_is_ranked_if_it_chooses(
    database: &Database,
) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.publish(with_portals_at_the_spawns).await;
    scene.plan(&ada, json!({"storm": 6})).await.unwrap();
    assert!(
        scene
            .order(&ada, "launch_run")
            .await
            .unwrap_err()
            .message
            .contains("no checkpoint before level 6")
    );

    let mut run = scene.climb_from(&ada, 1).await;
    let companions = residents_in(&scene.card(run).await);
    for _ in 1..5 {
        run = scene.clear(&ada, run).await;
        scene.settle().await;
    }
    let (milestone, scene) = (run, scene.restart(database).await);
    assert!(scene.level(milestone).await.is_milestone);
    let sixth = scene.clear(&ada, milestone).await;
    assert_eq!(
        (scene.level(sixth).await.level, residents_in(&scene.card(sixth).await)),
        (6, companions)
    );
    let sheet = scene.sheet(&ada).await;
    assert_eq!(
        (sheet.rewards.len(), sheet.caches.len(), scene.viewer(&ada).await.run),
        (5, 1, Some(sixth))
    );
    let open =
        json!({"type": "open_cache", "character": ada.character, "cache": sheet.caches[0].id});
    let (first, second) =
        tokio::join!(scene.give_as(&ada, open.clone()), scene.give_as(&ada, open.clone()));
    assert_eq!((first.is_ok() != second.is_ok(), scene.sheet(&ada).await.bag.len()), (true, 6));

    scene.order(&ada, "reset_run").await.unwrap();
    assert_eq!(scene.lobby(&ada).await.storm.starts, [1, 6]);
    scene.plan(&ada, json!({"size": 4})).await.unwrap();
    assert_eq!(scene.lobby(&ada).await.storm.starts, [1], "a checkpoint is for one size of party");
    scene.plan(&ada, json!({"size": 5})).await.unwrap();
    assert_eq!(scene.level(scene.climb_from(&ada, 6).await).await.level, 6);

    let [own] = &scene.scores(Some(&ada)).await[..] else { panic!() };
    assert_eq!(
        (own.id, own.level, own.mode, own.is_public),
        (milestone, 5, StormMode::Levelling, false)
    );
    assert_eq!((scene.scores(None).await, scene.scores(Some(&bo)).await), (vec![], vec![]));
    let names = async || {
        Vec::from_iter(
            scene
                .scores(None)
                .await
                .into_iter()
                .flat_map(|it| it.party)
                .filter(|it| !it.is_ai)
                .map(|it| it.name),
        )
    };
    let rank =
        async |ranked| scene.must(&ada, json!({"type": "set_ranked", "ranked": ranked})).await;
    rank(true).await;
    scene.must(&scene.admin, json!({"type": "rename_character", "character": ada.character, "name": "Cy", "reason": "Rude"})).await;
    assert_eq!(names().await, ["Cy"]);
    scene.pass(90 * DAY).await;
    scene.served.realm().tidy().await.unwrap();
    assert_eq!(code(scene.run_page(&scene.admin, RunId(1)).await), Some(Code::NotFound));
    assert!(
        scene.public.replay(milestone, None).await.unwrap().len() > 10_000,
        "a ranked replay outlives the retention"
    );

    rank(false).await;
    assert_eq!(names().await, [""; 0]);
    rank(true).await;
    scene.set_watchable(&ada, false).await;
    assert_eq!((names().await.len(), scene.lobby(&ada).await.ranked), (0, false));
    rank(true).await;
    scene.must(&scene.admin, json!({"type": "delete_account", "account": ada.id})).await;
    assert_eq!(names().await, [""; 0]);
    assert!(database.dump(|table| table == "storm_scores").await.is_empty());
}

async fn someone_who_was_removed_stays_out_at_the_next_level(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.publish(with_portals_at_the_spawns).await;
    scene.plan(&ada, json!({"storm": 1, "policy": "open"})).await.unwrap();
    let first = scene.launch(&ada).await;
    scene.must(&bo, json!({"type": "join_run", "run": first})).await;
    scene.must(&ada, json!({"type": "remove_from_group", "player": bo.id})).await;
    let join = json!({"type": "join_run", "run": scene.clear(&ada, first).await});
    assert_eq!(code(scene.give_as(&bo, join).await), Some(Code::WrongState));
}

async fn a_climb_keeps_its_configuration_and_the_next_omits_a_boss_that_is_not_ready(
    database: &Database,
) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    put_sheet(database, ada.character, json!({"level": 29, "experience": 1_499})).await;
    let only = |index: usize| {
        move |config: &mut StormConfig| {
            with_portals_at_the_spawns(config);
            config.bosses.iter_mut().for_each(|boss| boss.status = BossStatus::NotReady);
            config.bosses[index].status = BossStatus::Ready;
        }
    };
    scene.publish(only(0)).await;
    let first = scene.climb_from(&ada, 1).await;
    scene.publish(only(1)).await;
    let second = scene.clear(&ada, first).await;

    let boss = async |run| scene.card(run).await.bosses[0].creature.clone();
    assert_eq!(
        [boss(second).await, boss(scene.climb_from(&bo, 1).await).await],
        ["core:sexton-marl", "core:precentor-ysolt"]
    );
    assert_eq!(
        [scene.level(first).await.mode, scene.level(second).await.mode],
        [StormMode::Levelling, StormMode::EndGame]
    );
}

async fn a_player_is_told_what_shuts_the_storm(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada] = scene.players(["Ada"]).await;
    put_sheet(database, ada.character, json!({"level": 29, "experience": 1_499})).await;
    scene.plan(&ada, json!({"storm": 1})).await.unwrap();
    assert_eq!(scene.plan(&ada, json!({"storm": 5})).await.unwrap_err().field.unwrap(), "storm");
    type Change = fn(&mut StormConfig);
    let shutters: [(Change, &str); 3] = [
        (
            |it| it.bosses.iter_mut().for_each(|boss| boss.first_level = 2),
            "No boss is ready for a party of 5 at level 1",
        ),
        (|it| it.switches.levelling = false, "levelling mode is switched off"),
        (|it| it.switches.storm = false, "The Storm is switched off"),
    ];
    for (change, words) in shutters {
        scene.publish(change).await;
        let refusal = scene.order(&ada, "launch_run").await.unwrap_err();
        assert!(refusal.code == Code::WrongState && refusal.message.contains(words), "{refusal}");
        assert_eq!(scene.lobby(&ada).await.storm.hindrance, Some(refusal.message));
    }

    scene
        .must(&scene.admin, json!({"type": "restore_storm", "expected_revision": 3, "revision": 0}))
        .await;
    scene
        .publish(|config| (with_portals_at_the_spawns(config), config.switches.end_game = false).0)
        .await;
    let run = scene.climb_from(&ada, 1).await;
    scene.win(&ada, run).await;
    assert!(scene.level(run).await.ending.unwrap().contains("end-game mode is switched off"));
    assert_eq!(scene.viewer(&ada).await.run, None);
}

async fn wipes_spend_the_resurrections_and_the_next_ends_the_climb(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada] = scene.players(["Ada"]).await;
    put_sheet(database, ada.character, json!({"level": 5, "checkpoints": [0, 0, 0, 0, 500]})).await;
    scene
        .publish(|config| {
            config.bosses.iter_mut().for_each(|boss| boss.stage.spawn = boss.stage.boss)
        })
        .await;
    let run = scene.climb_from(&ada, 501).await;
    scene.hurry();
    let socket = scene.enter(&ada, run).await.unwrap();
    socket.farewell().await;

    let card = scene.card(run).await;
    assert_eq!((card.state, card.storm.unwrap().resurrections), (RunState::Lost, 3));
    assert_eq!(socket.read(|it| it.picture.as_ref().unwrap().view.progress.wipes), 4);
    assert_eq!((scene.scores(Some(&ada)).await, scene.sheet(&ada).await.rewards), (vec![], vec![]));
}

async fn residents_climb_by_themselves_and_are_ranked(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    for _ in 0..2 {
        let run = scene.order(&scene.admin, "open_test_room").await.unwrap().id;
        scene.must(&scene.admin, json!({"type": "end_run", "run": run})).await;
    }
    scene.served.allow_resident_runs(1);
    scene.hurry();
    let ranked = eventually("residents on the board", async || {
        scene.served.advance(5).await.unwrap();
        scene.scores(None).await.pop().filter(|it| it.level > 1)
    });
    let score = ranked.await;
    assert!(
        score.party.iter().all(|it| it.is_ai) && score.party.iter().any(|it| it.resident.is_some())
    );
    assert_eq!(scene.scores(None).await.len(), 1, "only a party's best is kept");
}
