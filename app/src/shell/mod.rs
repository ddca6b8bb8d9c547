//! What surrounds every page.

mod masthead;
mod navigation;
mod staleness;
mod summons;

use api::{Role, Section};
use leptos::prelude::*;
use leptos_router::components::Router;
use masthead::Masthead;
use navigation::Navigation;
use staleness::{AsSaved, Staleness};

use crate::{
    boot::{Boot, Opening},
    components::{DialogHost, Overlays, ToastHost, redraw},
    live::{Session, Shown, session},
    pages::CurrentPage,
    route::path_of,
};

/// The page in the browser. It hydrates what `render` wrote from the same boot.
#[component]
pub fn App(boot: Boot) -> impl IntoView {
    let address = location();
    let (path, query) = (address.pathname(), address.search());
    let url = path.unwrap_or_default() + &query.unwrap_or_default();
    Session::open(&boot, url.strip_prefix(&boot.base).unwrap_or(&url));
    let live = match boot.opening {
        Opening::Live(live) => Some(live),
        _ => None,
    };
    view! {
        <Router base=boot.base>
            <Navigation live />
        </Router>
    }
}

/// Who is looking and what they may open. All that depends on it is built anew when it changes.
#[derive(Clone, PartialEq)]
struct Access {
    role: Option<Role>,
    sections: Option<Vec<Section>>,
    shares_parts: bool,
}

impl Access {
    fn of(shown: &Shown) -> Self {
        Self {
            role: shown.viewer.as_ref().map(|viewer| viewer.role),
            sections: shown.realm.as_ref().map(|realm| realm.sections.clone()),
            shares_parts: shown.realm.as_ref().is_some_and(|realm| realm.shares_parts),
        }
    }
}

#[component]
pub fn Frame() -> impl IntoView {
    let session = session();
    provide_context(Overlays::default());
    let access = move || Access::of(&session.shown.read());
    let page = move || {
        let shown = session.shown.read();
        // Sharing a part changes the masthead, and must not take away what someone is typing.
        let access = Access { shares_parts: false, ..Access::of(&shown) };
        (access, shown.route.topic().map(path_of), shown.refusal.clone())
    };
    view! {
        <a class="skip" href="#main" rel="external">
            "Skip to the page"
        </a>
        {redraw(access, |_| view! { <Masthead /> })}
        <Staleness />
        <main id="main" tabindex="-1" aria-busy=move || session.loading.get().to_string()>
            <summons::Summons />
            <AsSaved />
            {redraw(page, |_| view! { <CurrentPage /> })}
        </main>
        <footer class="colophon">
            "An Emberwake realm. Its residents are simulated, and live on while nobody watches. "
            <a href=session.url("/credits")>"Credits"</a>
        </footer>
        <DialogHost />
        <ToastHost />
    }
    .into_any()
}
