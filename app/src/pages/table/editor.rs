//! The sheet editor, and a sheet as it is read.

use api::{
    Refusal,
    commands::Outcome,
    views::{ControlField, SheetForm, SheetView},
};
use leptos::prelude::*;
use serde_json::{Value, json};

use super::{controls, fields};
use crate::components::{
    Overlays, each_fixed, entries,
    forms::{Button, Form, Submit},
};

pub fn sheet(SheetView { scores, facts, entries, .. }: SheetView) -> AnyView {
    view! { {entries::notes("facts", scores)}{entries::notes("facts", facts)}{entries::notes("glossary", entries)} }.into_any()
}

fn grid(all: &[ControlField], source: &Value) -> AnyView {
    view! { <div class="sheet-fields">{all.iter().map(|it| fields::input(fields::showing(it, source))).collect_view()}</div> }.into_any()
}

fn folded(summary: &str, is_open: bool, body: AnyView) -> AnyView {
    view! { <details open=is_open><summary>{summary.to_owned()}</summary>{body}</details> }
        .into_any()
}

fn numbered(template: &[ControlField], index: usize) -> Vec<ControlField> {
    template
        .iter()
        .map(|it| ControlField { key: it.key.replace('#', &index.to_string()), ..it.clone() })
        .collect()
}

/// `wrap` makes the command that stores a sheet.
pub fn open(
    overlays: Overlays,
    form: SheetForm,
    sheet: Value,
    wrap: Callback<Value, Value>,
    done: Callback<Outcome>,
) {
    overlays.open("The sheet", move || {
        let (form, source) = (StoredValue::new(form.clone()), StoredValue::new(json!({"sheet": sheet})));
        let lists = [("powers", "Add a power"), ("traits", "Add a trait")].map(|(key, label)| (key, label, RwSignal::new(sheet[key].as_array().map_or(0, Vec::len))));
        let entry = move |key: &str, index| form.with_value(|form| numbered(if key == "powers" { &form.power } else { &form.note }, index));
        let submit = Submit::new(move |entries, overlays| {
            let mut all = form.with_value(|form| [&form.basics[..], &form.more].concat());
            lists.iter().for_each(|(key, _, count)| all.extend((0..count.get_untracked()).flat_map(|index| entry(key, index))));
            let mut filled = source.get_value();
            fields::fill(&mut filled, &all, &entries);
            for (key, ..) in lists {
                filled["sheet"].get_mut(key).and_then(Value::as_array_mut).into_iter().for_each(|all| all.retain(|it| it.get("name").is_some()));
            }
            let command = wrap.try_run(filled["sheet"].take());
            async move {
                done.try_run(controls::send(&command.ok_or_else(Refusal::internal)?).await?);
                overlays.close();
                Ok(())
            }
        });
        let list = move |(key, label, count): (&'static str, &'static str, RwSignal<usize>)| {
            let row = move |index: usize| {
                let source = source.read_value();
                let name = source["sheet"][key][index]["name"].as_str();
                folded(name.unwrap_or("New"), name.is_none(), grid(&entry(key, index), &source))
            };
            view! { {each_fixed(move || (0..count.get()).collect(), row)}<div class="toolbar"><Button label look="small" press=move || count.update(|it| *it += 1) /></div> }
        };
        view! {
            <Form submit button="Save">
                {grid(&form.read_value().basics, &source.read_value())}
                {folded("Spells, defences, saves and skills", false, grid(&form.read_value().more, &source.read_value()))}
                {lists.map(list)}
                <p class="hint">"To remove a power or a trait, clear its name. Lists take commas."</p>
            </Form>
        }
    });
}
