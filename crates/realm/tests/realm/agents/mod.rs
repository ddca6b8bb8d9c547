//! Agents, through the command path and the store.

mod acting;
mod grants;
mod messages;
mod seats;
mod tasks;

use std::{ops::Deref, sync::Arc};

use api::{Backend, Caller, Code, Refusal, Topic};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::scene::{Scene, code, holding};

/// Each before any that it refers to.
pub const AGENT_TABLES: [&str; 9] = [
    "table_residents",
    "agent_inboxes",
    "agent_messages",
    "agent_runs",
    "agent_grants",
    "agent_tasks",
    "agent_quorums",
    "agent_seats",
    "agents",
];

#[derive(Clone)]
pub struct Agent {
    backend: Arc<dyn Backend>,
    caller: Caller,
    pub id: u64,
    pub resident: u32,
    /// The resident's.
    pub name: String,
}

impl Deref for Agent {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.caller
    }
}

impl Agent {
    pub async fn call(&self, name: &str, mut fields: Value) -> Result<Value, Refusal> {
        fields["type"] = json!(name);
        self.backend.execute(self, fields.to_string().as_bytes()).await.map(|it| json!(it))
    }

    pub async fn must(&self, name: &str, fields: Value) -> Value {
        self.call(name, fields.clone())
            .await
            .unwrap_or_else(|refusal| panic!("{name} {fields}: {refusal}"))
    }

    pub async fn does(&self, name: &str) -> Value {
        self.must(name, json!({})).await
    }

    pub async fn refusal(&self, name: &str, fields: Value) -> Option<Code> {
        code(self.call(name, fields).await)
    }

    /// The texts of what is unread.
    pub async fn peek(&self) -> Vec<String> {
        texts(&self.must("inbox", json!({"peek": true})).await["inbox"]["messages"])
    }

    /// What would end a wait now.
    pub async fn calling(&self) -> Vec<Value> {
        self.must("wait", json!({"seconds": 0})).await["inbox"]["messages"]
            .as_array()
            .unwrap()
            .clone()
    }
}

pub fn texts(messages: &Value) -> Vec<String> {
    messages.as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap().to_owned()).collect()
}

impl Scene {
    pub async fn agent(&self, resident: u32, mut fields: Value) -> Agent {
        (fields["type"], fields["name"], fields["resident"]) =
            (json!("create_agent"), json!("Quill"), json!(resident));
        let created = self.must(&self.admin, fields).await;
        let name = self.resident(resident.into()).await.resident.name;
        Agent {
            backend: self.backend.clone(),
            caller: holding(created.token.unwrap()),
            id: created.id.unwrap(),
            resident,
            name,
        }
    }

    pub async fn seated(&self, resident: u32) -> Agent {
        let agent = self.agent(resident, json!({})).await;
        agent.does("take_seat").await;
        agent
    }

    /// A guild as a room, and its members.
    /// With a task, a grant and a run.
    pub async fn keep_an_agent_busy(&self) {
        let agent = self.seated(3).await;
        self.admin_does("create_task", json!({"agent": agent.id, "text": "Dig"})).await;
        self.admin_does("create_grant", json!({"agent": agent.id, "runs": 2})).await;
        agent.does("reserve_run").await;
        agent.does("pause_seat").await;
    }

    fn guild(&self) -> (String, Vec<u32>) {
        let all = self.residents();
        let of = |guild| {
            Vec::from_iter(
                all.iter().filter(|it| it.guild.as_ref() == Some(guild)).map(|it| it.id.0),
            )
        };
        let guild =
            all.iter().filter_map(|it| it.guild.as_ref()).max_by_key(|it| of(it).len()).unwrap();
        (format!("guild:{}", guild.id), of(guild))
    }

    async fn guildmates(&self) -> (String, [Agent; 2]) {
        let (room, members) = self.guild();
        (room, [self.seated(members[0]).await, self.seated(members[1]).await])
    }

    async fn admin_does(&self, name: &str, mut fields: Value) -> u64 {
        fields["type"] = json!(name);
        self.must(&self.admin, fields).await.id.unwrap_or(0)
    }

    async fn tell(&self, agent: &Agent, text: &str) -> u64 {
        self.admin_does("tell_agent", json!({"agent": agent.id, "text": text})).await
    }

    async fn agents_page(&self) -> Value {
        let page = self.backend.page(&self.admin, &Topic::from_href("/agents").unwrap()).await;
        json!(page.unwrap().restricted)["agents"].take()
    }

    /// Returns once the server has it waiting.
    pub async fn start_waiting(&self, agent: &Agent) -> JoinHandle<Result<Value, Refusal>> {
        let listening = async || self.agents_page().await.to_string().matches("Listening").count();
        let (before, agent) = (listening().await, agent.clone());
        let waiting = tokio::spawn(async move { agent.call("wait", json!({})).await });
        testbed::eventually("the wait", async || (listening().await > before).then_some(())).await;
        waiting
    }
}
