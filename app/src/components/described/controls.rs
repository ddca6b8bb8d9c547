//! Buttons and dialogs for the controls that the server describes.

use api::{
    Refusal,
    commands::Outcome,
    views::{Control, ImportReport},
};
use leptos::prelude::*;
use serde_json::Value;

use super::fields;
use crate::{
    components::{
        Overlays, count, each_fixed,
        forms::{Form, ShownOnce, Submit},
        overlays,
    },
    live::{Follower, session},
    writes,
};

/// Returns once its effect is on the page.
pub async fn send(command: &Value) -> Result<Outcome, Refusal> {
    // These forms have no place for a refusal beside a field, so it is shown as the whole form's.
    let whole = |refused| Refusal { field: None, ..Refusal::from(refused) };
    let outcome = writes::run_command(command.to_string()).await.map_err(whole)?;
    if !["delete_table", "leave_table"]
        .iter()
        .any(|it| command["type"] == *it && command.get("player").is_none())
    {
        Follower::refresh().await;
    }
    Ok(outcome)
}

/// For controls that need nothing but their fields.
pub fn asking() -> Callback<Control> {
    let overlays = overlays();
    Callback::new(move |control| ask(overlays, control, None))
}

/// Closes the dialog, unless the outcome has something to show in it.
pub fn show(overlays: Overlays, command: &Value, Outcome { text, token, import, .. }: Outcome) {
    match (import, token, text) {
        (Some(report), ..) => overlays.open("Imported", move || import_report(*report.clone())),
        (_, Some(token), _) => overlays.open("The agent's token", move || {
            let words = "Copy it now: it will not be shown again. An MCP client sends it as a bearer token to /mcp on this address.";
            view! { <ShownOnce words label="Token" value=token.expose().to_owned() /> }
        }),
        (.., Some(text)) if command["type"] == "build_encounter" => {
            overlays.open("The encounter", move || view! { <p class="prose">{text.clone()}</p> });
        }
        (.., text) => {
            overlays.close();
            text.iter().for_each(|text| overlays.tell(text));
        }
    }
}

pub fn import_report(ImportReport { summary, warnings }: ImportReport) -> AnyView {
    view! {
        <div class="form">
            <p class="prose">{summary}</p>
            <p class="minor">{count(warnings.len() as u32, "guess or clamp", "guesses and clamps")}</p>
            <ul class="diff tall" tabindex="0" aria-label="Guesses and clamps">{warnings.into_iter().map(|it| view! { <li>{it}</li> }).collect_view()}</ul>
        </div>
    }
    .into_any()
}

/// Asks for its fields, and then sends it, or hands it on to `then`.
pub fn ask(overlays: Overlays, control: Control, then: Option<Callback<Control>>) {
    overlays.open(control.label.clone(), move || {
        let asked = control.clone();
        let submit = Submit::new(move |entries, overlays| {
            let mut control = asked.clone();
            fields::fill(&mut control.command, &asked.fields, &entries);
            async move {
                let command = control.command.clone();
                let outcome = match then {
                    Some(then) => (then.try_run(control), Outcome::default()).1,
                    None => send(&control.command).await?,
                };
                show(overlays, &command, outcome);
                Ok(())
            }
        });
        let (words, inputs) =
            (control.warning.clone().unwrap_or(control.about.clone()), control.fields.clone());
        view! {
            <Form submit button="Go ahead" danger=control.warning.is_some()>
                {(!words.is_empty()).then(|| view! { <p class="hint">{words}</p> })}
                {inputs.into_iter().map(fields::input).collect_view()}
            </Form>
        }
    });
}

/// One that is hindered can still be pressed, and then says why.
pub fn buttons(
    controls: impl Fn() -> Vec<Control> + Send + Sync + 'static,
    press: Callback<Control>,
) -> AnyView {
    let hydrated = session().hydrated;
    let button = move |control: Control| {
        let (label, about) =
            (control.label.clone(), control.hindrance.clone().unwrap_or(control.about.clone()));
        let look = match &*label {
            _ if control.hindrance.is_some() => "button small hindered",
            "End turn" | "Begin combat" | "Resume play" | "Play on" | "New table" | "New agent"
            | "Add a part" | "Bring a character" => "button small primary",
            "Remove" | "Revoke" => "button small danger",
            _ => "button small",
        };
        view! { <button type="button" class=look title=about disabled=move || !hydrated.get() on:click=move |_| press.run(control.clone())>{label}</button> }
    };
    each_fixed(controls, button)
}

/// Those of one group.
pub fn group(name: &'static str, all: Signal<Vec<Control>>, press: Callback<Control>) -> AnyView {
    let own = move || Vec::from_iter(all.read().iter().filter(|it| it.group == name).cloned());
    view! { <div class="options controls" role="group" aria-label=name data-name=name>{buttons(own, press)}</div> }.into_any()
}
