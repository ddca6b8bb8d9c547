//! A scene with a model, and what tests of residents' minds do most.

use api::{
    Caller, DeskTopic, HistorySpan, Topic,
    views::{
        DecisionView, MemorySource, PromptView, ProviderView, Restricted, UsagePage, WhisperView,
    },
};
use serde_json::{Value, json};
use terms::{ProposalState, ResidentId};
use testbed::{ScriptedModel, eventually};

use crate::scene::Scene;

pub const KEY: &str = "SECRET-key-0123";
/// Each before any that it refers to.
pub const MIND_TABLES: [&str; 5] =
    ["erasures", "model_usage", "model_prompts", "mind_requests", "whispers"];

pub async fn model_is_called(model: &ScriptedModel, times: usize) {
    eventually("a call", async || (model.calls().len() >= times).then_some(())).await;
}

/// All that its last call was told.
pub fn last_prompt(model: &ScriptedModel) -> String {
    model.calls().last().unwrap().json()["messages"].to_string()
}

impl Scene {
    /// It is asked only what a test asks.
    pub async fn with_model(&self) -> ScriptedModel {
        let model = ScriptedModel::start();
        self.set(
            "set_model_routing",
            json!({"decisions": false, "talk": false, "reflections": false}),
        )
        .await;
        self.set(
            "set_model_provider",
            json!({"url": format!("{}/v1", model.url), "model": "small", "api_key": KEY}),
        )
        .await;
        model
    }

    /// Returns the id of whatever it made.
    pub async fn set(&self, command: &str, mut fields: Value) -> u64 {
        fields["type"] = command.into();
        self.must(&self.admin, fields).await.id.unwrap_or(0)
    }

    /// A resident who is never asleep and in no party, once they are in the world.
    pub async fn newcomer(&self, name: &str, tier: &str) -> u64 {
        self.set("set_community_switches", json!({"automatic_parties": false})).await;
        let hours = json!({"from": 0, "until": 0});
        let id = self
            .set("create_resident", json!({"name": name, "tier": tier, "waking_hours": hours}))
            .await;
        self.served.advance(2).await.unwrap();
        id
    }

    pub async fn whisper(&self, caller: &Caller, resident: u64, text: &str) -> u64 {
        self.must(caller, json!({"type": "whisper", "resident": resident, "text": text}))
            .await
            .id
            .unwrap()
    }

    pub async fn whispers(&self, caller: &Caller, resident: u64) -> Vec<WhisperView> {
        let detail = self.backend.resident(caller, ResidentId(resident as u32)).await.unwrap();
        detail.conversation.unwrap().whispers
    }

    /// Has the world commit, so that it need not wait for a beat.
    pub async fn once_settled(&self, caller: &Caller, resident: u64, id: u64) -> WhisperView {
        eventually("an answer", async || {
            self.served.advance(0).await.unwrap();
            let mut whispers = self.whispers(caller, resident).await.into_iter();
            whispers.find(|it| it.id.0 == id && it.state != ProposalState::Pending)
        })
        .await
    }

    pub async fn ask(&self, caller: &Caller, resident: u64, text: &str) -> WhisperView {
        self.once_settled(caller, resident, self.whisper(caller, resident, text).await).await
    }

    pub async fn queue_empties(&self) {
        eventually("the queue to empty", async || {
            self.served.advance(0).await.unwrap();
            (self.usage().await.waiting == 0).then_some(())
        })
        .await;
    }

    pub async fn decided(&self, resident: u64) -> DecisionView {
        self.set("decide_now", json!({"resident": resident})).await;
        self.queue_empties().await;
        self.resident(resident).await.staff.unwrap().decision.unwrap()
    }

    /// The latest first.
    pub async fn memories_from(&self, resident: u64, source: MemorySource) -> Vec<String> {
        let memories = self.resident(resident).await.staff.unwrap().memories.into_iter();
        memories.filter(|it| it.source == source).map(|it| it.text.to_string()).collect()
    }

    pub async fn desk(&self, topic: DeskTopic) -> Restricted {
        self.backend.page(&self.admin, &Topic::Desk(topic)).await.unwrap().restricted.unwrap()
    }

    pub async fn usage(&self) -> UsagePage {
        let Restricted::Usage(page) = self.desk(DeskTopic::Usage(HistorySpan::Day)).await else {
            panic!()
        };
        page
    }

    pub async fn prompts(&self) -> Vec<PromptView> {
        let Restricted::Prompts(log) = self.desk(DeskTopic::Prompts { before: None }).await else {
            panic!()
        };
        log.items
    }

    pub async fn provider(&self) -> ProviderView {
        *self.backend.settings(&self.admin).await.unwrap().model_provider
    }
}
