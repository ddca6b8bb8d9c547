//! The way through a list that is longer than a page. The place lives in the URL.

use api::Topic;
use icondata_lu as lu;
use leptos::prelude::*;

use super::{Icon, optional};
use crate::live::session;

/// The link stays the same element from page to page, so that it keeps the focus.
fn step(
    to: impl Fn() -> Option<Topic> + Send + Sync + 'static,
    label: &'static str,
    is_onward: bool,
) -> AnyView {
    let session = session();
    optional(to, move |to| {
        view! {
            <a class="button" class:onward=is_onward href=move || session.href(&to.read())>
                {(!is_onward).then(|| view! { <Icon glyph=lu::LuChevronLeft /> })}
                {label}
                {is_onward.then(|| view! { <Icon glyph=lu::LuChevronRight /> })}
            </a>
        }
    })
}

/// `place` is the page's number, and how many there are.
#[component]
pub fn NumberedPager(
    #[prop(into)] place: Signal<(u32, u32)>,
    topic: Callback<u32, Topic>,
) -> impl IntoView {
    let (page, pages) = (move || place.get().0, move || place.get().1);
    view! {
        <nav class="pager" aria-label="Pages" hidden=move || { pages() < 2 }>
            {step(move || (page() > 1).then(|| topic.run(page() - 1)), "Previous", false)}
            <span>{move || format!("Page {} of {}", page(), pages())}</span>
            {step(move || (page() < pages()).then(|| topic.run(page() + 1)), "Next", true)}
        </nav>
    }
    .into_any()
}

/// For a list that starts with the newest. Each is `None` where there is nowhere to go.
#[component]
pub fn OlderPager(
    #[prop(into)] newest: Signal<Option<Topic>>,
    #[prop(into)] older: Signal<Option<Topic>>,
) -> impl IntoView {
    view! { <div class="pager">{step(move || newest.get(), "Newest", false)}{step(move || older.get(), "Older", true)}</div> }
        .into_any()
}
