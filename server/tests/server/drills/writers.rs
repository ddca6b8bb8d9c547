//! Writes all the while, keeps a record of what was acknowledged, and checks the realm against it.
//!
//! A command with no answer is given again under the same key, on the next node. Each makes something
//! with a name of its own, so one that was carried out twice would be refused the second time.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use testbed::eventually;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::cluster::{Cluster, RESIDENTS};
use crate::site::{PASSWORD, client};

/// Each with its rest between commands, in milliseconds. The first goes through the world's thread.
const KINDS: [(&str, u64); 3] =
    [("create_resident", 40), ("create_resident", 70), ("create_account", 500)];
const PATIENCE: Duration = Duration::from_secs(3);
const PREFIX: &str = "Drill";

#[derive(Default)]
pub struct Record {
    /// By the command and the name, each with its id.
    acknowledged: BTreeMap<(&'static str, String), u64>,
    world_answered_at: Option<Instant>,
    pub longest_pause: Duration,
    pub repeats: u32,
    pub refusals: BTreeSet<String>,
}

pub struct Writers {
    record: Arc<Mutex<Record>>,
    stop: CancellationToken,
    tasks: JoinSet<()>,
}

impl Writers {
    pub fn start(cluster: &Cluster) -> Self {
        let mut writers =
            Self { record: Arc::default(), stop: CancellationToken::new(), tasks: JoinSet::new() };
        for (index, (kind, rest)) in KINDS.into_iter().enumerate() {
            let (record, stop) = (writers.record.clone(), writers.stop.clone());
            let (urls, token, client) = (cluster.urls.clone(), cluster.token.clone(), client());
            writers.tasks.spawn(async move {
                let mut turn = index;
                for count in (index..).step_by(KINDS.len()).take_while(|_| !stop.is_cancelled()) {
                    let (name, command) = command(kind, count);
                    let id = loop {
                        turn += 1;
                        let url =
                            Some(urls.lock()).map(|all| all[turn % all.len()].clone()).unwrap();
                        let request =
                            client.post(format!("{url}/api/v1/commands")).bearer_auth(&token);
                        let answer = async {
                            request.timeout(PATIENCE).json(&command).send().await?.json().await
                        };
                        match record_answer(&record, answer.await.ok()) {
                            Some(id) => break id,
                            None => tokio::time::sleep(Duration::from_millis(50)).await,
                        }
                    };
                    record.lock().acknowledge(kind, name, id);
                    tokio::time::sleep(Duration::from_millis(rest)).await;
                }
            });
        }
        writers
    }

    /// Until the world has acknowledged this many more.
    pub async fn go_on_for(&mut self, writes: usize) {
        let count =
            |record: &Record| record.acknowledged.keys().filter(|it| it.0 == KINDS[0].0).count();
        let until = count(&self.record.lock()) + writes;
        eventually("writes", async || {
            assert!(self.tasks.try_join_next().is_none(), "a writer has failed");
            (count(&self.record.lock()) >= until).then_some(())
        })
        .await;
    }

    /// Lets each see its last command through. The realm must then hold exactly what was acknowledged.
    pub async fn check(
        mut self,
        cluster: &Cluster<'_>,
        nodes: impl IntoIterator<Item = usize>,
    ) -> Record {
        self.stop.cancel();
        while let Some(ended) = self.tasks.join_next().await {
            ended.unwrap();
        }
        let record = std::mem::take(&mut *self.record.lock());
        for admin in nodes.into_iter().map(|index| cluster.admin(index)) {
            let accounts = admin.json("/api/v1/settings").await["accounts"].take();
            let mut found =
                Vec::from_iter(named("create_account", &accounts).filter(|it| it.1 > 1));
            let mut next = Some(String::new());
            while let Some(cursor) = next {
                let page = admin.json(&format!("/api/v1/residents?limit=500{cursor}")).await;
                found.extend(
                    named("create_resident", &page["items"]).filter(|it| it.1 > RESIDENTS as u64),
                );
                next = page["next"].as_str().map(|it| format!("&cursor={it}"));
            }
            found.sort();
            assert!(
                found == Vec::from_iter(record.acknowledged.clone()),
                "{} has other writes",
                admin.url
            );
        }
        let audited = "SELECT COUNT(*) FROM audit WHERE command IN ('create_resident', 'create_account') AND via = 'api'";
        assert_eq!(
            cluster.database.execute(audited).await,
            [record.acknowledged.len().to_string()]
        );
        println!(
            "  {} writes acknowledged, none lost or doubled; {} attempts had to be repeated",
            record.acknowledged.len(),
            record.repeats
        );
        record
    }
}

impl Record {
    fn acknowledge(&mut self, kind: &'static str, name: String, id: u64) {
        self.acknowledged.insert((kind, name), id);
        if kind == KINDS[0].0
            && let Some(last) = self.world_answered_at.replace(Instant::now())
        {
            self.longest_pause = self.longest_pause.max(last.elapsed());
        }
    }
}

fn record_answer(record: &Mutex<Record>, answer: Option<Value>) -> Option<u64> {
    let (id, mut record) = (answer.as_ref().and_then(|it| it["id"].as_u64()), record.lock());
    if let Some(refusal) = answer.filter(|_| id.is_none()) {
        assert_eq!(refusal["error"]["code"], "unavailable", "{refusal}");
        record.refusals.insert(refusal["error"]["message"].as_str().unwrap().to_owned());
    }
    record.repeats += u32::from(id.is_none());
    id
}

fn command(kind: &str, count: usize) -> (String, Value) {
    let letters =
        count.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    let name = format!("{PREFIX}{letters}");
    let mut command = json!({"type": kind, "name": name, "idempotency_key": name});
    if kind == "create_account" {
        (command["role"], command["password"]) = (json!("player"), json!(PASSWORD));
    }
    (name, command)
}

fn named<'a>(
    kind: &'static str,
    list: &'a Value,
) -> impl Iterator<Item = ((&'static str, String), u64)> + 'a {
    let all = list.as_array().unwrap().iter();
    all.map(move |it| ((kind, it["name"].as_str().unwrap().to_owned()), it["id"].as_u64().unwrap()))
}
