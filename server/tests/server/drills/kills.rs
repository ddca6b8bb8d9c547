//! `kill -9`, again and again, under writes.

use std::time::Duration;

use testbed::{Database, on_both_databases};

use super::{cluster::Cluster, scale, writers::Writers};

on_both_databases!(nothing_acknowledged_is_lost_or_doubled);

async fn nothing_acknowledged_is_lost_or_doubled(database: &Database) {
    let (mut cluster, rounds) = (Cluster::start(database, 1).await, scale(2, 100));
    let mut writers = Writers::start(&cluster);

    for round in 0..rounds {
        writers.go_on_for(10).await;
        // So that the kills fall all over a beat.
        tokio::time::sleep(Duration::from_millis(round * 61 % 1_000)).await;
        drop(cluster.remove(0));
        cluster.start_node(0);
    }

    println!("  {rounds} kills");
    assert!(writers.check(&cluster, [0]).await.repeats > 0);
}
