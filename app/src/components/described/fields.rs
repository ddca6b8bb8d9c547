//! The server's fields as inputs, and what was typed into them as JSON.

use api::views::{ControlField, FieldKind};
use leptos::prelude::*;
use serde_json::{Value, json};
use terms::Keyword;

use crate::components::forms::Entries;

pub fn input(ControlField { key, label, kind, value, options }: ControlField) -> AnyView {
    let input = match kind {
        FieldKind::Flag => {
            return view! { <label class="check"><input type="checkbox" name=key checked=value == "true" />{label}</label> }.into_any();
        }
        FieldKind::Prose | FieldKind::Code => view! { <textarea id=key.clone() name=key.clone() rows="2" data-kind=kind.key() prop:value=value></textarea> }.into_any(),
        FieldKind::Choice => {
            let option = |[json, words]: [String; 2]| view! { <option selected=json == value value=json.clone()>{words}</option> };
            view! { <select id=key.clone() name=key.clone()>{options.into_iter().map(option).collect_view()}</select> }.into_any()
        }
        _ => view! { <input id=key.clone() name=key.clone() type=if kind == FieldKind::Number { "number" } else { "text" } value=value autocomplete="off" /> }.into_any(),
    };
    view! { <div class="field" class:whole=matches!(kind, FieldKind::Prose | FieldKind::Code)><div class="field-head"><label for=key>{label}</label></div>{input}</div> }.into_any()
}

/// With the value that `source` has at its key.
pub fn showing(field: &ControlField, source: &Value) -> ControlField {
    let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let value = match source.pointer(&format!("/{}", field.key.replace('.', "/"))) {
        None | Some(Value::Null) => String::new(),
        Some(Value::Array(all)) => Vec::from_iter(all.iter().map(words)).join(", "),
        Some(value) if field.kind == FieldKind::Choice => value.to_string(),
        Some(value) => words(value),
    };
    ControlField { value, ..field.clone() }
}

/// What is no number is sent as it was typed, for the server to refuse by name.
fn read(field: &ControlField, typed: &str) -> Value {
    let number = |text: &str| text.parse::<i32>().map_or(json!(text), Value::from);
    let list = || typed.split(',').map(str::trim).filter(|it| !it.is_empty());
    let json = |text| serde_json::from_str(text).unwrap_or_default();
    match field.kind {
        _ if typed.is_empty() => Value::Null,
        FieldKind::Flag => json(field.options.first().map_or("true", |it| &it[0])),
        FieldKind::Number => number(typed),
        FieldKind::Numbers => list().map(number).collect(),
        FieldKind::Words => list().collect(),
        FieldKind::Choice => json(typed),
        FieldKind::Text | FieldKind::Prose | FieldKind::Code => json!(typed),
    }
}

pub fn fill(command: &mut Value, fields: &[ControlField], entries: &Entries) {
    for field in fields {
        let mut place = &mut *command;
        for step in field.key.split('.') {
            place = match step.parse::<usize>() {
                Ok(index) => {
                    let mut all = place.as_array().cloned().unwrap_or_default();
                    all.resize(all.len().max(index + 1), Value::Null);
                    *place = Value::Array(all);
                    &mut place[index]
                }
                Err(_) => &mut place[step],
            };
        }
        *place = read(field, entries.text(&field.key).trim());
    }
    prune(command);
}

/// Takes out what is blank. Returns whether anything is left.
fn prune(value: &mut Value) -> bool {
    match value {
        Value::Object(all) => (all.retain(|_, it| prune(it)), !all.is_empty()).1,
        Value::Array(all) => (all.retain_mut(prune), !all.is_empty()).1,
        other => !other.is_null(),
    }
}
