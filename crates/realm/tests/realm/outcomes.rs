use api::{Topic, views::Restricted};
use terms::ResidentId;
use testbed::{Database, on_both_databases};
use wire::{replay::Replay, room::Farewell};

use crate::{
    players::{CROWD, residents_in},
    scene::Scene,
    socket::Received,
};

on_both_databases!(
    a_boss_killed_together_leaves_trust_and_a_memory_on_both_sides,
    a_kill_counts_once_however_often_it_is_told_and_across_restarts,
);

async fn a_boss_killed_together_leaves_trust_and_a_memory_on_both_sides(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let run = scene.launch_at_a_boss(&ada).await;
    let socket = scene.win(&ada, run).await;
    assert_eq!(socket.farewell().await, Farewell::Ended);
    assert_eq!(socket.read(Received::bosses_defeated), 1, "it is shown before the room closes");
    scene.settle().await;

    let (card, lobby) = (scene.card(run).await, scene.lobby(&ada).await);
    let boss = card.bosses[0].name.trim_start_matches("The ");
    assert_eq!((card.bosses_defeated, lobby.group.run), (1, None));
    assert_eq!(lobby.past_runs, std::slice::from_ref(&card));
    assert_eq!((residents_in(&card).len(), lobby.companions.len()), (4, 4));
    for companion in &lobby.companions {
        assert!(
            companion.trust > 0 && companion.memory.to_string().contains(boss),
            "{companion:?}"
        );
    }
    for id in residents_in(&card) {
        let topic = Topic::Profile { id: ResidentId(id as u32), before: None };
        let ties = scene.resident(id).await.staff.unwrap().players;
        let [tie] = &ties[..] else { panic!("{ties:?}") };
        let [of_the_run, memory] = &tie.memories[..] else { panic!("{tie:?}") };
        assert!(of_the_run.to_string().contains(&card.dungeon), "{tie:?}");
        let memory = memory.to_string();
        assert!(tie.trust > 0 && memory.contains(boss) && memory.contains("Ada"), "{tie:?}");
        let own = scene.backend.page(&ada, &topic).await.unwrap().restricted;
        assert_eq!(own, Some(Restricted::Ties(ties)));
        let anothers = scene.backend.page(&bo, &topic).await.unwrap().restricted;
        assert_eq!(anothers, Some(Restricted::Ties(Vec::new())));
    }
    let replay = Replay::read(&scene.backend.replay(&ada, run, None).await.unwrap()).unwrap();
    assert!(replay.bodies.len() > 100);

    // Friends come first, whoever else is free.
    scene.served.advance(3_600).await.unwrap();
    let again = residents_in(&scene.card(scene.launch(&ada).await).await);
    assert!(residents_in(&card).iter().all(|id| again.contains(id)), "{again:?} after {card:?}");
}

async fn a_kill_counts_once_however_often_it_is_told_and_across_restarts(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada] = scene.players(["Ada"]).await;
    let run = scene.launch_at_a_boss(&ada).await;
    let resident = residents_in(&scene.card(run).await)[0];
    let trust = async |scene: &Scene| {
        scene.settle().await;
        let own: i8 = scene.lobby(&ada).await.companions[0].trust;
        [own, scene.resident(resident).await.staff.unwrap().players[0].trust]
    };
    scene.win(&ada, run).await;
    // Whether or not the world had heard of it by then.
    let scene = scene.restart(database).await;
    let once = trust(&scene).await;

    let fight_again = "UPDATE runs SET state = 'live', bosses_defeated = 0";
    let scene = scene.restart_after(database, fight_again).await;
    scene.win(&ada, run).await;
    assert_eq!(trust(&scene).await, once);

    let unheard = "UPDATE run_outcomes SET waiting = 1 WHERE name = 'boss-1'";
    let scene = scene.restart_after(database, unheard).await;
    assert_eq!(trust(&scene).await, once.map(|trust| 2 * trust));
    assert_eq!(trust(&scene.restart(database).await).await, once.map(|trust| 2 * trust));
}
