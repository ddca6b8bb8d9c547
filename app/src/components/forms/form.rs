//! A form that writes: it sends once, and shows a refusal beside the field at fault.

use std::{future::Future, pin::Pin, sync::Arc};

use api::{
    Refusal,
    commands::{Command, Outcome},
};
use leptos::{context::Provider, ev::SubmitEvent, prelude::*, task::spawn_local};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlFormElement};

use super::Entries;
use crate::{
    components::{Overlays, overlays, redraw},
    live::{Follower, session},
    writes,
};

/// Gives a command, and returns once its effect is on the page.
pub async fn give(command: Command) -> Result<Outcome, Refusal> {
    let outcome = writes::send(command).await?;
    Follower::refresh().await;
    Ok(outcome)
}

type Sending = Pin<Box<dyn Future<Output = Result<(), Refusal>>>>;

/// What submitting a form does.
#[derive(Clone)]
pub struct Submit(Arc<dyn Fn(Entries, Overlays) -> Sending + Send + Sync>);

impl Submit {
    pub fn new<F: Future<Output = Result<(), Refusal>> + 'static>(
        send: impl Fn(Entries, Overlays) -> F + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |entries, overlays| Box::pin(send(entries, overlays))))
    }

    /// Gives a command, closes the dialog if there is one, and says `done`.
    pub fn command<C: Into<Command>>(
        done: &'static str,
        build: impl Fn(&Entries) -> Result<C, Refusal> + Send + Sync + 'static,
    ) -> Self {
        async fn send(
            command: Result<Command, Refusal>,
            done: &str,
            overlays: Overlays,
        ) -> Result<(), Refusal> {
            give(command?).await?;
            overlays.close();
            overlays.tell(done);
            Ok(())
        }
        Self::new(move |entries, overlays| send(build(&entries).map(C::into), done, overlays))
    }
}

/// What a form tells its fields.
#[derive(Clone, Copy)]
pub(super) struct FormContext {
    /// Goes before each field's id.
    pub id: &'static str,
    pub refusal: RwSignal<Option<Refusal>>,
}

/// Its fields take their context from it, so they must be built among its children.
#[component]
pub fn Form(
    /// Left out in a dialog, of which there is only ever one.
    #[prop(default = "dialog")]
    id: &'static str,
    submit: Submit,
    button: &'static str,
    #[prop(optional)] danger: bool,
    children: Children,
) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let refusal = RwSignal::new(None::<Refusal>);
    let busy = RwSignal::new(false);
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        if busy.get_untracked() {
            return;
        }
        let form = event_target::<HtmlFormElement>(&event);
        let sending = submit.0(Entries::of(&form), overlays);
        busy.set(true);
        refusal.set(None);
        spawn_local(async move {
            let refused = sending.await.err().map(|refused| point_at_field(&form, refused));
            busy.try_set(false);
            // The dialog was closed before the answer came.
            if let Some(Some(unseen)) = refusal.try_set(refused) {
                overlays.warn(&unseen.message);
            }
        });
    };
    let general = move || refusal.get().filter(|refusal| refusal.field.is_none());
    let alert = |refusal: Option<Refusal>| {
        refusal.map(|refusal| {
            view! {
                <p class="refusal boxed" role="alert">
                    {refusal.message}
                </p>
            }
        })
    };
    let cancel = (id == "dialog").then(|| {
        view! {
            <button type="button" class="button" on:click=move |_| overlays.close()>
                "Cancel"
            </button>
        }
    });
    view! {
        <form class="form" method="post" novalidate on:submit=on_submit>
            <Provider value=FormContext { id, refusal }>{children()}</Provider>
            <div class="form-actions">
                {redraw(general, alert)} {cancel}
                <button
                    type="submit"
                    class=if danger { "button danger solid" } else { "button primary" }
                    disabled=move || !session.hydrated.get()
                    aria-busy=move || busy.get().to_string()
                >
                    {button}
                </button>
            </div>
        </form>
    }
    .into_any()
}

/// Moves the focus to the field at fault. If the form has none, the refusal is about the whole.
fn point_at_field(form: &HtmlFormElement, mut refusal: Refusal) -> Refusal {
    let named = |name: &String| form.query_selector(&format!("[name=\"{name}\"]")).ok().flatten();
    match refusal.field.as_ref().and_then(named) {
        Some(field) => _ = field.unchecked_ref::<HtmlElement>().focus(),
        None => refusal.field = None,
    }
    refusal
}
