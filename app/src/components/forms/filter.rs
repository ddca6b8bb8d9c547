//! A form that only changes the URL. It works without JavaScript; with it, it applies as one types.

use std::time::Duration;

use api::{Parameters, Topic};
use leptos::{context::Provider, html, prelude::*};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
};
use wasm_bindgen::JsCast;
use web_sys::{HtmlFormElement, HtmlInputElement, HtmlSelectElement};

use super::{Entries, form::FormContext};
use crate::{live::session, route::path_of};

const TYPING_PAUSE: Duration = Duration::from_millis(250);

#[component]
pub fn FilterForm(label: &'static str, children: Children) -> impl IntoView {
    let session = session();
    let element = NodeRef::<html::Form>::new();
    let refusal = RwSignal::new(None);
    let path = path_of(&session.topic.read_untracked());
    let action = session.url(&path);
    // The server renders with no router.
    let is_routed = !cfg!(feature = "ssr");
    let navigate = StoredValue::new(is_routed.then(use_navigate));
    let address = is_routed.then(|| use_location().pathname);
    let path = StoredValue::new(path);
    let edits = StoredValue::new(0_u32);
    let applied = StoredValue::new(None::<Topic>);

    let apply = move || {
        let Some(form) = element.get_untracked() else { return };
        let topic = Topic::parse(&path.read_value(), &Entries::of(&form).query());
        refusal.set(topic.as_ref().err().cloned());
        if let (Ok(topic), Some(navigate)) = (topic, &*navigate.read_value()) {
            let options = NavigateOptions {
                resolve: false,
                replace: true,
                scroll: false,
                ..Default::default()
            };
            applied.set_value(Some(topic.clone()));
            navigate(&session.href(&topic), options);
        }
    };
    let apply_after_pause = move |_| {
        let edit = edits.get_value() + 1;
        edits.set_value(edit);
        let typed_at = address.map(|address| address.get_untracked());
        let if_last = move || {
            // By now the reader may have typed more, or followed a link to another page.
            if edits.try_get_value() == Some(edit)
                && address.map(|address| address.get_untracked()) == typed_at
            {
                apply();
            }
        };
        set_timeout(if_last, TYPING_PAUSE);
    };
    // A link or the back button changes the filters too.
    Effect::new(move |first: Option<()>| {
        let topic = session.topic.get();
        if first.is_some()
            && applied.write_value().take().as_ref() != Some(&topic)
            && let Some(form) = element.get_untracked()
        {
            fill(&form, &topic.href());
        }
    });

    view! {
        <form
            class="filters"
            role="search"
            aria-label=label
            method="get"
            action=action
            node_ref=element
            on:input=apply_after_pause
            on:submit=move |event| {
                event.prevent_default();
                apply();
            }
        >
            <Provider value=FormContext {
                id: "filter",
                refusal,
            }>{children()}</Provider>
            <button type="submit" class="button">
                "Apply"
            </button>
        </form>
    }
    .into_any()
}

fn fill(form: &HtmlFormElement, href: &str) {
    let given = Parameters::parse(href.split_once('?').map_or("", |(_, query)| query));
    let controls = form.elements();
    for control in (0..controls.length()).filter_map(|index| controls.item(index)) {
        let value = control.get_attribute("name").and_then(|name| given.get(&name));
        if let Some(list) = control.dyn_ref::<HtmlSelectElement>() {
            match value {
                Some(value) => list.set_value(value),
                None => list.set_selected_index(0),
            }
        } else if let Some(input) = control.dyn_ref::<HtmlInputElement>() {
            input.set_value(value.unwrap_or_default());
        }
    }
}
