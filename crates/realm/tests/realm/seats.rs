use api::{Code, RunState, views::Presence};
use serde_json::json;
use terms::RunId;
use testbed::{Database, on_both_databases};
use wire::room::Farewell;

use crate::{
    players::{CROWD, HEALER, residents_in},
    scene::{self, DAY, PASSWORD, Scene, code},
    socket::Socket,
};

on_both_databases!(
    a_friend_takes_a_companions_place_and_someone_removed_loses_the_room,
    anyone_may_join_an_open_run_but_not_again,
    a_run_seats_only_so_many_in_turn,
    losing_a_sign_in_in_any_way_closes_its_socket,
    staff_watch_a_private_run_only_while_they_are_staff,
    a_test_room_is_all_its_admins_and_nothing_comes_of_it,
);

async fn a_friend_takes_a_companions_place_and_someone_removed_loses_the_room(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let ([ada], bo) = (scene.players(["Ada"]).await, scene.player("Bo", HEALER).await);
    let run = scene.launch(&ada).await;
    let adas = scene.enter(&ada, run).await.unwrap();
    let healer = residents_in(&scene.card(run).await)[1];
    scene.settle().await;

    let joined = scene.follow(&bo, &scene.group_link(&ada).await).await.unwrap();

    assert_eq!(joined.id, Some(run.0.into()));
    let bos = scene.enter(&bo, run).await.unwrap();
    assert_eq!((bos.welcome().seat, bos.welcome().is_return), (Some(1), false));
    adas.hears("Bo takes the place of").await;
    scene.settle().await;
    assert_ne!(scene.resident(healer).await.resident.presence, Presence::Away);

    let late = scene.backend.enter_room(&bo, run, None).await.unwrap();
    scene.must(&ada, json!({"type": "remove_from_group", "player": bo.id})).await;
    assert_eq!(bos.farewell().await, Farewell::Removed);
    assert_eq!(Socket::through(late).await.farewell().await, Farewell::Removed);
    assert_eq!(code(scene.enter(&bo, run).await), Some(Code::NotFound));
    assert_eq!(code(scene.run_page(&bo, run).await), Some(Code::NotFound));
    adas.until("a hired hand", |it| it.roster.seats[1].name.starts_with("Hired")).await;

    scene.order(&ada, "reset_run").await.unwrap();
    assert_eq!(adas.farewell().await, Farewell::Ended);
    assert_eq!(scene.card(run).await.state, RunState::Abandoned);
    assert_eq!(code(scene.enter(&ada, run).await), Some(Code::WrongState));
    assert_eq!(scene.served.room_count()(), 0);
}

async fn anyone_may_join_an_open_run_but_not_again(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Ada", "Bo", "Cy"]).await;
    let join = async |who, run: RunId| {
        code(scene.give_as(who, json!({"type": "join_run", "run": run})).await)
    };
    let offered = async || Vec::from_iter(scene.lobby(&cy).await.open_runs.iter().map(|it| it.id));
    let mixed = scene.launch(&ada).await;
    assert_eq!((join(&*bo, mixed).await, offered().await), (Some(Code::NotFound), vec![]));
    scene.order(&ada, "reset_run").await.unwrap();
    scene.plan(&ada, json!({"policy": "open", "size": 2})).await.unwrap();
    let open = scene.launch(&ada).await;
    assert_eq!(offered().await, [open]);

    assert_eq!(join(&*bo, open).await, None);

    assert_eq!((join(&*cy, open).await, offered().await), (Some(Code::WrongState), vec![]));
    assert_eq!(scene.members(&ada).await, ["Ada", "Bo"]);
    scene.must(&ada, json!({"type": "remove_from_group", "player": bo.id})).await;
    assert_eq!(join(&*bo, open).await, Some(Code::WrongState), "or removing would be no use");
    assert!(scene.lobby(&bo).await.open_runs.is_empty());
    scene.gather(&ada, &[&bo]).await;
}

async fn a_run_seats_only_so_many_in_turn(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let (run, link) = (scene.launch(&ada).await, scene.group_link(&ada).await);

    for _ in 0..14 {
        scene.follow(&bo, &link).await.unwrap();
        scene.order(&bo, "leave_group").await.unwrap();
    }

    assert_eq!(code(scene.follow(&bo, &link).await), Some(Code::LimitReached));
    assert_eq!(scene.card(run).await.party().count(), 5);
}

async fn losing_a_sign_in_in_any_way_closes_its_socket(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.gather(&ada, &[&bo]).await;
    let run = scene.launch(&ada).await;
    let bos = scene.enter(&bo, run).await.unwrap();
    let sit = async || {
        let caller = scene.sign_in("Ada-account", PASSWORD).await.unwrap();
        (scene.enter(&caller, run).await.unwrap(), caller)
    };

    let (socket, caller) = sit().await;
    let late = scene.backend.enter_room(&caller, run, None).await.unwrap();
    scene.backend.sign_out(&caller).await.unwrap();
    assert_eq!(socket.farewell().await, Farewell::SignedOut);
    assert_eq!(Socket::through(late).await.farewell().await, Farewell::SignedOut);

    let (socket, _) = sit().await;
    let reset = json!({"type": "reset_password", "account": ada.id, "password": PASSWORD});
    let command_line = scene::open(database, &scene.clock).await;
    command_line.give_from_console(reset.to_string().as_bytes()).await.unwrap();
    assert_eq!(socket.farewell().await, Farewell::SignedOut);

    let (socket, _) = sit().await;
    scene.pass(30 * DAY).await;
    assert_eq!(socket.farewell().await, Farewell::SignedOut);

    assert!(bos.is_still_open().await);
    assert!(scene.enter(&ada, run).await.unwrap().welcome().is_return, "the seat is held");
}

async fn staff_watch_a_private_run_only_while_they_are_staff(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let ([ada], gm) = (scene.players(["Ada"]).await, scene.account("Keeper", "gm").await);
    let run = scene.launch(&ada).await;
    let socket = scene.enter(&gm, run).await.unwrap();
    assert!(socket.welcome().seat.is_none() && socket.names().contains(&"Ada".to_owned()));

    let id = scene.viewer(&gm).await.id;
    scene.give(json!({"type": "set_account_role", "account": id, "role": "player"})).await.unwrap();

    assert_eq!(socket.farewell().await, Farewell::SignedOut);
    assert_eq!(code(scene.enter(&gm, run).await), Some(Code::NotFound));
}

async fn a_test_room_is_all_its_admins_and_nothing_comes_of_it(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let run = RunId(scene.order(&scene.admin, "open_test_room").await.unwrap().id.unwrap() as u32);
    for seat in [0, 4].map(Some) {
        let admission = scene.backend.enter_room(&scene.admin, run, seat).await.unwrap();
        assert_eq!(Socket::through(admission).await.welcome().seat, seat);
    }
    assert_eq!(code(scene.watch(run).await), Some(Code::NotFound));

    scene.give(json!({"type": "end_run", "run": run})).await.unwrap();
    scene.settle().await;
    scene.served.realm().tidy().await.unwrap();

    assert_eq!(code(scene.run_page(&scene.admin, run).await), Some(Code::NotFound));
}
