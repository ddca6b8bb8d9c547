//! One of three nodes is killed, restarted or frozen, under writes and with a fight going on.

use std::time::Instant;

use testbed::{Database, WRITERS_LOCK};
use wire::room::Farewell;

use super::{
    at_most,
    cluster::{Cluster, step},
    scale,
    writers::Writers,
};

const TWO_SECONDS: u32 = 40;

#[tokio::test(flavor = "multi_thread")]
async fn killing_the_holder_of_the_world_and_a_fight_costs_seconds_and_no_write() {
    let database = Database::postgres().await;
    let mut cluster = Cluster::start(&database, 3).await;
    let (fight, mut writers) = (cluster.launch().await, Writers::start(&cluster));
    let mut longest_pause: f64 = 0.0;
    assert_eq!((cluster.holder().await, cluster.host_of(&fight).await), (0, 0));

    // After the first, the world and the fight may be on different nodes, so each is aimed at in turn.
    for round in 0..scale(1, 10) {
        let host = cluster.host_of(&fight).await;
        let victim = if round % 2 == 0 { host } else { cluster.holder().await };
        let door = cluster.node((victim + 1) % 3).url("");
        let before = fight.play(&door).await;
        writers.go_on_for(20 + 7 * round).await;
        let (seen, killed_at) = (step(&before).await, Instant::now());

        drop(cluster.remove(victim));

        let after = fight.play(&door).await;
        longest_pause = longest_pause.max(killed_at.elapsed().as_secs_f64());
        assert_eq!(after.welcome().epoch, before.welcome().epoch + u32::from(victim == host));
        assert!(after.read(|it| it.steps[0]) + TWO_SECONDS >= seen);
        writers.go_on_for(10).await;
        assert_ne!(cluster.holder().await, victim);
        cluster.start_node(victim);
    }

    let record = writers.check(&cluster, 0..3).await;
    at_most("the longest pause of the world, in seconds", record.longest_pause.as_secs_f64(), 10.0);
    at_most("the longest pause of the fight, in seconds", longest_pause, 10.0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_rolling_restart_ends_no_fight_and_takes_none_back() {
    let database = Database::postgres().await;
    let mut cluster = Cluster::start(&database, 3).await;
    let (fight, mut writers) = (cluster.launch().await, Writers::start(&cluster));
    let (replica, mut longest_pause) = (cluster.start_replica(), 0f64);

    for index in (0..3).cycle().take(scale(3, 9)) {
        let door = cluster.node((index + 1) % 3).url("");
        let (before, is_host) = (fight.play(&door).await, cluster.host_of(&fight).await == index);
        writers.go_on_for(10).await;
        let (node, stopped_at) = (cluster.remove(index), Instant::now());

        let stopping = tokio::task::spawn_blocking(|| node.terminate());

        if is_host {
            assert_eq!(before.farewell().await, Some(Farewell::Unavailable));
            let after = fight.play(&door).await;
            longest_pause = longest_pause.max(stopped_at.elapsed().as_secs_f64());
            assert!(after.read(|it| it.steps[0]) >= before.read(|it| *it.steps.last().unwrap()));
        } else {
            step(&before).await;
        }
        assert_eq!(stopping.await.unwrap(), Some(0));
        assert_eq!(fight.enter(&replica.visitor_url("")).await.welcome().seat, None);
        cluster.start_node(index);
    }

    assert_eq!(database.execute("SELECT state, attempts FROM runs").await, ["live | 1"]);
    let record = writers.check(&cluster, 0..3).await;
    at_most("the longest pause of the world, in seconds", record.longest_pause.as_secs_f64(), 3.0);
    at_most("the longest pause of the fight, in seconds", longest_pause, 3.0);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_thaws_past_its_lease_owns_nothing() {
    let database = Database::postgres().await;
    let cluster = Cluster::start(&database, 2).await;
    let (fight, mut writers) = (cluster.launch().await, Writers::start(&cluster));

    for round in 0..scale(1, 10) {
        let (frozen, other) = (round % 2, (round + 1) % 2);
        assert_eq!((cluster.holder().await, cluster.host_of(&fight).await), (frozen, frozen));
        let before = fight.play(&cluster.node(frozen).url("")).await;
        writers.go_on_for(20).await;
        let seen = step(&before).await;

        if round % 4 < 2 {
            // So that it freezes inside a transaction, with the one writer's lock on its way to it.
            let lock = database.hold(WRITERS_LOCK).await;
            database.await_lock_waiters(2).await;
            cluster.node(frozen).signal("STOP");
            drop(lock);
        } else {
            cluster.node(frozen).signal("STOP");
        }
        let _after = fight.play(&cluster.node(other).url("")).await;
        writers.go_on_for(10).await;
        let fences = "SELECT fence, epoch FROM world_lease, runs";
        let taken_over = database.execute(fences).await;
        cluster.node(frozen).signal("CONT");

        assert_eq!(before.farewell().await, Some(Farewell::Unavailable));
        let shown = before.read(|it| *it.steps.last().unwrap());
        assert!(shown <= seen + 2 * TWO_SECONDS, "from step {seen} it went on to {shown}");
        writers.go_on_for(20).await;
        assert_eq!(cluster.holder().await, other);
        let through_it = fight.play(&cluster.node(frozen).url("")).await;
        assert_eq!(through_it.welcome().epoch, before.welcome().epoch + 1);
        assert_eq!(database.execute(fences).await, taken_over);
        assert_eq!(database.execute("SELECT DISTINCT epoch FROM run_ledger").await.len(), 1);
    }

    let record = writers.check(&cluster, 0..2).await;
    at_most("the longest pause of the world, in seconds", record.longest_pause.as_secs_f64(), 15.0);
}
