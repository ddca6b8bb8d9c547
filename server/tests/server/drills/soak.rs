//! Rooms, visitors and page loads on two nodes and a replica, for a long time.

use std::{
    fs,
    time::{Duration, Instant},
};

use testbed::Database;
use tokio::task::JoinSet;

use super::{at_most, cluster::Cluster, scale};
use crate::{
    program::{Server, emberwake, finish},
    site::{Events, at, client},
};

const PAGES: [&str; 8] =
    ["/", "/residents", "/world", "/community", "/events", "/operations", "/runs", "/codex"];
const SAMPLES: u32 = 40;

fn megabytes_and_files(server: &Server) -> [f64; 2] {
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    let kilobytes: f64 = line.split_whitespace().next().unwrap().parse().unwrap();
    let files = fs::read_dir(format!("/proc/{}/fd", server.id())).unwrap().count();
    [kilobytes * 1024.0 / 1e6, files as f64]
}

/// Loads a page, follows it for some updates, leaves, and comes back for the next. Returns how often.
async fn browse(site: String, token: String, first: usize, until: Instant) -> u32 {
    let mut visits = 0;
    for turn in (first..).take_while(|_| Instant::now() < until) {
        let profile = format!("/residents/{}", turn % super::cluster::RESIDENTS + 1);
        let (href, client) =
            (PAGES.get(turn % (PAGES.len() + 1)).copied().unwrap_or(&profile), client());
        let get = async |path: &str| {
            let request = client.get(format!("{site}{path}")).bearer_auth(&token);
            request.send().await.unwrap().error_for_status().unwrap()
        };
        assert!(get(href).await.text().await.unwrap().contains("</html>"));
        let mut events = Events::of(get(&format!("/api/v1/stream?{}", at(href))).await);
        for _ in 0..2 + turn % 5 {
            events.next().await.unwrap();
        }
        visits += 1;
    }
    visits
}

#[tokio::test(flavor = "multi_thread")]
async fn memory_and_open_files_stay_flat() {
    let (seconds, rooms, browsers) = scale((5, 2, 1), (20 * 60, 20, 40));
    let database = Database::postgres().await;
    let cluster = Cluster::start(&database, 2).await;
    let replica = cluster.start_replica();
    let servers = [
        ("the holder", cluster.node(0)),
        ("the other node", cluster.node(1)),
        ("the replica", &replica),
    ];
    let (span, mut browsing) = (Duration::from_secs(seconds), JoinSet::new());
    let until = Instant::now() + span;
    for (index, (_, server)) in (0..browsers).flat_map(|index| servers.map(|it| (index, it))) {
        let is_staff = index % 10 == 0 && server.printed["dashboard"].is_string();
        let site = if is_staff { server.url("") } else { server.visitor_url("") };
        browsing.spawn(browse(site, cluster.token.clone(), index, until));
    }
    let load = format!(
        "loadtest --json --log warn --rooms {rooms} --seconds {seconds} --url {}",
        cluster.node(1).url("")
    );
    let mut load = emberwake(database.folder(), &Vec::from_iter(load.split(' ')));
    load.env("EMBERWAKE_TOKEN", &cluster.token);
    let load = tokio::task::spawn_blocking(move || finish(&mut load, ""));

    let mut samples = Vec::new();
    for _ in 0..SAMPLES {
        samples.push(servers.map(|(_, server)| megabytes_and_files(server)));
        tokio::time::sleep(span / SAMPLES).await;
    }

    let (visits, load) =
        (browsing.join_all().await.iter().sum::<u32>(), load.await.unwrap().json());
    assert_eq!(load["reconnects"], 0, "{load}");
    println!(
        "  {visits} visits; {} runs ended; intents acknowledged in {} ms at p99",
        load["runs_ended"], load["input_ack_p99_ms"]
    );
    let quarters = Vec::from_iter(samples.chunks(SAMPLES as usize / 4));
    for (index, (name, _)) in servers.iter().enumerate() {
        for (figure, what) in ["megabytes", "open files"].into_iter().enumerate() {
            let mean = |quarter: &&[[[f64; 2]; 3]]| {
                quarter.iter().map(|it| it[index][figure]).sum::<f64>() / quarter.len() as f64
            };
            let means = Vec::from_iter(quarters.iter().map(mean));
            let what =
                format!("{what} of {name} by quarters, {means:.0?}; the last against the second");
            at_most(&what, means[3] / means[1], 1.1);
        }
    }
}
