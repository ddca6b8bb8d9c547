//! Making, choosing and deleting characters.

use api::{
    Topic,
    commands::{ChooseCharacter, Command, CreateCharacter, DeleteCharacter},
    views::CharacterView,
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Ancestry, Class, Cloak, Keyword, Look};

use super::Page;
use crate::components::{
    Badge, Panel, count, each_fixed,
    forms::{Button, CommandButton, Field, Form, SelectField, Submit, TextField, choices, confirm},
    overlays, redraw, runs,
};
use crate::live::session;

const USUAL: (Class, Cloak) = (Class::Lanternkeeper, Cloak::Ember);

#[component]
pub fn Characters(page: Page) -> impl IntoView {
    let overlays = overlays();
    let press = move || overlays.open("New character", || view! { <Creation id="dialog" /> });
    let add = view! { <Button label="New character" glyph=lu::LuPlus look="small" press /> };
    let all = move || {
        let page = page.read();
        page.characters.iter().map(|it| (it.clone(), page.chosen == Some(it.id))).collect()
    };
    let row = move |(
        CharacterView { id, name, class, ancestry, cloak, level, look, waiting },
        is_chosen,
    )| {
        let question = format!("Delete {name}?");
        let delete = move || {
            let consequence =
                "The character is gone for good, and their name is erased from every run.";
            confirm(
                overlays,
                question.clone(),
                consequence,
                ("Delete", "The character is deleted."),
                DeleteCharacter { character: id }.into(),
            );
        };
        let waiting =
            waiting.into_iter().zip([["talent point", "talent points"], ["cache", "caches"]]);
        let waiting = Vec::from_iter(
            waiting.filter(|it| it.0 > 0).map(|(number, [one, many])| count(number, one, many)),
        );
        let command = move || (Command::from(ChooseCharacter { character: id, role: None }), "");
        let choice = match is_chosen {
            true => view! { <Badge tint="fine" label="Chosen" /> }.into_any(),
            false => view! { <CommandButton label="Choose" glyph=lu::LuCheck look="small" about=Some(name.clone()) command /> }.into_any(),
        };
        view! {
            <li class="member">
                {runs::figure((class, cloak, look))}
                <div>
                    <a class="name" href=session().href(&Topic::Character(id))><bdi>{name.clone()}</bdi></a>
                    <p class="hint">{format!("Level {level} {} {}", ancestry.label(), class.label())}</p>
                    <p class="hint waiting">{waiting.join(" · ")}</p>
                </div>
                {choice}
                <Button label="Delete" look="small quiet" about=name.clone() press=delete />
            </li>
        }
    };
    view! {
        <Panel title="Characters" actions=Some(add.into_any())>
            <ul class="rows">{each_fixed(all, row)}</ul>
        </Panel>
    }
    .into_any()
}

#[component]
pub fn Creation(id: &'static str) -> impl IntoView {
    let submit = Submit::command("Your character is ready.", |entries| {
        Ok(CreateCharacter {
            name: entries.text("name"),
            class: entries.keyword("class").unwrap_or(USUAL.0),
            ancestry: entries.keyword("ancestry"),
            cloak: entries.keyword("cloak"),
        })
    });
    let worn = RwSignal::new(USUAL.1);
    let class = move |&class: &Class| {
        view! {
            <label class="class-choice" data-tint=class.key()>
                <input type="radio" name="class" value=class.key() checked=class == USUAL.0 />
                {redraw(move || worn.get(), move |cloak| runs::figure((class, cloak, Look::default())))}
                <b>{class.label()}</b>
                " "
                <span class="hint">{class.role().label()}</span>
            </label>
        }
    };
    let cloak = move |&cloak: &Cloak| {
        view! {
            <label class="check dye" style=format!("--cloak:{}", cloak.colour().unwrap_or("none"))>
                <input type="radio" name="cloak" value=cloak.key() checked=cloak == USUAL.1 on:change=move |_| worn.set(cloak) />
                {cloak.label()}
            </label>
        }
    };
    view! {
        <Form id submit button="Create character">
            <div class="field-row">
                <TextField name="name" label="Name" hint="Other players see it, and residents remember it." />
                <SelectField name="ancestry" label="Ancestry" options=choices(Ancestry::ALL) />
            </div>
            <Field name="class" label="Class" group=true>
                <div class="class-choices">{Class::ALL.iter().map(class).collect_view()}</div>
            </Field>
            <Field name="cloak" label="Cloak" group=true>
                <div class="checks">{Cloak::ALL.iter().map(cloak).collect_view()}</div>
            </Field>
        </Form>
    }
    .into_any()
}
