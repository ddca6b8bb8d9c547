//! Monsters and characters: finding, editing and importing them.

use api::{
    Topic,
    commands::{DeleteSheet, Outcome},
    views::{BestiaryEntry, BestiaryPage, ChosenSheet},
};
use leptos::{prelude::*, task::spawn_local};
use serde_json::{Value, json};

use super::{controls, editor, list::notices};
use crate::{
    components::{
        Empty, Overlays, PageHead, each_fixed,
        files::{Wanted, picker},
        forms::{Button, FilterForm, Form, Submit, TextField, confirm},
        overlays, part, redraw, when,
    },
    live::session,
};

pub const BESTIARY: Topic = Topic::Bestiary { q: String::new(), sheet: None };
const CHARACTER: Wanted = Wanted {
    label: "Import a Roll20 character",
    accept: ".json",
    is_several: false,
    is_binary: false,
    most_megabytes: 2,
};
const MONSTERS: Wanted =
    Wanted { label: "Import Open5e files", is_several: true, most_megabytes: 6, ..CHARACTER };

/// It is previewed first.
fn import(overlays: Overlays, command: Value) {
    spawn_local(async move {
        let mut preview = command.clone();
        preview["dry_run"] = json!(true);
        let report = match controls::send(&preview).await {
            Ok(outcome) => outcome.import,
            Err(refusal) => return overlays.warn(&refusal.message),
        };
        let Some(report) = report else { return };
        overlays.open("Import", move || {
            let (report, command) = (*report.clone(), command.clone());
            let submit = Submit::new(move |_, overlays| {
                let command = command.clone();
                async move {
                    controls::send(&command)
                        .await
                        .map(|_| (overlays.close(), overlays.tell("Imported.")).0)
                }
            });
            view! {
                <Form submit button="Import">
                    {controls::import_report(report)}
                </Form>
            }
        });
    });
}

pub fn bestiary(page: Memo<Box<BestiaryPage>>) -> AnyView {
    let (session, overlays) = (session(), overlays());
    let search =
        move || if let Topic::Bestiary { q, .. } = session.topic.get() { q } else { String::new() };
    let edit = move |id: Option<u32>, sheet: Value| {
        let wrap =
            Callback::new(move |sheet| json!({"type": "save_sheet", "id": id, "sheet": sheet}));
        let done = Callback::new(move |saved: Outcome| {
            session.go(
                &Topic::Bestiary { q: untrack(search), sheet: saved.id.map(|it| it.to_string()) },
                true,
            )
        });
        (wrap, done, sheet)
    };
    let open = move |(wrap, done, sheet)| {
        editor::open(overlays, page.read_untracked().form.clone(), sheet, wrap, done)
    };
    let row = move |BestiaryEntry { key, name, about }| {
        let href = move || session.href(&Topic::Bestiary { q: search(), sheet: Some(key.clone()) });
        view! { <li><div><a class="name" href=href><bdi>{name}</bdi></a><p class="hint">{about}</p></div></li> }
    };
    let chosen = move |ChosenSheet { id, view, source }| {
        let (name, source) = (view.name.clone(), StoredValue::new(source));
        let [copy, change] = [None, id].map(|id| StoredValue::new(edit(id, Value::Null)));
        let with_source = move |it: StoredValue<(_, _, Value)>| {
            open((it.get_value().0, it.get_value().1, source.get_value()))
        };
        let own = id.map(|id| {
            let question = format!("Delete {name}?");
            let delete = move || confirm(overlays, question.clone(), "Creatures that are on a table keep their sheets.", ("Delete", "Deleted."), DeleteSheet { id }.into());
            view! { <Button label="Edit" look="small" press=move || with_source(change) /><Button label="Delete" look="small danger" press=delete /> }
        });
        view! {
            <section class="panel" aria-label="Sheet">
                <div class="panel-head"><h2><bdi>{name}</bdi></h2><div class="toolbar"><Button label="Copy" look="small" press=move || with_source(copy) />{own}</div></div>
                <p class="hint">{view.about.clone()}</p>
                {editor::sheet(view)}
            </section>
        }
    };
    let blank = StoredValue::new(edit(
        None,
        json!({"level": 1, "size": "medium", "abilities": [10, 10, 10, 10, 10, 10], "armor_class": 10, "hit_points": 10, "speed": 30, "proficiency": 2}),
    ));
    let character = Callback::new(move |files: Vec<(String, String)>| {
        import(overlays, json!({"type": "import_character", "file": files[0].1}))
    });
    let monsters = Callback::new(move |files: Vec<(String, String)>| {
        let files = Vec::from_iter(
            files.into_iter().map(|(name, text)| json!({"name": name, "text": text})),
        );
        import(overlays, json!({"type": "import_monsters", "files": files}));
    });
    let actions = view! {
        <div class="toolbar">
            <Button label="New sheet" look="small primary" press=move || open(blank.get_value()) />
            {picker(CHARACTER, character)}
            {when(move || page.read().is_staff, move || picker(MONSTERS, monsters))}
            {controls::buttons(part!(page.controls), controls::asking())}
            <a class="button small" href=session.href(&Topic::Tables)>"All tables"</a>
        </div>
    };
    let more = move || {
        page.with(|it| {
            (it.matches as usize > it.entries.len())
                .then(|| format!("These are the first {} of {}.", it.entries.len(), it.matches))
        })
    };
    view! {
        <PageHead title="Sheets and bestiary" lede="All that you can put on a table." actions=Some(actions.into_any()) />
        <div class="columns">
            <div class="column">
                <section class="panel bestiary" aria-label="Sheets">
                    <FilterForm label="Find a sheet"><TextField name="q" label="Name, kind or challenge" kind="search" value=untrack(search) /></FilterForm>
                    <Empty when_true=move || page.read().entries.is_empty() words="Nothing matches." />
                    <ul class="rows">{each_fixed(part!(page.entries), row)}</ul>
                    <p class="hint">{more}</p>
                </section>
            </div>
            <div class="column wide">{redraw(part!(page.chosen), move |it| it.map(|it| chosen(*it)))}</div>
        </div>
        {notices()}
    }
    .into_any()
}
