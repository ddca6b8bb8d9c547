use api::{
    Code, RunState,
    views::{Presence, RunCard},
};
use serde_json::json;
use terms::CombatRole::{self, Damage, Healer, Tank};
use testbed::{Database, eventually, on_both_databases};

use crate::{
    players::{CROWD, HEALER, TANK, residents_in},
    scene::{Scene, code},
};

on_both_databases!(
    launching_brings_everyone_in_with_residents_in_the_roles_they_lack,
    the_leader_picks_the_size_and_hired_hands_come_when_nobody_is_free,
    residents_are_reserved_with_the_room_and_come_back_afterwards,
    a_launch_that_cannot_be_stored_reserves_nobody,
    residents_run_dungeons_by_themselves_up_to_a_cap,
    an_account_launches_six_times_a_minute,
);

fn roles(card: &RunCard) -> Vec<CombatRole> {
    card.party().map(|sitter| sitter.class.role()).collect()
}

/// By id.
fn away(scene: &Scene) -> Vec<u64> {
    let away = scene.residents().into_iter().filter(|it| it.presence == Presence::Away);
    sorted(away.map(|resident| resident.id.0.into()).collect())
}

fn sorted(mut ids: Vec<u64>) -> Vec<u64> {
    ids.sort_unstable();
    ids
}

async fn launching_brings_everyone_in_with_residents_in_the_roles_they_lack(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let (ada, bo) = (scene.player("Ada", HEALER).await, scene.player("Bo", TANK).await);
    scene.gather(&ada, &[&bo]).await;
    scene.must(&bo, json!({"type": "delete_character", "character": bo.character})).await;
    assert_eq!(code(scene.order(&ada, "launch_run").await), Some(Code::WrongState));
    let bo = scene.embody(bo.caller, "Bo", TANK).await;

    let run = scene.launch(&ada).await;

    let card = scene.card(run).await;
    assert_eq!(roles(&card), [Tank, Healer, Damage, Damage, Damage]);
    assert_eq!(residents_in(&card).len(), 3);
    assert_eq!(code(scene.order(&ada, "launch_run").await), Some(Code::WrongState));
    for (player, seat) in [(&bo, 0), (&ada, 1)] {
        assert_eq!(scene.lobby(player).await.group.run, Some(run));
        assert_eq!(scene.viewer(player).await.run, Some(run));
        let own = scene.run_page(player, run).await.unwrap().own.unwrap();
        // A character of level 1 has the abilities of the dungeon's level.
        assert!(own.seat == seat && own.abilities.len() > 3, "{own:?}");
        let socket = scene.enter(player, run).await.unwrap();
        assert_eq!((socket.welcome().seat, socket.welcome().is_return), (Some(seat), false));
        assert_eq!(socket.names(), Vec::from_iter(card.party().map(|it| it.name.clone())));
    }
    let anothers = scene.backend.enter_room(&ada, run, Some(0)).await;
    assert_eq!(code(anothers), Some(Code::NotFound));
}

async fn the_leader_picks_the_size_and_hired_hands_come_when_nobody_is_free(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;

    for (change, expected) in [
        (json!({}), &[Tank, Healer, Damage, Damage, Damage][..]),
        (json!({"size": 3}), &[Tank, Healer, Damage]),
        (json!({"fill": false}), &[Damage]),
        (json!({"fill": true, "policy": "humans_only"}), &[Damage]),
    ] {
        scene.plan(&ada, change).await.unwrap();
        let run = scene.launch(&ada).await;
        let card = scene.card(run).await;
        assert_eq!(roles(&card), expected);
        assert!(card.party().all(|it| it.is_ai == it.name.starts_with("Hired")), "{card:?}");
        assert_eq!(scene.enter(&ada, run).await.unwrap().names().len(), expected.len());
        scene.order(&ada, "reset_run").await.unwrap();
    }
}

async fn residents_are_reserved_with_the_room_and_come_back_afterwards(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    assert_eq!(away(&scene), [0; 0]);

    // The world has not moved between the two, so only a reservation keeps the parties apart.
    let (adas, bos) = tokio::join!(scene.launch(&ada), scene.launch(&bo));

    let (adas, bos) = (residents_in(&scene.card(adas).await), residents_in(&scene.card(bos).await));
    assert!(!adas.is_empty() && !bos.is_empty() && adas.iter().all(|id| !bos.contains(id)));
    let scene = scene.restart(database).await;
    scene.settle().await;
    assert_eq!(away(&scene), sorted([&adas[..], &bos].concat()));
    assert_eq!(scene.resident(adas[0]).await.place, None);

    scene.order(&ada, "reset_run").await.unwrap();
    scene.settle().await;
    assert_eq!(away(&scene), sorted(bos));
    assert!(scene.resident(adas[0]).await.place.is_some());
    scene.order(&bo, "leave_group").await.unwrap();
    scene.settle().await;
    assert_eq!(away(&scene), [0; 0]);
}

async fn a_launch_that_cannot_be_stored_reserves_nobody(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada] = scene.players(["Ada"]).await;
    // The world's records are written after the run, so this fails the commit halfway.
    database.execute("ALTER TABLE records RENAME TO mislaid").await;

    assert_eq!(code(scene.order(&ada, "launch_run").await), Some(Code::Unavailable));

    database.execute("ALTER TABLE mislaid RENAME TO records").await;
    let scene = scene.restart(database).await;
    scene.settle().await;
    assert_eq!((away(&scene).len(), scene.lobby(&ada).await.group.run), (0, None));
    assert!(database.dump(|table| table.starts_with("run")).await.is_empty());
}

async fn residents_run_dungeons_by_themselves_up_to_a_cap(database: &Database) {
    let mut scene = Scene::with(database, 2 * CROWD).await;

    // They muster at once after a start, and then only now and then.
    for (cap, expected) in [(0, 0), (1, 1), (1, 1), (2, 2)] {
        scene = scene.restart(database).await;
        scene.served.allow_resident_runs(cap);
        scene.settle().await;
        assert_eq!(scene.public_runs().await.live.len(), expected, "with a cap of {cap}");
    }

    let card = scene.public_runs().await.live.remove(0);
    assert_eq!((card.state, residents_in(&card).len()), (RunState::Live, 5));
    assert_eq!(away(&scene).len(), 10);
    let rooms = scene.served.room_count();
    eventually("both rooms to open", async || (rooms() == 2).then_some(())).await;
    scene.watch(card.id).await.unwrap().until("the fight to go on", |it| it.step() > 0).await;
}

async fn an_account_launches_six_times_a_minute(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.launch(&ada).await;

    let mut answers = Vec::new();
    for _ in 0..12 {
        answers.push(code(scene.order(&ada, "launch_run").await));
    }

    assert_eq!(answers[..5], [Some(Code::WrongState); 5]);
    assert!(answers.contains(&Some(Code::RateLimited)));
    scene.launch(&bo).await;
}
