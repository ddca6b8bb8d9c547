//! Labelled fields. A field's `name` is its command's name for it, which is how a refusal finds it.

use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use super::form::FormContext;
use crate::{
    components::{Icon, each_fixed},
    live::session,
};

/// A value, and its label.
pub type Choice = (String, String);

pub fn choices(all: &[impl Keyword]) -> Vec<Choice> {
    all.iter().map(|choice| (choice.key().to_owned(), choice.label().to_owned())).collect()
}

/// The same choices, after one that chooses nothing.
pub fn or_blank(label: &str, mut choices: Vec<Choice>) -> Vec<Choice> {
    choices.insert(0, (String::new(), label.to_owned()));
    choices
}

/// How a control is tied to its label, its notes and its refusal.
#[derive(Clone, Copy)]
struct Wiring {
    form: FormContext,
    name: &'static str,
}

impl Wiring {
    fn of(name: &'static str) -> Self {
        Self { form: expect_context(), name }
    }

    fn id(self, suffix: &str) -> String {
        format!("{}-{}{suffix}", self.form.id, self.name)
    }

    fn refusal(self) -> Option<String> {
        let refusal = self.form.refusal.get()?;
        (refusal.field.as_deref() == Some(self.name)).then_some(refusal.message)
    }

    fn invalid(self) -> impl Fn() -> Option<&'static str> + Clone {
        move || self.refusal().map(|_| "true")
    }
}

/// The label, notes and refusal around a control.
#[component]
pub fn Field(
    name: &'static str,
    label: &'static str,
    /// Marks what visitors will see.
    #[prop(optional)]
    public: bool,
    #[prop(optional)] hint: &'static str,
    /// Whether it holds several controls, each with a label of its own.
    #[prop(optional)]
    group: bool,
    children: Children,
) -> impl IntoView {
    let wiring = Wiring::of(name);
    let mark = public.then(|| {
        view! {
            <span class="public" title="Visitors will see this">
                <Icon glyph=lu::LuEye />
                "Public"
            </span>
        }
        .into_any()
    });
    view! {
        <div
            class="field"
            role=group.then_some("group")
            aria-labelledby=group.then(|| wiring.id("-label"))
        >
            <div class="field-head">
                <label id=wiring.id("-label") for=(!group).then(|| wiring.id(""))>
                    {label}
                </label>
                {mark}
            </div>
            {children()}
            <div id=wiring.id("-notes") aria-live="polite">
                {each_fixed(
                    move || Vec::from_iter(wiring.refusal()),
                    |message| view! { <p class="refusal">{message}</p> },
                )}
                {(!hint.is_empty()).then(|| view! { <p class="hint">{hint}</p> })}
            </div>
        </div>
    }
    .into_any()
}

#[component]
pub fn TextField(
    name: &'static str,
    label: &'static str,
    #[prop(optional)] value: String,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] public: bool,
    #[prop(optional)] hint: &'static str,
    #[prop(optional)] suggestions: Vec<String>,
) -> impl IntoView {
    let wiring = Wiring::of(name);
    let list = (!suggestions.is_empty()).then(|| wiring.id("-list"));
    let options = suggestions.into_iter().map(|value| view! { <option value=value></option> });
    let datalist =
        list.clone().map(|id| view! { <datalist id=id>{options.collect_view()}</datalist> });
    view! {
        <Field name label public hint>
            {datalist}
            <input
                list=list
                id=wiring.id("")
                name=name
                type=kind
                value=value
                autocomplete=autocomplete
                aria-describedby=wiring.id("-notes")
                aria-invalid=wiring.invalid()
            />
        </Field>
    }
    .into_any()
}

#[component]
pub fn NumberField(
    name: &'static str,
    label: &'static str,
    #[prop(into)] value: u32,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    view! { <TextField name label kind="number" value=value.to_string() hint /> }
}

#[component]
pub fn TextArea(
    name: &'static str,
    label: &'static str,
    #[prop(optional)] value: String,
    #[prop(optional)] public: bool,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    let (wiring, hydrated) = (Wiring::of(name), session().hydrated);
    // The server does not escape a textarea's children, so the text is set in the browser, and
    // nothing can be typed before then.
    view! {
        <Field name label public hint>
            <textarea
                id=wiring.id("")
                name=name
                rows="3"
                prop:value=value
                disabled=move || !hydrated.get()
                aria-describedby=wiring.id("-notes")
                aria-invalid=wiring.invalid()
            ></textarea>
        </Field>
    }
    .into_any()
}

#[component]
pub fn SelectField(
    name: &'static str,
    label: &'static str,
    #[prop(into)] options: Signal<Vec<Choice>>,
    #[prop(optional, into)] value: String,
    #[prop(optional)] public: bool,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    let wiring = Wiring::of(name);
    let option = move |(key, label): Choice| {
        let is_selected = key == value;
        view! {
            <option value=key selected=is_selected>
                {label}
            </option>
        }
    };
    view! {
        <Field name label public hint>
            <select
                id=wiring.id("")
                name=name
                aria-describedby=wiring.id("-notes")
                aria-invalid=wiring.invalid()
            >
                {each_fixed(move || options.get(), option)}
            </select>
        </Field>
    }
    .into_any()
}

#[component]
pub fn RangeField(
    name: &'static str,
    label: &'static str,
    min: i32,
    max: i32,
    #[prop(into)] value: i32,
    #[prop(optional)] public: bool,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    let wiring = Wiring::of(name);
    let reading = RwSignal::new(value.to_string());
    view! {
        <Field name label public hint>
            <div class="range">
                <input
                    id=wiring.id("")
                    name=name
                    type="range"
                    min=min.to_string()
                    max=max.to_string()
                    value=value.to_string()
                    aria-describedby=wiring.id("-notes")
                    on:input=move |event| reading.set(event_target_value(&event))
                />
                <b aria-hidden="true">{move || reading.get()}</b>
            </div>
        </Field>
    }
    .into_any()
}

#[component]
pub fn CheckGroup(
    name: &'static str,
    label: &'static str,
    options: Vec<Choice>,
    checked: Vec<String>,
    #[prop(optional)] public: bool,
    #[prop(optional)] hint: &'static str,
) -> impl IntoView {
    let option = move |(key, label): Choice| {
        let is_checked = checked.contains(&key);
        view! {
            <label class="check">
                <input type="checkbox" name=name value=key checked=is_checked />
                {label}
            </label>
        }
    };
    view! {
        <Field name label public hint group=true>
            <div class="checks">{options.into_iter().map(option).collect_view()}</div>
        </Field>
    }
    .into_any()
}
