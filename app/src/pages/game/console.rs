//! The game master's console. A command is a dry run until it has been confirmed.

use api::commands::RunGameCommand;
use leptos::prelude::*;

use crate::components::{
    Overlays, Panel,
    forms::{Form, Submit, TextField, give},
    redraw,
};

/// The last command that ran, and what the game printed.
type Printed = RwSignal<Option<(String, String)>>;

pub fn console(is_set: bool) -> AnyView {
    if !is_set {
        return view! {
            <Panel title="GM console">
                <p class="empty">"To give the game commands from here, enable SOAP in worldserver.conf and start Emberwake with "<code>"--azerothcore-soap-url"</code>"."</p>
            </Panel>
        }
        .into_any();
    }
    let printed: Printed = RwSignal::new(None);
    let submit = Submit::new(move |entries, overlays| async move {
        let dry =
            give(RunGameCommand { command: entries.text("command"), confirmation: None }.into())
                .await?;
        ask(
            overlays,
            RunGameCommand { command: dry.text.unwrap_or_default(), confirmation: dry.id },
            printed,
        );
        Ok(())
    });
    let output = |printed: Option<(String, String)>| {
        let (command, text) = printed?;
        let text = if text.is_empty() { "The game printed nothing.".to_owned() } else { text };
        Some(
            view! { <p class="minor">"The game ran"</p><p class="passage"><b>{command}</b>{format!("\n{text}")}</p> },
        )
    };
    view! {
        <Panel title="GM console">
            <Form id="console" submit button="Dry run">
                <TextField name="command" label="Command" hint="Nothing is sent until you confirm. Both steps are audited." />
            </Form>
            <div role="status">{redraw(move || printed.get(), output)}</div>
        </Panel>
    }
    .into_any()
}

fn ask(overlays: Overlays, run: RunGameCommand, printed: Printed) {
    let command = run.command.clone();
    let submit = Submit::new(move |_, overlays| {
        let run = run.clone();
        async move {
            let text = give(run.clone().into()).await?.text.unwrap_or_default();
            printed.try_set(Some((run.command, text)));
            overlays.close();
            Ok(())
        }
    });
    overlays.open("Run this in the game?", move || {
        let command = command.clone();
        view! {
            <Form submit=submit.clone() button="Run it live" danger=true>
                <p class="prose">"That was a dry run. This is what would be sent, with an administrator's rights:"</p>
                <p class="passage">{command}</p>
            </Form>
        }
    });
}
