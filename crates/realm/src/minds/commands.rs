//! Carries out commands about the provider, the router and the budget. None needs the world's lease.

use std::ops::ControlFlow;

use api::{
    Code, Refusal,
    commands::{ModelCommand, Outcome},
    views::ProviderTest,
};
use minds::{Fault, Request};
use terms::Tier;

use super::{Minds, settings::ModelSettings};
use crate::{
    Realm,
    commands::{Done, Ticket},
    store::Writer,
};

pub(super) const LAST_TEST: &str = "model_test";

impl Realm {
    pub(crate) async fn change_models(
        &self,
        ticket: Ticket,
        command: ModelCommand,
    ) -> Result<Outcome, Refusal> {
        let mut writer = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        let result = if let ModelCommand::TestModelProvider(_) = command {
            // It is slow, so it lets go of the store's one writer, and a repeat may finish meanwhile.
            drop(writer);
            let result = Box::pin(self.minds.test()).await;
            writer = match self.begin(&ticket).await? {
                ControlFlow::Continue(writer) => writer,
                ControlFlow::Break(earlier) => return Ok(earlier),
            };
            result
        } else {
            apply(&mut writer, command).await
        };
        let answer = self.conclude(&ticket, writer, result).await?;
        if let Err(error) = self.minds.refresh().await {
            tracing::warn!(%error, "could not read the models' settings back");
        }
        Ok(answer)
    }
}

async fn apply(writer: &mut Writer, command: ModelCommand) -> Result<Done, Refusal> {
    let mut settings = ModelSettings::read(writer).await?;
    let server =
        |settings: &ModelSettings| settings.provider.as_ref().map(|it| (it.kind, it.url()));
    let before = server(&settings);
    let done = match command {
        ModelCommand::SetModelProvider(set) => settings.set_provider(set)?,
        ModelCommand::SetModelRouting(set) => settings.set_routing(set)?,
        ModelCommand::SetModelBudget(set) => settings.set_budget(set)?,
        ModelCommand::RemoveModelProvider(_) => {
            settings.provider = None;
            Done::new("Removed the model provider.")
        }
        ModelCommand::TestModelProvider(_) => return Err(Refusal::internal()),
    };
    if server(&settings) != before {
        writer.set_named(LAST_TEST, &None::<ProviderTest>).await?;
    }
    settings.save(writer).await?;
    Ok(done)
}

impl Minds {
    /// It does not wait for the breaker: the owner wants to know how things stand now.
    async fn test(&self) -> Result<Done, Refusal> {
        let busy =
            |_| Refusal::new(Code::Busy, "The provider is already being tested. Wait for that.");
        let _alone = self.testing.try_lock().map_err(busy)?;
        self.refresh().await?;
        let provider = self.state.lock().provider.clone();
        let provider =
            provider.ok_or_else(|| Refusal::new(Code::WrongState, "Set a provider first."))?;
        let (settings, listed) = (self.settings(), provider.models().await);
        let verdict = match (settings.route_if_on(Tier::Resident), &listed) {
            (None, Ok(_)) => Ok("The provider answers. Choose one of its models.".to_owned()),
            (None, Err(setback)) => Err(setback.fault),
            // Some providers keep no list, and still chat.
            (Some(route), _) => {
                let request = Request::test(&route);
                let mut tried = self.call(&settings, &request, provider.clone()).await?;
                if tried == Err(Fault::OtherLimitName) {
                    tried = self.call(&settings, &request, provider).await?;
                }
                tried.map(|_| {
                    format!("“{}” answered, and kept to the JSON that was asked for.", route.model)
                })
            }
        };
        let test = ProviderTest {
            at: self.clock.now(),
            passed: verdict.is_ok(),
            verdict: verdict.unwrap_or_else(|fault| fault.to_string()),
            models: listed.unwrap_or_default(),
        };
        let mut writer = self.store.write().await?;
        writer.set_named(LAST_TEST, &Some(&test)).await?;
        writer.commit().await?;
        match test.passed {
            true => Ok(Done::new("Tested the model provider.")),
            false => Err(Refusal::new(Code::Undelivered, test.verdict)),
        }
    }
}
