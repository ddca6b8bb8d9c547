//! The provider, who uses which of its models, and the budget.

use api::{
    commands::{Command, SetModelBudget, SetModelRouting},
    views::{Budget, ModelsPage, Routing},
};
use leptos::prelude::*;

use super::Provider;
use crate::components::{
    PageHead, Panel,
    forms::{Form, NumberField, Submit, Switch, TextField},
    part,
};

pub fn models(page: Memo<Box<ModelsPage>>) -> AnyView {
    let ModelsPage { routing, budget, .. } = *page.get_untracked();
    view! {
        <PageHead title="Models" lede="Rules decide by default. With a model, residents reason and talk, and never cost more than you allow." />
        <div class="columns">
            <div class="column">
                <Provider provider=Memo::new(move |_| page.read().provider.clone()) />
                {uses(page)}
            </div>
            <div class="column">{budget_form(budget)}{router(routing)}</div>
        </div>
    }
    .into_any()
}

fn uses(page: Memo<Box<ModelsPage>>) -> AnyView {
    let decisions: fn(bool) -> Command =
        |on| SetModelRouting { decisions: Some(on), ..Default::default() }.into();
    let talk: fn(bool) -> Command =
        |on| SetModelRouting { talk: Some(on), ..Default::default() }.into();
    let reflections: fn(bool) -> Command =
        |on| SetModelRouting { reflections: Some(on), ..Default::default() }.into();
    let background: fn(bool) -> Command =
        |on| SetModelRouting { background: Some(on), ..Default::default() }.into();
    view! {
        <Panel title="What it is used for">
            <p class="hint">"Whispers always go to the model, and go first. The rest takes at most three quarters of the budget."</p>
            <Switch label="Decisions" hint="It picks among the steps that are open to a resident, and words their goal, which is public." on=part!(page.routing.decisions) set=Some(decisions) />
            <Switch label="Talk between residents" hint="Its words appear in the public feed, marked as a model's." on=part!(page.routing.talk) set=Some(talk) />
            <Switch label="Reflections" hint="It words what a resident makes of their recent life." on=part!(page.routing.reflections) set=Some(reflections) />
            <Switch label="The background tier" hint="While this is off they go by the rules, in whispers too." on=part!(page.routing.background) set=Some(background) />
        </Panel>
    }
    .into_any()
}

fn budget_form(budget: Budget) -> AnyView {
    let submit = Submit::command("Saved.", |entries| {
        Ok(SetModelBudget {
            calls_per_hour: Some(entries.number("calls_per_hour")?),
            tokens_per_day: Some(entries.number("tokens_per_day")?),
            concurrency: Some(entries.number("concurrency")?),
            timeout_seconds: Some(entries.number("timeout_seconds")?),
        })
    });
    view! {
        <Panel title="Budget">
            <Form id="budget" submit button="Save budget">
                <div class="field-row">
                    <NumberField name="calls_per_hour" label="Calls an hour" value=budget.calls_per_hour hint="Retries count." />
                    <NumberField name="tokens_per_day" label="Tokens a day" value=budget.tokens_per_day hint="Prompts and replies together." />
                </div>
                <div class="field-row">
                    <NumberField name="concurrency" label="Calls at once" value=budget.concurrency hint="1 to 16." />
                    <NumberField name="timeout_seconds" label="Seconds to wait" value=budget.timeout_seconds hint="For each call, up to 300." />
                </div>
            </Form>
        </Panel>
    }
    .into_any()
}

fn router(Routing { residents, heroes, .. }: Routing) -> AnyView {
    let submit = Submit::command("Saved.", |entries| {
        Ok(SetModelRouting {
            resident_model: Some(entries.text("resident_model")),
            resident_memories: Some(entries.number("resident_memories")?),
            resident_tokens: Some(entries.number("resident_tokens")?),
            hero_model: Some(entries.text("hero_model")),
            hero_memories: Some(entries.number("hero_memories")?),
            hero_tokens: Some(entries.number("hero_tokens")?),
            ..Default::default()
        })
    });
    let blank = "Blank for the provider's.";
    view! {
        <Panel title="Router">
            <Form id="router" submit button="Save router">
                <div class="field-row">
                    <TextField name="resident_model" label="Residents' model" value=residents.model hint=blank />
                    <NumberField name="resident_memories" label="Residents' memories" value=residents.memories hint="In a prompt: 1 to 50." />
                    <NumberField name="resident_tokens" label="Residents' tokens" value=residents.tokens hint="In a reply: 64 to 2,048." />
                </div>
                <div class="field-row">
                    <TextField name="hero_model" label="Heroes' model" value=heroes.model hint=blank />
                    <NumberField name="hero_memories" label="Heroes' memories" value=heroes.memories hint="1 to 100." />
                    <NumberField name="hero_tokens" label="Heroes' tokens" value=heroes.tokens hint="64 to 4,096." />
                </div>
            </Form>
        </Panel>
    }
    .into_any()
}
