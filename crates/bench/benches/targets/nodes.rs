//! What a node, a replica and their PostgreSQL can carry, for docs/scaling.md.

use std::{
    collections::BTreeMap,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use testbed::{Database, OwnPostgres};

use crate::{
    LIVE_RESIDENTS, Result, process,
    program::{Server, admin_token},
    report::{Report, Target, median},
    streams,
};

const WRITERS: u32 = 16;
const WRITING: Duration = Duration::from_secs(10);
/// In seconds.
const FIGHTING: u32 = 60;

struct Bed {
    database: Database,
    token: String,
    runtime: tokio::runtime::Runtime,
}

pub fn measure(report: &mut Report) -> Result<()> {
    let ((_postgres, database), runtime) = (OwnPostgres::start(), tokio::runtime::Runtime::new()?);
    let (replica_url, role) = runtime.block_on(database.new_role());
    let token = admin_token("--database-url", database.url.as_ref())?;
    let bed = Bed { database, token, runtime };
    let start = |flags: &str| Server::with(bed.database.folder(), flags);
    let flags = format!(
        "--database-url {} --residents {LIVE_RESIDENTS} --resident-runs 0 --visitor-role {role}",
        bed.database.url
    );
    let holder = start(&flags)?;
    bed.fight(report, "256 rooms on one node", 256, &[&holder])?;

    let other = start(&flags)?;
    bed.fight(report, "100 rooms on two nodes, half of them passed on", 100, &[&holder, &other])?;
    let memory = |count: u32| json!({"type": "add_memory", "resident": count % LIVE_RESIDENTS + 1, "text": "A day"});
    bed.write(report, "Commands to the world, at its holder", &holder, memory)?;
    bed.write(report, "Commands to the world, at another node", &other, memory)?;
    let setting =
        |count: u32| json!({"type": "save_preference", "key": "count", "value": count.to_string()});
    bed.write(report, "Commands that skip the world", &other, setting)?;

    let replica = start(&format!("--visitor-only --database-url {replica_url}"))?;
    let (before, began) = (bed.seconds(&[&other, &replica])?, Instant::now());
    thread::sleep(Duration::from_secs(35));
    let [node, following, _] = bed.percents(&[&other, &replica], &before, began)?[..] else {
        return Err("A process is missing.".into());
    };
    let alongside = format!(
        "{:.0} MB; a node {node:.1}% and {:.0} MB",
        replica.megabytes("VmRSS")?,
        other.megabytes("VmRSS")?
    );
    report.note("A replica following 10,000 residents", (following, "% of a core"), &alongside);
    streams::measure(report, &replica, "streams on a replica")
}

impl Bed {
    /// Processor time so far, by process: these servers', and each of PostgreSQL's.
    fn seconds(&self, servers: &[&Server]) -> Result<BTreeMap<u32, f64>> {
        let backends =
            self.runtime.block_on(self.database.execute("SELECT pid::text FROM pg_stat_activity"));
        let all = backends
            .iter()
            .filter_map(|it| it.parse().ok())
            .chain(servers.iter().map(|it| it.id()));
        // The one that answered has gone by now.
        Ok(all
            .filter_map(|id| Some((id, process::user_and_kernel_seconds(id).ok()?.iter().sum())))
            .collect())
    }

    /// The share of a core that each server has used since, and lastly PostgreSQL.
    fn percents(
        &self,
        servers: &[&Server],
        before: &BTreeMap<u32, f64>,
        began: Instant,
    ) -> Result<Vec<f64>> {
        let (mut used, scale) = (self.seconds(servers)?, 100.0 / began.elapsed().as_secs_f64());
        used.iter_mut().for_each(|(id, it)| *it = (*it - before.get(id).unwrap_or(&0.0)) * scale);
        let mut percents = Vec::from_iter(servers.iter().filter_map(|it| used.remove(&it.id())));
        percents.push(used.values().sum());
        Ok(percents)
    }

    /// All the clients come in by the last of `nodes`.
    fn fight(&self, report: &mut Report, what: &str, rooms: u32, nodes: &[&Server]) -> Result<()> {
        let flags = format!("--rooms {rooms} --warm-up 10 --seconds {FIGHTING}");
        let mut clients = nodes[nodes.len() - 1].load_test(&self.token, &flags)?;
        let (before, began, logged) =
            (self.seconds(nodes)?, Instant::now(), self.megabytes_logged()?);
        thread::sleep(Duration::from_secs((FIGHTING - 1).into()));
        let percents = self.percents(nodes, &before, began)?;
        let logged = (self.megabytes_logged()? - logged) / began.elapsed().as_secs_f64();
        let (memory, printed) = (nodes[0].megabytes("VmRSS")?, clients.first_output()?);
        let figure = |key: &str| printed[key].as_f64().ok_or_else(|| printed.to_string());
        let alongside = format!(
            "percent of a core, each node and then PostgreSQL: {percents:.0?}; {logged:.1} MB of its log a second; \
             the holder {memory:.0} MB; {:.1} intents a second",
            figure("intents_per_client_second")?
        );
        let (what, wait) =
            (format!("{what}: an acknowledgement, p99"), figure("input_ack_p99_ms")?);
        report.row(&what, (wait, "ms"), Target::AtMost(100.0), &alongside);
        Ok(())
    }

    fn megabytes_logged(&self) -> Result<f64> {
        let sql = "SELECT pg_wal_lsn_diff(pg_current_wal_lsn(), '0/0')::text";
        Ok(self.runtime.block_on(self.database.execute(sql))[0].parse::<f64>()? / 1e6)
    }

    fn write(
        &self,
        report: &Report,
        what: &str,
        node: &Server,
        command: impl Fn(u32) -> Value + Sync,
    ) -> Result<()> {
        let began = Instant::now();
        let write = |first: u32| -> Result<Vec<f64>> {
            let counts =
                (first..).step_by(WRITERS as usize).take_while(|_| began.elapsed() < WRITING);
            let time = |count| {
                let (body, asked_at) = (command(count).to_string(), Instant::now());
                node.as_admin(&self.token, "/api/v1/commands", Some(&body))?;
                Ok(asked_at.elapsed().as_secs_f64() * 1e3)
            };
            counts.map(time).collect()
        };
        let waits = thread::scope(|scope| {
            let writers =
                Vec::from_iter((0..WRITERS).map(|first| scope.spawn(move || write(first))));
            writers
                .into_iter()
                .map(|it| it.join().map_err(|_| "A writer panicked.")?)
                .collect::<Result<Vec<_>>>()
        })?
        .concat();
        let rate = waits.len() as f64 / began.elapsed().as_secs_f64();
        report.note(
            what,
            (rate, "a second"),
            &format!("median {:.1} ms, with {WRITERS} at once", median(waits)),
        );
        Ok(())
    }
}
