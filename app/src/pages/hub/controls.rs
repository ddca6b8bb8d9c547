//! Controls that change the draft, and send nothing.

use leptos::prelude::*;

use crate::live::session;

pub fn switch(
    label: &'static str,
    hint: &'static str,
    is_on: Signal<bool>,
    set: impl Fn(bool) + 'static,
) -> AnyView {
    let hydrated = session().hydrated;
    view! {
        <div class="switch-row">
            <p><b>{label}</b><span class="hint">{hint}</span></p>
            <span class="switch-state">{move || if is_on.get() { "On" } else { "Off" }}</span>
            <button type="button" class="switch" role="switch" aria-label=label aria-checked=move || is_on.get().to_string() disabled=move || !hydrated.get() on:click=move |_| set(!is_on.get_untracked())></button>
        </div>
    }
    .into_any()
}

pub fn group(label: &'static str, buttons: Vec<AnyView>) -> AnyView {
    view! { <div class="run-choice" role="group" aria-label=label><p class="minor">{label}</p><div class="options">{buttons}</div></div> }.into_any()
}

/// What is typed is brought within `range`, and the field then shows what was taken.
pub fn number(
    label: &'static str,
    value: impl Fn() -> u32 + Send + Sync + 'static,
    range: impl Fn() -> [u32; 2] + Send + Sync + 'static,
    set: impl Fn(u32) + 'static,
) -> AnyView {
    fn field(
        label: &'static str,
        value: Signal<u32>,
        range: Signal<[u32; 2]>,
        set: Box<dyn Fn(u32)>,
    ) -> AnyView {
        let hydrated = session().hydrated;
        let change = move |event| {
            let (field, [least, most]) =
                (event_target::<web_sys::HtmlInputElement>(&event), range.get_untracked());
            field
                .value()
                .trim()
                .parse::<u32>()
                .into_iter()
                .for_each(|typed| set(typed.clamp(least, most.max(least))));
            field.set_value(&value.get_untracked().to_string());
        };
        let bound = move |end: usize| move || range.get()[end].to_string();
        view! {
            <label class="run-choice amount">
                <span class="minor">{label}</span>
                <input type="number" min=bound(0) max=bound(1) value=value.get_untracked().to_string() prop:value=move || value.get().to_string() disabled=move || !hydrated.get() on:change=change />
            </label>
        }
        .into_any()
    }
    field(label, Signal::derive(value), Signal::derive(range), Box::new(set))
}
