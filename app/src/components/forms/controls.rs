//! Buttons and switches. A busy one is not disabled, since that would drop the focus.

use api::commands::Command;
use leptos::{prelude::*, task::spawn_local};

use super::{Form, Submit, give};
use crate::{
    components::{Glyph, Icon, Overlays, each, overlays},
    live::session,
};

#[component]
pub fn Button(
    #[prop(into)] label: Signal<&'static str>,
    #[prop(optional)] glyph: Option<Glyph>,
    /// Any of `primary`, `danger` and `small`.
    #[prop(optional)]
    look: &'static str,
    /// Tells a screen reader which of several like buttons this is.
    #[prop(optional)]
    about: Option<String>,
    #[prop(optional)] busy: Option<RwSignal<bool>>,
    #[prop(into)] press: Callback<()>,
) -> impl IntoView {
    let hydrated = session().hydrated;
    view! {
        <button
            type="button"
            class=format!("button {look}")
            disabled=move || !hydrated.get()
            aria-busy=move || busy.is_some_and(|busy| busy.get()).then_some("true")
            aria-label=move || about.as_ref().map(|about| format!("{}: {about}", label.get()))
            on:click=move |_| press.run(())
        >
            {glyph.map(|glyph| view! { <Icon glyph /> })}
            {move || label.get()}
        </button>
    }
    .into_any()
}

/// Gives a command at once. `command` also returns what to say when it has been stored.
#[component]
pub fn CommandButton(
    #[prop(into)] label: Signal<&'static str>,
    glyph: Glyph,
    #[prop(optional)] look: &'static str,
    #[prop(optional_no_strip)] about: Option<String>,
    #[prop(into)] command: Callback<(), (Command, &'static str)>,
) -> impl IntoView {
    let (overlays, busy) = (overlays(), RwSignal::new(false));
    let press = move || {
        let (command, done) = command.run(());
        give_once(command, done, busy, overlays);
    };
    view! { <Button label glyph look nostrip:about=about busy press /> }
}

/// Shows the stored state, never the hoped-for one. Without `set` it can only be read.
#[component]
pub fn Switch(
    label: &'static str,
    hint: &'static str,
    #[prop(into)] on: Signal<bool>,
    set: Option<fn(bool) -> Command>,
    /// What turning it on does that cannot be taken back. It asks first.
    #[prop(optional)]
    consequence: Option<&'static str>,
) -> impl IntoView {
    let (hydrated, overlays, busy) = (session().hydrated, overlays(), RwSignal::new(false));
    let control = set.map(|set| {
        let flip = move |_| match (on.get_untracked(), consequence) {
            (false, Some(consequence)) => {
                let question = format!("Turn {} on?", label.to_lowercase());
                confirm(overlays, question, consequence, ("Turn on", "Saved."), set(true));
            }
            (is_on, _) => give_once(set(!is_on), "Saved.", busy, overlays),
        };
        view! {
            <button
                type="button"
                class="switch"
                role="switch"
                aria-label=label
                aria-checked=move || on.get().to_string()
                aria-busy=move || busy.get().to_string()
                disabled=move || !hydrated.get()
                on:click=flip
            ></button>
        }
    });
    view! {
        <div class="switch-row">
            <p>
                <b>{label}</b>
                <span class="hint">{hint}</span>
            </p>
            <span class="switch-state">{move || if on.get() { "On" } else { "Off" }}</span>
            {control}
        </div>
    }
    .into_any()
}

/// A button that stays pressed, for a choice that the page keeps to itself.
pub fn toggle(
    label: &str,
    is_pressed: impl Fn() -> bool + Send + Sync + 'static,
    press: impl Fn() + 'static,
) -> AnyView {
    fn button(label: String, is_pressed: Signal<bool>, press: Box<dyn Fn()>) -> AnyView {
        let hydrated = session().hydrated;
        view! {
            <button type="button" class="button small" aria-pressed=move || is_pressed.get().to_string() disabled=move || !hydrated.get() on:click=move |_| press()>{label}</button>
        }
        .into_any()
    }
    button(label.to_owned(), Signal::derive(is_pressed), Box::new(press))
}

/// Its words, whether it is chosen, and the command that chooses it if the viewer may.
type Offer = (String, bool, Option<Command>);

/// Buttons of which one is pressed. As with a switch, that is the stored choice.
#[component]
pub fn Options(label: &'static str, #[prop(into)] options: Signal<Vec<Offer>>) -> impl IntoView {
    let (hydrated, overlays, busy) = (session().hydrated, overlays(), RwSignal::new(false));
    let option = move |option: Memo<(u64, Offer)>| {
        let choose = move |_| {
            let command = option.get_untracked().1.2;
            command.into_iter().for_each(|command| give_once(command, "", busy, overlays));
        };
        view! {
            <button
                type="button"
                class="button small"
                aria-pressed=move || option.read().1.1.to_string()
                disabled=move || !hydrated.get() || option.read().1.2.is_none()
                on:click=choose
            >
                {move || option.get().1.0}
            </button>
        }
    };
    view! {
        <div class="run-choice" role="group" aria-label=label>
            <p class="minor">{label}</p>
            <div class="options">{each(move || (0..).zip(options.get()).collect(), |&(index, _)| index, option)}</div>
        </div>
    }
    .into_any()
}

/// With nothing for `done`, the page itself shows that it was.
fn give_once(command: Command, done: &'static str, busy: RwSignal<bool>, overlays: Overlays) {
    if busy.get_untracked() {
        return;
    }
    busy.set(true);
    spawn_local(async move {
        match give(command).await {
            Ok(_) if done.is_empty() => {}
            Ok(_) => overlays.tell(done),
            Err(refusal) => overlays.warn(&refusal.message),
        }
        busy.try_set(false);
    });
}

/// Asks before a command that cannot be taken back.
pub fn confirm(
    overlays: Overlays,
    question: String,
    consequence: &'static str,
    (button, done): (&'static str, &'static str),
    command: Command,
) {
    let submit = Submit::command(done, move |_| Ok(command.clone()));
    overlays.open(question, move || {
        view! {
            <Form submit=submit.clone() button danger=true>
                <p class="prose">{consequence}</p>
            </Form>
        }
    });
}
