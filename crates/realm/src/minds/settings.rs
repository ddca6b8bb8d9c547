//! What the owner has set about models, and the router that follows from it.

use std::time::Duration;

use api::{
    ProviderKind, Refusal, Secret,
    commands::{SetModelBudget, SetModelProvider, SetModelRouting},
    limits::{
        API_KEY_CHARACTERS, CALL_SECONDS, CALLS_AT_ONCE, CALLS_PER_HOUR, HERO_MEMORIES,
        HERO_TOKENS, MODEL_NAME_CHARACTERS, RESIDENT_MEMORIES, RESIDENT_TOKENS, TOKENS_PER_DAY,
    },
    views::{Budget, Route, Routing},
};
use minds::Provider;
use probe::outbound::SecretUrl;
use serde::{Deserialize, Serialize};
use terms::{Keyword, Tier};

use crate::{
    StoreError,
    commands::Done,
    store::{Reader, Writer},
    text::{self, on_or_off, within},
};

const NAME: &str = "models";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelSettings {
    pub provider: Option<ProviderSettings>,
    pub routing: Routing,
    pub budget: Budget,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProviderSettings {
    pub kind: ProviderKind,
    url: Secret,
    pub key: Option<Secret>,
    /// Blank until one is chosen.
    pub model: String,
    pub enabled: bool,
}

impl ProviderSettings {
    pub fn url(&self) -> Option<SecretUrl> {
        self.url.expose().parse().ok()
    }
}

impl ModelSettings {
    pub async fn read(reader: &mut Reader) -> Result<Self, StoreError> {
        reader.named(NAME).await
    }

    pub async fn save(&self, writer: &mut Writer) -> Result<(), StoreError> {
        writer.set_named(NAME, self).await
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.budget.timeout_seconds.into())
    }

    pub fn connect(&self) -> Option<Provider> {
        let provider = self.provider.as_ref()?;
        Some(Provider::new(provider.kind, provider.url()?, provider.key.clone(), self.timeout()))
    }

    pub fn is_on(&self) -> bool {
        self.route(Tier::Resident).or(self.route(Tier::Hero)).is_some()
    }

    /// `None` where the rules decide.
    pub fn route(&self, tier: Tier) -> Option<Route> {
        let is_routed = tier != Tier::Background || self.routing.background;
        self.route_if_on(tier)
            .filter(|_| is_routed && self.provider.as_ref().is_some_and(|it| it.enabled))
    }

    pub fn route_if_on(&self, tier: Tier) -> Option<Route> {
        let route = if tier == Tier::Hero { &self.routing.heroes } else { &self.routing.residents };
        let model =
            [&route.model, &self.provider.as_ref()?.model].into_iter().find(|it| !it.is_empty())?;
        Some(Route { model: model.clone(), ..*route })
    }

    pub fn set_provider(&mut self, set: SetModelProvider) -> Result<Done, Refusal> {
        let SetModelProvider { url, kind, model, api_key, enabled } = set;
        let mut provider = match url.filter(|url| !url.expose().trim().is_empty()) {
            Some(url) => self.moved_to(&url)?,
            None => self
                .provider
                .clone()
                .ok_or_else(|| Refusal::invalid("url", "Give the provider's address."))?,
        };
        provider.kind = kind.unwrap_or(provider.kind);
        provider.enabled = enabled.unwrap_or(provider.enabled);
        provider.model = model_name("model", model, &provider.model)?;
        if let Some(key) = api_key {
            provider.key = checked_key(&key)?;
        }
        let summary = format!(
            "Set the model provider {}: {}, with the model “{}”.",
            on_or_off(provider.enabled),
            provider.kind.label(),
            provider.model
        );
        self.provider = Some(provider);
        Ok(Done::new(summary))
    }

    /// The key goes along only to the same server.
    fn moved_to(&self, url: &Secret) -> Result<ProviderSettings, Refusal> {
        let url: SecretUrl =
            url.expose().parse().map_err(|cause| Refusal::invalid("url", cause))?;
        // People paste the whole address of a chat as often as its root.
        let url = url.without_ending("/chat/completions").without_ending("/api/chat");
        let before = self.provider.as_ref();
        let is_same_server =
            |before: &&ProviderSettings| before.url().is_some_and(|it| it.is_same_origin(&url));
        Ok(ProviderSettings {
            kind: if url.has_path() { ProviderKind::OpenAi } else { ProviderKind::Ollama },
            url: Secret::new(url.expose()),
            key: before.filter(is_same_server).and_then(|before| before.key.clone()),
            model: before.map(|before| before.model.clone()).unwrap_or_default(),
            enabled: true,
        })
    }

    pub fn set_routing(&mut self, set: SetModelRouting) -> Result<Done, Refusal> {
        let Routing { residents, heroes, background, decisions, talk, reflections } = &self.routing;
        let number = |field, given: Option<u32>, before, range| {
            within(field, given.unwrap_or(before), range)
        };
        self.routing = Routing {
            residents: Route {
                model: model_name("resident_model", set.resident_model, &residents.model)?,
                memories: number(
                    "resident_memories",
                    set.resident_memories,
                    residents.memories,
                    RESIDENT_MEMORIES,
                )?,
                tokens: number(
                    "resident_tokens",
                    set.resident_tokens,
                    residents.tokens,
                    RESIDENT_TOKENS,
                )?,
            },
            heroes: Route {
                model: model_name("hero_model", set.hero_model, &heroes.model)?,
                memories: number(
                    "hero_memories",
                    set.hero_memories,
                    heroes.memories,
                    HERO_MEMORIES,
                )?,
                tokens: number("hero_tokens", set.hero_tokens, heroes.tokens, HERO_TOKENS)?,
            },
            background: set.background.unwrap_or(*background),
            decisions: set.decisions.unwrap_or(*decisions),
            talk: set.talk.unwrap_or(*talk),
            reflections: set.reflections.unwrap_or(*reflections),
        };
        Ok(Done::new("Set who uses which model, and for what."))
    }

    pub fn set_budget(&mut self, set: SetModelBudget) -> Result<Done, Refusal> {
        let before = self.budget;
        let number = |field, given: Option<u32>, before, range| {
            within(field, given.unwrap_or(before), range)
        };
        self.budget = Budget {
            calls_per_hour: number(
                "calls_per_hour",
                set.calls_per_hour,
                before.calls_per_hour,
                CALLS_PER_HOUR,
            )?,
            tokens_per_day: number(
                "tokens_per_day",
                set.tokens_per_day,
                before.tokens_per_day,
                TOKENS_PER_DAY,
            )?,
            concurrency: number("concurrency", set.concurrency, before.concurrency, CALLS_AT_ONCE)?,
            timeout_seconds: number(
                "timeout_seconds",
                set.timeout_seconds,
                before.timeout_seconds,
                CALL_SECONDS,
            )?,
        };
        let Budget { calls_per_hour: calls, tokens_per_day: tokens, concurrency, .. } = self.budget;
        Ok(Done::new(format!(
            "Allowed {calls} calls an hour, {concurrency} at once, and {tokens} tokens a day."
        )))
    }
}

fn model_name(field: &str, typed: Option<String>, before: &str) -> Result<String, Refusal> {
    text::line(field, typed.as_deref().unwrap_or(before), MODEL_NAME_CHARACTERS)
}

/// It goes into a header.
fn checked_key(typed: &Secret) -> Result<Option<Secret>, Refusal> {
    let key = typed.expose().trim_start_matches('\u{feff}').trim();
    if key.len() > API_KEY_CHARACTERS || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
        let message = format!(
            "A key is up to {API_KEY_CHARACTERS} plain characters, with no space. Paste it again."
        );
        return Err(Refusal::invalid("api_key", message));
    }
    Ok((!key.is_empty()).then(|| Secret::new(key)))
}
