//! Every part that the realm has, or one with its files.

use api::views::LibraryPage;
use leptos::{prelude::*, task::spawn_local};
use serde_json::{Value, json};

use crate::{
    components::{
        PageHead,
        described::{controls, rows},
        files::{Wanted, picker},
        overlays, part, when,
    },
    live::session,
};

const FILES: Wanted = Wanted {
    label: "Pack files",
    accept: "",
    is_several: true,
    is_binary: true,
    most_megabytes: 5,
};

pub fn library(page: Memo<LibraryPage>) -> AnyView {
    let (session, overlays) = (session(), overlays());
    let pack = Callback::new(move |files: Vec<(String, String)>| {
        let files = files.into_iter().map(|(path, data)| json!({"path": path, "data": data}));
        let command = json!({"type": "pack_part", "files": Value::from_iter(files)});
        spawn_local(async move {
            match controls::send(&command).await {
                Ok(outcome) => controls::show(overlays, &command, outcome),
                Err(refusal) => overlays.warn(&refusal.message),
            }
        });
    });
    let is_one = move || !page.read().files.is_empty();
    let actions = view! {
        <div class="toolbar">
            {when(is_one, move || view! { <a class="button small" href=session.url("/library")>"All parts"</a> }.into_any())}
            <a class="button small" href=session.gallery_url("")>"Gallery"</a>
            {picker(FILES, pack)}
            {controls::buttons(part!(page.controls), controls::asking())}
        </div>
    };
    view! {
        <PageHead title="Parts" lede="Share pieces of this realm, or add another's and use them at once." actions=Some(actions.into_any()) />
        {rows::panel("Parts", "There are no parts yet. Add one, or copy a dungeon, a boss, a class, an affix or a recipe to share.", Signal::derive(part!(page.parts)))}
        {when(is_one, move || rows::panel("Files", "", Signal::derive(part!(page.files))))}
    }
    .into_any()
}
