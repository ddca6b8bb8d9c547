//! Where alerts go, and the ones that have gone.

use api::{
    Health, WebhookFormat,
    commands::{AddWebhook, RemoveWebhook, TestWebhook},
    views::{AdminOperations, Alert, Delivery, WebhookView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::components::{
    Badge, Date, Empty, Folded, Panel, badge, count, each, each_fixed,
    forms::{Button, CommandButton, Form, SelectField, Submit, TextField, choices, confirm},
    overlays, part, redraw,
};

#[component]
pub fn Webhooks(admin: Memo<AdminOperations>) -> impl IntoView {
    let overlays = overlays();
    let press = move || overlays.open("Add a webhook", creation_form);
    let add = view! { <Button label="Add webhook" glyph=lu::LuPlus look="small" press /> };
    view! {
        <Panel title="Webhooks" for_admins=true actions=Some(add.into_any())>
            <Empty
                when_true=move || admin.read().webhooks.is_empty()
                words="Nobody is told when a check fails. Add a webhook to hear of it."
            />
            <ul class="rows">{each(part!(admin.webhooks), |webhook| webhook.id.0.into(), webhook_row)}</ul>
        </Panel>
    }
    .into_any()
}

fn webhook_row(webhook: Memo<WebhookView>) -> AnyView {
    let (WebhookView { id, label, format, site, .. }, overlays) =
        (webhook.get_untracked(), overlays());
    let (question, about) = (format!("Remove {label}?"), label.clone());
    let remove = move || {
        let words = ("Remove", "It has been removed.");
        confirm(
            overlays,
            question.clone(),
            "No more alerts will go there.",
            words,
            RemoveWebhook { webhook: id }.into(),
        );
    };
    let test = move || (TestWebhook { webhook: id }.into(), "The test arrived.");
    let delivery = |(last, waiting): (Option<Delivery>, u32)| {
        let Delivery { at, failure } = last?;
        let owed = (waiting > 0)
            .then(|| format!(" {} waiting.", count(waiting, "alert is", "alerts are")));
        let (tint, label) =
            if failure.is_some() { ("failed", "Failed") } else { ("confirmed", "Delivered") };
        Some(view! {
            <p class="meta">
                <Badge tint label />
                <Date at />
                <span>{failure.unwrap_or_default() + &owed.unwrap_or_default()}</span>
            </p>
        })
    };
    view! {
        <li class="stacked">
            <div>
                <p><b>{label}</b></p>
                <p class="meta">{format!("{} to {site}", format.label())}</p>
                {redraw(move || (webhook.read().last_delivery.clone(), webhook.read().waiting), delivery)}
            </div>
            <div class="now">
                <CommandButton label="Test" glyph=lu::LuSend look="small" about=Some(about.clone()) command=test />
                <Button label="Remove" look="small danger" about press=remove />
            </div>
        </li>
    }
    .into_any()
}

fn creation_form() -> AnyView {
    let submit = Submit::command("Added. Press Test to try it.", |entries| {
        Ok(AddWebhook {
            url: entries.secret("url"),
            format: entries.keyword("format"),
            label: entries.filled("label"),
        })
    });
    view! {
        <Form submit button="Add webhook">
            <SelectField name="format" label="Kind" options=choices(WebhookFormat::ALL) />
            <TextField
                name="url"
                label="Address"
                kind="url"
                hint="For ntfy, the topic's own. It will not be shown again, since it may hold a key."
            />
            <TextField name="label" label="Label" hint="So that you know which it is." />
        </Form>
    }
    .into_any()
}

#[component]
pub fn AlertLog(admin: Memo<AdminOperations>) -> impl IntoView {
    view! {
        <Panel title="Alerts" for_admins=true>
            <Empty
                when_true=move || admin.read().alerts.is_empty()
                words="There have been none. A check alerts after three failures, and clears after two successes."
            />
            <Folded id="alerts" length=move || admin.read().alerts.len()>
                <ol class="rows">{each_fixed(part!(admin.alerts), alert_row)}</ol>
            </Folded>
        </Panel>
    }
    .into_any()
}

fn alert_row(Alert { at, check, host, health, cause, .. }: Alert) -> AnyView {
    let place = host.map(|host| format!(" on {host}")).unwrap_or_default();
    let mark = match health {
        Health::Fine => view! { <Badge tint="fine" label="Cleared" /> }.into_any(),
        failing => badge(failing),
    };
    view! {
        <li>
            <div>
                <p><b>{format!("{}{place}", check.label())}</b></p>
                <p class="meta">
                    <span>{cause}</span>
                    <Date at />
                </p>
            </div>
            {mark}
        </li>
    }
    .into_any()
}
