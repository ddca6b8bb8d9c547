//! What stands in for a page that cannot be shown, and what to do next.

use api::{Code, Refusal};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{components::Icon, live::session, route::OVERVIEW};

#[component]
pub fn Refused(refusal: Refusal) -> impl IntoView {
    let session = session();
    let (glyph, next) = match refusal.code {
        Code::Hidden => (lu::LuEyeOff, "This page will return by itself if it is shown again."),
        Code::Forbidden | Code::Unauthenticated => {
            (lu::LuLock, "If you have another account, sign in with that.")
        }
        code if code.is_passing() => (lu::LuWifiOff, "This page will keep trying by itself."),
        _ => (lu::LuCompass, "Check the address, or start again from the overview."),
    };
    let shown = session.shown.read_untracked();
    let has_overview = shown.realm.is_some() || refusal.code != Code::Hidden;
    let way_back = (has_overview && shown.route.topic() != Some(&OVERVIEW)).then(|| {
        view! {
            <a class="button primary" href=session.href(&OVERVIEW)>
                "Go to the overview"
            </a>
        }
    });
    view! {
        <div class="threshold">
            <Icon glyph />
            <h1>{refusal.code.label()}</h1>
            <p>{refusal.message}</p>
            <p class="hint">{next}</p>
            {way_back}
        </div>
    }
    .into_any()
}
