use api::Code;
use terms::RunId;
use testbed::{Database, on_both_databases};
use wire::room::Farewell;

use crate::{
    players::run_topic,
    scene::{DAY, Scene, code},
};

on_both_databases!(
    a_run_is_public_only_while_every_player_opts_in,
    opting_out_withdraws_past_runs_for_good,
    an_ended_run_is_pruned_with_its_replay_once_it_is_old,
);

async fn a_run_is_public_only_while_every_player_opts_in(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Ada", "Bo", "Cy"]).await;
    scene.gather(&ada, &[&bo]).await;
    scene.set_watchable(&ada, true).await;
    let run = scene.launch(&ada).await;
    let require_private = async || {
        let nothing = RunId(99);
        assert_eq!(
            scene.public.page(&run_topic(run)).await,
            scene.public.page(&run_topic(nothing)).await
        );
        assert_eq!(code(scene.watch(run).await), Some(Code::NotFound));
        assert!(scene.public_runs().await.live.is_empty());
    };
    require_private().await;
    assert_eq!(code(scene.enter(&cy, run).await), Some(Code::NotFound));
    let revision = scene.public.revision();

    scene.set_watchable(&bo, true).await;

    assert_ne!(scene.public.revision(), revision);
    let (visitor, signed_in) =
        (scene.watch(run).await.unwrap(), scene.enter(&cy, run).await.unwrap());
    assert_eq!(visitor.names()[2..4], ["A player"; 2]);
    assert_eq!(signed_in.names()[2..4], ["Ada", "Bo"]);
    assert_eq!(scene.public_runs().await.live[0].sitters[2].name, "A player");

    scene.set_watchable(&ada, false).await;
    assert_eq!([visitor.farewell().await, signed_in.farewell().await], [Farewell::NotFound; 2]);
    require_private().await;

    scene.set_watchable(&ada, true).await;
    let visitor = scene.watch(run).await.unwrap();
    scene.gather(&ada, &[&cy]).await;
    assert_eq!(visitor.farewell().await, Farewell::NotFound);
    // The replay still holds what they did.
    scene.order(&cy, "leave_group").await.unwrap();
    require_private().await;
}

async fn opting_out_withdraws_past_runs_for_good(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.set_watchable(&ada, true).await;
    let run = scene.launch(&ada).await;
    assert_eq!(code(scene.public.replay(run, None).await), Some(Code::WrongState));
    scene.enter(&ada, run).await.unwrap();
    let scene = scene.reset_and_restart(database, &ada).await;
    let replay = scene.public.replay(run, None).await.unwrap();
    assert_eq!(scene.backend.replay(&bo, run, None).await.unwrap(), replay);
    let revision = scene.public.revision();

    scene.set_watchable(&ada, false).await;

    assert_ne!(scene.public.revision(), revision, "so that no cached page shows it");
    scene.set_watchable(&ada, true).await;
    assert_eq!(code(scene.public.replay(run, None).await), Some(Code::NotFound));
    assert_eq!(code(scene.backend.replay(&bo, run, None).await), Some(Code::NotFound));
    assert!(
        database.dump(|table| ["public_runs", "public_replays"].contains(&table)).await.is_empty()
    );
    assert_eq!(scene.backend.replay(&ada, run, None).await.unwrap(), replay);
}

async fn an_ended_run_is_pruned_with_its_replay_once_it_is_old(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    scene.set_watchable(&ada, true).await;
    let old = scene.launch(&ada).await;
    let scene = scene.reset_and_restart(database, &ada).await;
    scene.public.replay(old, None).await.unwrap();
    let live = scene.launch(&ada).await;
    let kept_after = async |seconds| {
        scene.pass(seconds).await;
        scene.served.realm().tidy().await.unwrap();
        database.execute("SELECT id FROM runs ORDER BY id").await
    };

    assert_eq!(kept_after(7 * DAY - 600).await, [old, live].map(|id| id.0.to_string()));
    assert_eq!(kept_after(600).await, [live.0.to_string()]);

    for table in ["run_sitters", "run_ledger", "run_outcomes", "replays", "public_replays"] {
        let left =
            database.execute(&format!("SELECT run FROM {table} WHERE run = {}", old.0)).await;
        assert!(left.is_empty(), "{table}");
    }
    assert!(scene.public_runs().await.ended.is_empty());
}
