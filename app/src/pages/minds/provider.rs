//! The provider: how it is doing, its test, and the models that it offers.

use api::{
    ProviderKind, Secret,
    commands::{Command, RemoveModelProvider, SetModelProvider, TestModelProvider},
    views::{ProviderTest, ProviderView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::components::{
    Badge, Date, Panel, badge, facts,
    forms::{
        Button, CommandButton, Form, Options, SelectField, Submit, Switch, TextField, choices,
        confirm, or_blank,
    },
    overlays, part, redraw, when,
};

#[component]
pub fn Provider(provider: Memo<ProviderView>) -> impl IntoView {
    let overlays = overlays();
    let is_set = move || provider.read().kind.is_some();
    let edit = move || {
        let before = provider.get_untracked();
        overlays.open("Model provider", move || form(before.clone()));
    };
    let label = move || if is_set() { "Edit" } else { "Set up" };
    let actions = view! { <Button label glyph=lu::LuPencil look="small" about="the model provider".to_owned() press=edit /> };
    view! {
        <Panel title="Model provider" actions=Some(actions.into_any())>
            <p class="now" role="status">
                {redraw(part!(provider.health), |health| health.map(badge))}
                <span>{part!(provider.standing)}</span>
            </p>
            {when(is_set, move || details(provider))}
        </Panel>
    }
    .into_any()
}

fn details(provider: Memo<ProviderView>) -> AnyView {
    let overlays = overlays();
    let listed = move || {
        let ProviderView { kind, site, model, has_key, .. } = provider.get();
        vec![
            ("Kind", kind.map(|kind| kind.label().to_owned())),
            ("Server", Some(site)),
            ("Model", Some(if model.is_empty() { "None yet".to_owned() } else { model })),
            ("Key", Some(if has_key { "Stored" } else { "None" }.to_owned())),
        ]
    };
    let enable: fn(bool) -> Command =
        |on| SetModelProvider { enabled: Some(on), ..Default::default() }.into();
    let remove = move || {
        let consequence = "Its address and its key are forgotten, and residents go by the rules.";
        confirm(
            overlays,
            "Remove the provider?".to_owned(),
            consequence,
            ("Remove", "It is removed."),
            RemoveModelProvider {}.into(),
        );
    };
    let offers = Memo::new(move |_| {
        let ProviderView { model: chosen, test, .. } = provider.get();
        let offer = |model: String| {
            let choose = SetModelProvider { model: Some(model.clone()), ..Default::default() };
            (model.clone(), model == chosen, Some(Command::from(choose)))
        };
        Vec::from_iter(test.into_iter().flat_map(|test| test.models).map(offer))
    });
    view! {
        {redraw(listed, |listed| facts("facts", listed))}
        <Switch label="Use it" hint="Whispers, and what residents remember, are sent to it." on=part!(provider.enabled) set=Some(enable) />
        <div class="toolbar">
            <CommandButton label="Test" glyph=lu::LuPlugZap command=|| (TestModelProvider {}.into(), "") />
            <Button label="Remove" look="danger" about="the model provider".to_owned() press=remove />
        </div>
        <div role="status">{redraw(part!(provider.test), |test| test.map(verdict))}</div>
        {when(
            move || !offers.read().is_empty(),
            move || view! { <div class="offers"><Options label="Models on offer" options=offers /></div> },
        )}
    }
    .into_any()
}

fn verdict(ProviderTest { at, passed, verdict, .. }: ProviderTest) -> AnyView {
    let (tint, label) = if passed { ("confirmed", "Passed") } else { ("failed", "Failed") };
    view! { <p class="narrowed"><Badge tint label /><span>{verdict}</span><span class="hint"><Date at /></span></p> }.into_any()
}

fn form(before: ProviderView) -> AnyView {
    let submit = Submit::command("Saved. Test it to see its models.", |entries| {
        Ok(SetModelProvider {
            url: entries.filled("url").map(Secret::new),
            kind: entries.keyword("kind"),
            model: Some(entries.text("model")),
            api_key: entries.filled("api_key").map(Secret::new),
            enabled: None,
        })
    });
    let url_hint = match before.kind {
        Some(_) => "Leave it blank to keep the one that is stored.",
        None => {
            "For Ollama, http://127.0.0.1:11434. Any other ends in /v1, as http://127.0.0.1:8080/v1 does."
        }
    };
    let key_hint = match before.has_key {
        true => "Leave it blank to keep it. It is dropped if the address moves to another server.",
        false => "Only if the provider needs one. It is never shown again.",
    };
    let suggestions = before.test.map(|test| test.models).unwrap_or_default();
    view! {
        <Form submit button="Save">
            <TextField name="url" label="Address" kind="url" hint=url_hint />
            <TextField name="api_key" label="API key" kind="password" autocomplete="new-password" hint=key_hint />
            <TextField name="model" label="Model" value=before.model suggestions hint="If you do not know its name, leave it blank: a test lists them." />
            <SelectField name="kind" label="Kind" options=or_blank("As the address suggests", choices(ProviderKind::ALL)) />
        </Form>
    }
    .into_any()
}
