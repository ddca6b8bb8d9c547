//! Reading the files that someone chooses.

use api::Refusal;
use leptos::{prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileReader, HtmlInputElement};

use crate::{components::overlays, live::session};

#[derive(Clone, Copy)]
pub struct Wanted {
    pub label: &'static str,
    pub accept: &'static str,
    pub is_several: bool,
    /// As a `data:` URL, and otherwise as text.
    pub is_binary: bool,
    pub most_megabytes: u32,
}

async fn read(file: File, wanted: Wanted) -> Result<(String, String), Refusal> {
    let refusal = |cause: String| Refusal::invalid("file", format!("{} {cause}.", file.name()));
    if file.size() > f64::from(wanted.most_megabytes << 20) {
        return Err(refusal(format!("is over {} MB", wanted.most_megabytes)));
    }
    let text = async {
        let reader = FileReader::new().ok()?;
        let ended = js_sys::Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
        if wanted.is_binary { reader.read_as_data_url(&file) } else { reader.read_as_text(&file) }
            .ok()?;
        JsFuture::from(ended).await.ok()?;
        reader.result().ok()?.as_string()
    };
    text.await
        .map(|text| (file.name(), text))
        .ok_or_else(|| refusal("could not be read".to_owned()))
}

/// `take` is given each one's name and contents.
pub fn picker(wanted: Wanted, take: Callback<Vec<(String, String)>>) -> AnyView {
    let (overlays, hydrated) = (overlays(), session().hydrated);
    let change = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        let files = input
            .files()
            .map(|all| Vec::from_iter((0..all.length()).filter_map(|index| all.get(index))))
            .unwrap_or_default();
        // Or choosing the same file again would be no change.
        input.set_value("");
        spawn_local(async move {
            let mut all = Vec::new();
            for file in files {
                match read(file, wanted).await {
                    Ok(file) => all.push(file),
                    Err(refusal) => return overlays.warn(&refusal.message),
                }
            }
            (!all.is_empty()).then(|| take.try_run(all));
        });
    };
    view! {
        <label class="button small picker">
            {wanted.label}
            <input type="file" accept=wanted.accept multiple=wanted.is_several disabled=move || !hydrated.get() on:change=change />
        </label>
    }
    .into_any()
}
