//! The one dialog and the one passing notice. They live above the page, so no delta can close them.

use std::{sync::Arc, time::Duration};

use icondata_lu as lu;
use leptos::{html, prelude::*};

use super::{Icon, redraw};
use crate::live::session;

const TOAST_LASTS: Duration = Duration::from_secs(6);

#[derive(Clone)]
struct Dialog {
    title: String,
    body: Arc<dyn Fn() -> AnyView + Send + Sync>,
}

impl PartialEq for Dialog {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.body, &other.body)
    }
}

#[derive(Clone, PartialEq)]
struct Toast {
    /// Tells two notices with the same words apart.
    serial: u32,
    words: String,
    is_refusal: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Overlays {
    dialog: RwSignal<Option<Dialog>>,
    toast: RwSignal<Option<Toast>>,
    toasts_shown: StoredValue<u32>,
}

pub fn overlays() -> Overlays {
    expect_context()
}

impl Overlays {
    /// `body` may outlive whatever opened it, so it must hold values and not that view's memos.
    pub fn open<V: IntoView + 'static>(
        self,
        title: impl Into<String>,
        body: impl Fn() -> V + Send + Sync + 'static,
    ) {
        let body = Arc::new(move || body().into_any());
        self.dialog.set(Some(Dialog { title: title.into(), body }));
    }

    pub fn close(self) {
        self.dialog.set(None);
    }

    pub fn tell(self, words: &str) {
        let serial = self.show_toast(words, false);
        let expire = move || {
            if self.toasts_shown.get_value() == serial {
                self.toast.set(None);
            }
        };
        set_timeout(expire, TOAST_LASTS);
    }

    /// Stays until it is dismissed or replaced.
    pub fn warn(self, words: &str) {
        self.show_toast(words, true);
    }

    /// A refusal that has since been got round.
    pub fn dismiss(self) {
        self.toast.update(|toast| _ = toast.take_if(|it| it.is_refusal));
    }

    fn show_toast(self, words: &str, is_refusal: bool) -> u32 {
        let serial = self.toasts_shown.get_value() + 1;
        self.toasts_shown.set_value(serial);
        self.toast.set(Some(Toast { serial, words: words.to_owned(), is_refusal }));
        serial
    }
}

#[component]
pub fn DialogHost() -> impl IntoView {
    let (overlays, topic) = (overlays(), session().topic);
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || {
        topic.track();
        overlays.close();
    });
    Effect::new(move || {
        let is_wanted = overlays.dialog.read().is_some();
        let Some(element) = element.get() else { return };
        if !is_wanted {
            return element.close();
        }
        // Once its body is there, so that the focus starts on the first field.
        request_animation_frame(move || {
            if overlays.dialog.read_untracked().is_some() {
                element.close();
                _ = element.show_modal();
            }
        });
    });
    let contents = move |dialog: Option<Dialog>| {
        dialog.map(|Dialog { title, body }| {
            view! {
                <h2 id="dialog-title">{title}</h2>
                {body()}
                <button
                    type="button"
                    class="dismiss"
                    aria-label="Close"
                    on:click=move |_| overlays.close()
                >
                    <Icon glyph=lu::LuX />
                </button>
            }
        })
    };
    view! {
        <dialog
            node_ref=element
            aria-labelledby="dialog-title"
            on:cancel=move |_: web_sys::Event| overlays.close()
        >
            {redraw(move || overlays.dialog.get(), contents)}
        </dialog>
    }
    .into_any()
}

#[component]
pub fn ToastHost() -> impl IntoView {
    let toast = overlays().toast;
    let contents = move |shown: Option<Toast>| {
        shown.map(|Toast { words, is_refusal, .. }| {
            view! {
                <p class="toast" data-tint=if is_refusal { "failed" } else { "confirmed" }>
                    <Icon glyph=if is_refusal { lu::LuTriangleAlert } else { lu::LuCheck } />
                    <span>{words}</span>
                    <button
                        type="button"
                        class="dismiss"
                        aria-label="Dismiss"
                        on:click=move |_| toast.set(None)
                    >
                        <Icon glyph=lu::LuX />
                    </button>
                </p>
            }
        })
    };
    view! {
        <div class="toasts" role="status">
            {redraw(move || toast.get(), contents)}
        </div>
    }
    .into_any()
}
