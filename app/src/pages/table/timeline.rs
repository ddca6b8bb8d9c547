//! All that the viewer has been told, the latest first, and the table's chat.

use api::{
    Topic,
    commands::RewindTable,
    views::{LineKind, TableLine, TableRole},
};
use leptos::{html, prelude::*, task::spawn_local};
use serde_json::json;
use terms::Keyword;

use super::{Hands, controls};
use crate::{
    components::{
        Badge, Panel, each_fixed,
        forms::{Button, confirm},
        overlays, part, redraw, when,
    },
    live::session,
};

pub fn panel(hands: Hands) -> AnyView {
    let (page, overlays, session) = (hands.page, overlays(), session());
    let row = move |TableLine { id, kind, speaker, text, is_secret, rewinds_to }| {
        let rewind = rewinds_to.map(|to| {
            let words = "This and all that came after it are undone, for everyone and for good.";
            let press = move || {
                confirm(
                    overlays,
                    format!("Rewind to before line {id}?"),
                    words,
                    ("Rewind", "Rewound."),
                    RewindTable { table: hands.table, to }.into(),
                )
            };
            view! { <Button label="Rewind" look="small quiet" about=format!("line {id}") press /> }
        });
        let speaker = speaker.map(|name| view! { <b><bdi>{name}</bdi>{if kind == LineKind::Talk { ": " } else { " " }}</b> });
        view! {
            <li data-kind=kind.key()>
                <span class="number">{id}</span>
                <p class="grown">{speaker}{text}" "{is_secret.then(|| view! { <Badge tint="stale" label="Secret" /> })}</p>
                {rewind}
            </li>
        }
    };
    let link = move |label: &'static str, before| view! { <a href=session.href(&Topic::Table { id: hands.table, creature: None, before })>{label}</a> };
    let is_paged = move || matches!(session.topic.get(), Topic::Table { before: Some(_), .. });
    view! {
        <Panel title="Timeline">
            {when(move || page.read().card.role != TableRole::Spectator, move || chat(hands))}
            <ol class="happenings" tabindex="0" aria-label="What has happened">{each_fixed(part!(page.view.lines), row)}</ol>
            <div class="toolbar">
                {when(is_paged, move || link("Latest", None))}
                {redraw(move || page.read().view.lines.last().map(|it| it.id).filter(|&it| it > 1), move |before| before.map(|_| link("Earlier", before)))}
            </div>
        </Panel>
    }
    .into_any()
}

fn chat(hands: Hands) -> AnyView {
    let (field, overlays, hydrated) =
        (NodeRef::<html::Input>::new(), overlays(), session().hydrated);
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(field) = field.get_untracked() else { return };
        let (text, command) = (
            field.value(),
            hands.completed(json!({"order": {"type": "say", "text": field.value()}})),
        );
        field.set_value("");
        spawn_local(async move {
            if let Err(refusal) = controls::send(&command).await {
                field.set_value(&(text + &field.value()));
                overlays.warn(&refusal.message);
            }
        });
    };
    view! {
        <form class="toolbar" on:submit=submit>
            <input node_ref=field class="grown" type="text" aria-label="Say" placeholder="Say something, /roll 2d6+3, or /secret d20" autocomplete="off" />
            <button type="submit" class="button" disabled=move || !hydrated.get()>"Send"</button>
        </form>
    }
    .into_any()
}
