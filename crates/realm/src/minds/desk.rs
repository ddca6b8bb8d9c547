//! What admins are shown of models: the provider, its usage and its prompts.

use std::collections::BTreeMap;

use api::{
    Gauge, Health, HistorySpan, PromptId, Purpose, duration_in_words,
    views::{Chart, List, ModelsPage, PromptView, ProviderView, PurposeUsage, UsagePage},
};
use terms::ProposalState;

use super::{
    Minds,
    calls::{DAY, HOUR},
    commands::LAST_TEST,
};
use crate::{
    StoreError,
    public::Mirror,
    store::{Priority, PromptRecord, Usage},
};

const PROMPTS_LISTED: u32 = 20;
/// No call takes this long, so one that is still waiting was cut off by a restart.
const LOST_AFTER: std::time::Duration = std::time::Duration::from_secs(330);

/// How the provider is doing, if it is in use, and that in words.
pub type Standing = (Option<Health>, String);

impl Minds {
    pub async fn provider_view(&self) -> Result<ProviderView, StoreError> {
        // Another node may have just changed the settings.
        self.refresh().await?;
        let test = self.store.read().await?.named(LAST_TEST).await?;
        let (settings, (health, standing)) = (self.settings(), self.standing());
        let provider = settings.provider.as_ref();
        Ok(ProviderView {
            kind: provider.map(|provider| provider.kind),
            site: provider
                .and_then(|provider| provider.url())
                .map(|url| url.site())
                .unwrap_or_default(),
            model: provider.map(|provider| provider.model.clone()).unwrap_or_default(),
            has_key: provider.is_some_and(|provider| provider.key.is_some()),
            enabled: provider.is_some_and(|provider| provider.enabled),
            health,
            standing,
            test,
        })
    }

    /// The node that holds the world makes the calls, so it knows how they go.
    fn standing(&self) -> Standing {
        let (own, told) = (self.own_standing(), self.state.lock().told_standing.clone());
        told.filter(|told| told.0.is_some() && own.0.is_some()).unwrap_or(own)
    }

    pub fn hear_standing(&self, told: Option<Standing>) {
        self.state.lock().told_standing = told;
    }

    pub fn own_standing(&self) -> Standing {
        let (state, now) = (self.state.lock(), self.clock.now());
        let by_rules =
            |cause: &str| (None, format!("{cause} Residents decide and talk by the rules."));
        match (&state.settings.provider, state.gate.closed_until(now), state.traffic.model_fault) {
            (None, ..) => by_rules("There is no provider."),
            (Some(provider), ..) if !provider.enabled => by_rules("The provider is switched off."),
            _ if !state.settings.is_on() => by_rules("No model is chosen yet."),
            (_, Some((until, fault)), _) => {
                let wait = duration_in_words(until.since(now));
                (Some(Health::Down), format!("{fault} The rules decide for the next {wait}."))
            }
            (.., Some(fault)) if state.went_well == Some(false) => {
                (Some(Health::Degraded), format!("The last call failed. {fault}"))
            }
            _ if state.went_well.is_none() => {
                (Some(Health::Fine), "It has not been called since it was last set.".to_owned())
            }
            _ => (Some(Health::Fine), "The last call went well.".to_owned()),
        }
    }

    pub async fn models_page(&self) -> Result<ModelsPage, StoreError> {
        let (provider, settings) = (self.provider_view().await?, self.settings());
        Ok(ModelsPage { provider, routing: settings.routing.clone(), budget: settings.budget })
    }

    pub async fn usage_page(&self, span: HistorySpan) -> Result<UsagePage, StoreError> {
        self.refresh().await?;
        let (mut reader, now) = (self.store.read().await?, self.clock.now());
        let from = span.start_of_step(now).before(span.step() * (span.points() - 1));
        let mut points = vec![Usage::default(); span.points() as usize];
        let mut purposes = BTreeMap::<Purpose, Usage>::new();
        for (place, purpose, usage) in reader.usage_by_step(from, span.step()).await? {
            for sum in
                points.get_mut(place).into_iter().chain([purposes.entry(purpose).or_default()])
            {
                sum.calls += usage.calls;
                sum.failures += usage.failures;
                sum.tokens += usage.tokens;
                sum.milliseconds += usage.milliseconds;
            }
        }
        let chart = |gauge: Gauge, read: fn(&Usage) -> Option<i64>| Chart {
            id: gauge as u32,
            gauge,
            means: points.iter().map(|usage| read(usage).map(i64::unsigned_abs)).collect(),
            extremes: Vec::new(),
        };
        let purpose = |(purpose, usage): (_, Usage)| {
            let [calls, failures, tokens] =
                [usage.calls, usage.failures, usage.tokens].map(i64::unsigned_abs);
            PurposeUsage { purpose, calls, failures, tokens }
        };
        Ok(UsagePage {
            budget: self.settings().budget,
            calls_last_hour: reader.usage_within(HOUR, now).await?.calls as u32,
            tokens_last_day: reader.usage_within(DAY, now).await?.tokens.unsigned_abs(),
            waiting: reader.count_requests(Priority::Whisper).await? as u32,
            span,
            from,
            charts: vec![
                chart(Gauge::ModelCalls, |usage| Some(usage.calls)),
                chart(Gauge::ModelFailures, |usage| Some(usage.failures)),
                chart(Gauge::ModelTokens, |usage| Some(usage.tokens)),
                chart(Gauge::ModelTime, |usage| usage.milliseconds.checked_div(usage.calls)),
            ],
            purposes: purposes.into_iter().map(purpose).collect(),
        })
    }

    pub async fn prompts_page(
        &self,
        before: Option<PromptId>,
        mirror: &Mirror,
    ) -> Result<List<PromptView>, StoreError> {
        let prompts = self.store.read().await?.prompts(before, PROMPTS_LISTED + 1).await?;
        let (projection, now) = (mirror.read(), self.clock.now());
        let view = |(id, at, record)| {
            let PromptRecord {
                purpose,
                resident,
                model,
                messages,
                reply,
                state,
                outcome,
                tokens,
                milliseconds,
            } = record;
            let (state, outcome) = match state {
                ProposalState::Pending if now.since(at) > LOST_AFTER => {
                    (ProposalState::Failed, "The server stopped before the reply came.".to_owned())
                }
                _ => (state, outcome),
            };
            let resident = resident.and_then(|id| projection.mention(id));
            PromptView {
                id,
                at,
                purpose,
                resident,
                model,
                messages,
                reply,
                state,
                outcome,
                tokens,
                milliseconds,
            }
        };
        Ok(List::page(prompts.into_iter().map(view).collect(), PROMPTS_LISTED as usize, |it| {
            it.id.0
        }))
    }
}
