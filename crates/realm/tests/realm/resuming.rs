use api::RunState;
use terms::RunId;
use testbed::{Database, on_both_databases};
use wire::{replay::Replay, room::Farewell};

use crate::{
    players::Player,
    scene::Scene,
    socket::{Received, Socket},
};

on_both_databases!(
    a_fight_resumes_under_a_new_epoch_and_waits_for_its_players,
    an_unreadable_checkpoint_restarts_the_run_from_its_last_boss_and_says_so,
    a_run_that_would_restart_after_its_last_boss_is_won,
);

const RESTARTED: &str = "goes on from its last boss";
const SPOIL_THE_LEDGER: &str = "UPDATE run_ledger SET data = (SELECT data FROM play_groups)";

async fn under_way(database: &Database) -> (Scene, Player, RunId, Socket) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let run = scene.launch(&ada).await;
    scene.hurry();
    let socket = scene.enter(&ada, run).await.unwrap();
    socket.until("the fight to be well along", |it| it.step() > 200).await;
    (scene, ada, run, socket)
}

async fn a_fight_resumes_under_a_new_epoch_and_waits_for_its_players(database: &Database) {
    let (scene, ada, run, before) = under_way(database).await;

    let scene = scene.restart(database).await;

    assert_eq!(before.farewell().await, Farewell::Unavailable);
    let watcher = scene.enter(&scene.admin, run).await.unwrap();
    let stood_at = watcher.read(Received::step);
    assert!(stood_at >= before.read(Received::step));
    let after = scene.enter(&ada, run).await.unwrap();
    assert_eq!((before.welcome().epoch, after.welcome().epoch), (1, 2));
    assert!(after.welcome().is_return && !after.has_heard(RESTARTED));
    assert!(after.read(|it| it.first_step.unwrap()) <= stood_at + 1, "it waited");
    after.until("the fight to go on", |it| it.step() > stood_at + 1).await;
    assert_eq!(scene.card(run).await.attempts, 1);
}

async fn an_unreadable_checkpoint_restarts_the_run_from_its_last_boss_and_says_so(
    database: &Database,
) {
    let (scene, ada, run, _) = under_way(database).await;
    let first_and_third = "UPDATE runs SET bosses_defeated = 2; \
        INSERT INTO run_outcomes (run, name, data) SELECT id, 'boss-1', data FROM runs; \
        INSERT INTO run_outcomes (run, name, data) SELECT id, 'boss-3', data FROM runs";

    let scene =
        scene.restart_after(database, &format!("{SPOIL_THE_LEDGER}; {first_and_third}")).await;

    let socket = scene.enter(&ada, run).await.unwrap();
    socket.hears(RESTARTED).await;
    assert_eq!(socket.read(|it| (it.first_step.unwrap() <= 1, it.bosses_defeated())), (true, 1));
    let scene = scene.reset_and_restart(database, &ada).await;
    assert_eq!(scene.card(run).await.attempts, 2);
    let replay = async |attempt| scene.backend.replay(&ada, run, attempt).await.unwrap();
    let (first, second) = (replay(Some(1)).await, replay(None).await);
    assert!(first != second && Replay::read(&first).is_ok() && Replay::read(&second).is_ok());
}

async fn a_run_that_would_restart_after_its_last_boss_is_won(database: &Database) {
    let (scene, ada, run, _) = under_way(database).await;
    let all = scene.card(run).await.bosses.len();
    let last_boss = format!("UPDATE runs SET bosses_defeated = {all}");

    let scene = scene.restart_after(database, &format!("{SPOIL_THE_LEDGER}; {last_boss}")).await;

    assert_eq!(scene.card(run).await.state, RunState::Won);
    assert_eq!(scene.lobby(&ada).await.group.run, None);
}
