//! Slow, silent, oversized and malformed clients on every listener, while a fight goes on.

use std::time::{Duration, Instant};

use testbed::Database;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    task::JoinSet,
    time::{sleep, timeout},
};

use super::{
    at_most,
    cluster::{Cluster, step},
    is_full, scale,
};
use crate::site::client;

/// Longer than a listener waits for a head or a body.
const LONG: Duration = Duration::from_secs(45);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manner {
    Silent,
    DripsItsHead,
    DripsItsBody,
    NeverReads,
    HugeHead,
    HugeBody,
    NotHttp,
    BadChunks,
    BadFrames,
    HugeFrame,
}

use Manner::*;

const MANNERS: [Manner; 10] = [
    Silent,
    DripsItsHead,
    DripsItsBody,
    NeverReads,
    HugeHead,
    HugeBody,
    NotHttp,
    BadChunks,
    BadFrames,
    HugeFrame,
];

impl Manner {
    fn is_slow(self) -> bool {
        matches!(self, Silent | DripsItsHead | DripsItsBody | NeverReads)
    }

    fn opening(self, host: &str, token: &str, run: u64) -> Vec<u8> {
        let head = |line: &str, rest: &str| {
            format!("{line} HTTP/1.1\r\nhost: {host}\r\nauthorization: Bearer {token}\r\n{rest}")
                .into_bytes()
        };
        let post = |rest: &str| {
            head("POST /api/v1/commands", &format!("content-type: application/json\r\n{rest}"))
        };
        let upgrade = "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n\
                       sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        let socket =
            |frames: &[u8]| [&head(&format!("GET /runs/{run}/socket"), upgrade), frames].concat();
        let noise =
            Vec::from_iter((0..4_096u32).map(|it| (it.wrapping_mul(2_654_435_761) >> 13) as u8));
        match self {
            Silent => Vec::new(),
            DripsItsHead => head("GET /", "x-drip: "),
            DripsItsBody => post("content-length: 4096\r\n\r\n"),
            NeverReads => head("GET /codex", "\r\n").repeat(300),
            HugeHead => head("GET /", &format!("cookie: {}\r\n\r\n", "a".repeat(1 << 20))),
            HugeBody => post(&format!("content-length: 4000000000\r\n\r\n{}", " ".repeat(8 << 20))),
            NotHttp => noise,
            BadChunks => post("connection: close\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n"),
            BadFrames => socket(&noise),
            HugeFrame => socket(&[0x82, 0xff, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 3, 4]),
        }
    }

    /// Until the server hangs up. It must not answer with a failure of its own.
    async fn pester(self, host: &str, opening: &[u8]) {
        let (mut stream, mut heard) = (TcpStream::connect(host).await.unwrap(), Vec::new());
        // The server may well hang up before it has all been sent.
        _ = stream.write_all(opening).await;
        loop {
            match self {
                NeverReads => sleep(Duration::from_secs(1)).await,
                _ => match timeout(Duration::from_secs(1), stream.read_buf(&mut heard)).await {
                    Ok(Ok(1..)) => continue,
                    Ok(_) => break,
                    Err(_) => {}
                },
            }
            let drips = matches!(self, DripsItsHead | DripsItsBody | NeverReads);
            if drips && stream.write_all(b"a").await.is_err() {
                break;
            }
        }
        assert!(!heard.starts_with(b"HTTP/1.1 500"), "{self:?} at {host}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_fight_keeps_its_tick_and_every_listener_sheds_them() {
    let database = Database::postgres().await;
    let cluster = Cluster::start(&database, 2).await;
    let (fight, replica) = (cluster.launch().await, cluster.start_replica());
    let mut sites = vec![replica.visitor_url("")];
    for node in [cluster.node(0), cluster.node(1)] {
        sites.extend(
            ["dashboard", "visitor", "play"]
                .map(|it| node.printed[it].as_str().unwrap().to_owned()),
        );
    }
    let mut hosts = database.execute("SELECT address FROM nodes").await;
    hosts.extend(sites.iter().map(|site| site.replace("http://", "")));
    // Another admin's, so that a socket which is let in does not take the player's seat.
    let admin = cluster.admin(0);
    let account = serde_json::json!({"type": "create_account", "name": "Other", "role": "admin", "password": crate::site::PASSWORD});
    let account = admin.give(account).await["id"].take();
    let token =
        admin.give(serde_json::json!({"type": "create_token", "account": account})).await["token"]
            .take();
    let socket = fight.play(&cluster.node(1).url("")).await;
    let (span, mut pests) = (scale(Duration::from_secs(3), LONG), JoinSet::new());
    let (first_step, began) = (step(&socket).await, Instant::now());

    for (host, manner) in hosts.iter().flat_map(|host| MANNERS.map(|manner| (host, manner))) {
        let opening = manner.opening(host, token.as_str().unwrap(), fight.run);
        let crowd = if manner.is_slow() && manner != NeverReads { scale(2, 50) } else { 1 };
        for (host, opening) in std::iter::repeat_n((host.clone(), opening), crowd) {
            pests.spawn(async move {
                if manner.is_slow() {
                    let is_shed = timeout(span, manner.pester(&host, &opening)).await.is_ok();
                    assert!(is_shed || !is_full(), "{manner:?} was left connected to {host}");
                    return 1;
                }
                let mut times = 0;
                while times == 0 || began.elapsed() < span {
                    let shed = timeout(LONG, manner.pester(&host, &opening)).await;
                    shed.unwrap_or_else(|_| panic!("{manner:?} was left connected to {host}"));
                    times += 1;
                    sleep(Duration::from_millis(500)).await;
                }
                times
            });
        }
    }
    let (mut waits, mut last_step) = (Vec::new(), first_step);
    while began.elapsed() < span {
        let asked_at = Instant::now();
        last_step = step(&socket).await;
        waits.push(asked_at.elapsed());
        sleep(Duration::from_millis(110)).await;
    }
    let due = began.elapsed().as_secs_f64() * 20.0;

    let connections: u32 = pests.join_all().await.iter().sum();
    for site in &sites {
        client().get(format!("{site}/healthz")).send().await.unwrap().error_for_status().unwrap();
    }
    println!("  {connections} connections to {} listeners", hosts.len());
    waits.sort();
    at_most("steps lost, in percent", 100.0 * (1.0 - f64::from(last_step - first_step) / due), 1.0);
    at_most(
        "an input's acknowledgement at p99, in ms",
        waits[waits.len() * 99 / 100].as_secs_f64() * 1e3,
        100.0,
    );
}
