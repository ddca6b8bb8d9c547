//! Links, tokens and commands that are shown to be copied.

use api::{Refusal, commands::Command};
use icondata_lu as lu;
use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen::JsValue;

use super::{Button, give};
use crate::{
    components::{Overlays, overlays},
    live::Session,
};

/// Text to take elsewhere, such as a link or a token.
#[component]
pub fn CopyField(label: &'static str, value: String) -> impl IntoView {
    let element = NodeRef::<html::Input>::new();
    let button = RwSignal::new("Copy");
    let press = move || {
        let Some(input) = element.get_untracked() else { return };
        input.select();
        // There is no clipboard on a page served without TLS, but the text is then selected.
        let clipboard = window().navigator().clipboard();
        if JsValue::is_undefined(&clipboard) {
            return button.set("Selected");
        }
        let copying = wasm_bindgen_futures::JsFuture::from(clipboard.write_text(&input.value()));
        spawn_local(async move {
            button.try_set(if copying.await.is_ok() { "Copied" } else { "Selected" });
        });
    };
    view! {
        <div class="copy">
            <input readonly aria-label=label value=value node_ref=element />
            <Button label=button glyph=lu::LuCopy press />
        </div>
    }
    .into_any()
}

/// A dialog's body for a secret, which is nowhere on the page once that is closed.
#[component]
pub fn ShownOnce(words: &'static str, label: &'static str, value: String) -> impl IntoView {
    let overlays = overlays();
    view! {
        <div class="form">
            <p class="prose">{words}</p>
            <CopyField label value />
            <div class="form-actions">
                <Button label="Done" look="primary" press=move || overlays.close() />
            </div>
        </div>
    }
    .into_any()
}

/// Gives a command that answers with a secret, and shows that once, at the end of a link to `path`.
pub async fn show_link(
    (session, overlays): (Session, Overlays),
    command: Command,
    path: &str,
    [title, words]: [&'static str; 2],
) -> Result<(), Refusal> {
    let value = session.link_to_share(path, give(command).await?.token);
    overlays.open(title, move || view! { <ShownOnce words label=title value=value.clone() /> });
    Ok(())
}
