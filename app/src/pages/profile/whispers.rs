//! The viewer's own conversation with a resident.

use api::{
    Author,
    commands::{EraseMemories, Whisper},
    views::{Conversation, PublicResident, WhisperView},
};
use leptos::prelude::*;
use terms::{ProposalState, ResidentId};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::components::{
    Badge, Empty, Panel, badge, each,
    forms::{Button, Form, Submit, TextField, confirm, give},
    overlays, part, redraw, when,
};

#[component]
pub fn Whispers(resident: Memo<PublicResident>, talk: Memo<Conversation>) -> impl IntoView {
    let (overlays, id) = (overlays(), resident.read_untracked().id);
    let press = move || {
        let consequence = "Your whispers are deleted, and they lose every memory of your characters and all trust in them. It cannot be undone.";
        let (question, command) = (
            format!("Make {} forget you?", resident.read_untracked().name),
            EraseMemories { resident: Some(id) },
        );
        confirm(
            overlays,
            question,
            consequence,
            ("Erase", "They have forgotten you."),
            command.into(),
        );
    };
    let erase = view! { <Button label="Make them forget me" look="small quiet" press /> };
    let speaker = move || match &talk.read().speaker {
        Some(name) => format!("You whisper as {name}."),
        None => "You have no character, so to them you are a stranger.".to_owned(),
    };
    view! {
        <Panel title="Whispers" class="whispers" actions=Some(erase.into_any())>
            <div class="whisper-log" id="whispers" role="log" aria-label="Your conversation" tabindex="0">
                <ol>{each(part!(talk.whispers), |whisper| whisper.id.0, exchange)}</ol>
                <Empty when_true=move || talk.read().whispers.is_empty() words="Nothing has passed between you yet." />
            </div>
            {when(move || talk.read().has_agent, || view! { <p class="hint"><Badge tint="agent" label="Outside AI" />" An outside AI plays them just now. It reads what you whisper, and may take a while."</p> })}
            {when(move || !resident.read().presence.is_final(), move || form(id))}
            <p class="hint">{speaker}" Other players and visitors never see your whispers. Admins can, and they go to the realm's model if there is one."</p>
        </Panel>
    }
    .into_any()
}

fn form(resident: ResidentId) -> AnyView {
    let submit = Submit::new(move |entries, _| async move {
        let text = entries.text("text");
        give(Whisper { resident, text: text.clone() }.into()).await?;
        let field = document()
            .get_element_by_id("whisper-text")
            .map(JsCast::unchecked_into::<HtmlInputElement>);
        // They may have begun the next one.
        if let Some((rest, field)) =
            field.and_then(|it| Some((it.value().strip_prefix(&text)?.to_owned(), it)))
        {
            field.set_value(&rest);
        }
        Ok(())
    });
    view! { <Form id="whisper" submit button="Send"><TextField name="text" label="Your whisper" /></Form> }.into_any()
}

fn exchange(whisper: Memo<WhisperView>) -> AnyView {
    let answer = move |WhisperView { state, answer, author, note, .. }| {
        let by = author.map(|author| match author {
            Author::Model => "In a model's words",
            Author::Agent => "Written by an outside AI",
            Author::Rules => "Composed by the rules",
        });
        let note = note.map(|note| view! { <span>{note}</span> });
        match (answer, state) {
            (Some(words), _) => view! { <p class="said" dir="auto">{words}</p><p class="meta"><span>{by}</span>{note}</p> }.into_any(),
            (None, ProposalState::Pending) => view! { <p class="meta">{badge(state)}"They are thinking."</p> }.into_any(),
            (None, _) => view! { <p class="meta">{badge(state)}{note}</p> }.into_any(),
        }
    };
    view! { <li><p class="heard" dir="auto">{whisper.get_untracked().text}</p>{redraw(move || whisper.get(), answer)}</li> }.into_any()
}
