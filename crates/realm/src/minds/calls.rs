//! One call's two entries in the ledger. It is paid for in full before it is made, and what it did
//! not use is given back afterwards, so the budget holds whatever becomes of this process.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use api::{PromptId, Purpose, views::Budget};
use minds::{Answer, Completion, Fault, Prompt, Provider, Request, Setback};
use terms::{ProposalState, WallTime};

use super::{Minds, settings::ModelSettings};
use crate::{
    StoreError,
    store::{PromptRecord, QueuedRequest, Usage, Writer},
};

pub const HOUR: Duration = Duration::from_secs(60 * 60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// What nobody asked for leaves a quarter of the budget for those who do.
pub fn unasked_share(whole: u32) -> u32 {
    whole - whole / 4
}

pub struct Reservation {
    pub prompt: PromptId,
    at: WallTime,
    purpose: Purpose,
    tokens: u64,
}

pub struct Landing {
    provider: Arc<Provider>,
    result: Result<Completion, Setback>,
    took: Duration,
}

impl Landing {
    pub async fn of(provider: Arc<Provider>, prompt: &Prompt) -> Self {
        let started = Instant::now();
        let result = provider.complete(prompt).await;
        Self { provider, result, took: started.elapsed() }
    }

    pub fn said(&self) -> Result<&str, Fault> {
        let completion = self.result.as_ref().map_err(|setback| setback.fault)?;
        completion.said.as_deref().map_err(|fault| *fault)
    }
}

/// `queued` is `None` for a test or a narration.
pub async fn reserve(
    writer: &mut Writer,
    budget: Budget,
    (Request { question, prompt }, queued): (&Request, Option<&QueuedRequest>),
    now: WallTime,
) -> Result<Result<Reservation, Fault>, StoreError> {
    let is_unasked = queued.is_some_and(|queued| queued.priority.is_unasked());
    let allowed = |whole| i64::from(if is_unasked { unasked_share(whole) } else { whole });
    let (purpose, tokens) = (question.purpose(), prompt.tokens_at_most());
    let more = Usage { calls: 1, tokens: tokens.cast_signed(), ..Usage::default() };
    if writer.usage_within(HOUR, now).await?.calls + more.calls > allowed(budget.calls_per_hour) {
        return Ok(Err(Fault::NoCallsLeft));
    } else if writer.usage_within(DAY, now).await?.tokens + more.tokens
        > allowed(budget.tokens_per_day)
    {
        return Ok(Err(Fault::NoTokensLeft));
    }
    writer.add_usage(now, purpose, more).await?;
    let record = PromptRecord {
        purpose,
        resident: queued.map(|queued| queued.resident),
        model: prompt.model.clone(),
        messages: prompt.messages.clone(),
        reply: None,
        state: ProposalState::Pending,
        outcome: "Waiting for the reply.".to_owned(),
        tokens,
        milliseconds: 0,
    };
    let prompt =
        writer.insert_prompt(queued.and_then(|queued| queued.whisper), &record, now).await?;
    Ok(Ok(Reservation { prompt, at: now, purpose, tokens }))
}

impl Reservation {
    pub async fn settle(
        &self,
        writer: &mut Writer,
        landing: &Landing,
        fault: Option<Fault>,
    ) -> Result<(), StoreError> {
        let tokens = match &landing.result {
            Ok(completion) => completion.tokens,
            Err(setback) if setback.fault.may_have_cost() => self.tokens,
            Err(_) => 0,
        };
        let milliseconds = landing.took.as_millis() as u64;
        let correction = Usage {
            calls: 0,
            failures: fault.is_some().into(),
            tokens: tokens.cast_signed() - self.tokens.cast_signed(),
            milliseconds: milliseconds.cast_signed(),
        };
        writer.add_usage(self.at, self.purpose, correction).await?;
        let edit = |record: &mut PromptRecord| {
            record.reply = landing.result.as_ref().ok().map(|completion| completion.raw.clone());
            (record.tokens, record.milliseconds) = (tokens, milliseconds);
            (record.state, record.outcome) = match fault {
                Some(fault) => (ProposalState::Failed, fault.to_string()),
                None => (ProposalState::Confirmed, "The reply was sound.".to_owned()),
            };
        };
        writer.edit_prompt(self.prompt, edit).await
    }
}

impl Minds {
    /// Tells the gate and the health checks how a call went.
    pub(super) fn note(&self, landing: &Landing, fault: Option<Fault>) {
        let state = &mut *self.state.lock();
        if !state.provider.as_ref().is_some_and(|current| Arc::ptr_eq(current, &landing.provider)) {
            return;
        }
        state.gate.note(landing.result.as_ref().err().copied(), self.clock.now());
        state.traffic.model_calls += 1;
        state.traffic.model_failures += u64::from(fault.is_some());
        if let Some(new) = fault.filter(|_| fault != state.traffic.model_fault) {
            tracing::warn!(cause = %new, "a call to the model failed, so the rules decide");
        }
        state.traffic.model_fault = fault.or(state.traffic.model_fault);
        state.went_well = Some(fault.is_none());
    }

    /// One that does not go through the queue.
    pub(super) async fn call(
        &self,
        settings: &ModelSettings,
        request: &Request,
        provider: Arc<Provider>,
    ) -> Result<Result<Answer, Fault>, StoreError> {
        let mut writer = self.store.write().await?;
        let reservation =
            match reserve(&mut writer, settings.budget, (request, None), self.clock.now()).await? {
                Ok(reservation) => reservation,
                Err(fault) => return Ok(Err(fault)),
            };
        writer.commit().await?;
        let landing = Landing::of(provider, &request.prompt).await;
        let answer = landing.said().and_then(|said| request.question.read(said));
        let fault = answer.as_ref().err().copied();
        if fault.is_none() {
            self.state.lock().gate = minds::Gate::default();
        }
        self.note(&landing, fault);
        let mut writer = self.store.write().await?;
        reservation.settle(&mut writer, &landing, fault).await?;
        writer.commit().await?;
        Ok(answer)
    }
}
