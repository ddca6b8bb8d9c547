//! Abilities and notes, as the codex words them.

use api::views::{CodexAbility, CodexNote};
use leptos::prelude::*;

use super::badge;

pub fn tags(words: Vec<String>) -> AnyView {
    let tags = words.into_iter().map(|words| view! { <li>{words}</li> });
    view! { <ul class="tags">{tags.collect_view()}</ul> }.into_any()
}

pub fn notes(class: &'static str, notes: Vec<CodexNote>) -> AnyView {
    let note = |CodexNote { name, text }| {
        view! {
            <div>
                <dt>{name}</dt>
                <dd>{text}</dd>
            </div>
        }
    };
    (!notes.is_empty())
        .then(|| view! { <dl class=class>{notes.into_iter().map(note).collect_view()}</dl> })
        .into_any()
}

pub fn abilities(abilities: Vec<CodexAbility>) -> AnyView {
    view! { <ul class="abilities">{abilities.into_iter().map(ability).collect_view()}</ul> }
        .into_any()
}

fn ability(ability: CodexAbility) -> AnyView {
    view! {
        <li class=if ability.is_usable { "ability" } else { "ability unlearned" }>
            <p class="ability-head">
                <b>{ability.name}</b>
                {badge(ability.school)}
                <span class="hint">{ability.standing}</span>
            </p>
            {tags(ability.facts)}
            <p>{ability.text}</p>
            {notes("notes", ability.notes)}
        </li>
    }
    .into_any()
}
