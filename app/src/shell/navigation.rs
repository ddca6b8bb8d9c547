//! Ties the address bar to the session. Browser only.
//!
//! The router's own table is not used, because [`api::Topic`] already is one, and the server
//! caches and streams by it.

use std::collections::BTreeMap;

use api::Topic;
use leptos::{ev, prelude::*};
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
    location::{BrowserUrl, LocationProvider},
};

use super::Frame;
use crate::{
    boot::Live,
    browser::focus_without_scrolling,
    live::{Follower, session},
    route::{Route, path_of},
};

#[component]
pub fn Navigation(live: Option<Live>) -> impl IntoView {
    let session = session();
    let address = use_location();
    let browser = use_context::<BrowserUrl>();
    let href = Memo::new(move |_| {
        let url = format!("{}?{}", address.pathname.get(), address.search.get());
        url.strip_prefix(&session.url("")).unwrap_or(&url).to_owned()
    });

    // The browser restores the scroll before the page has come, so it is done again after.
    let scrolls = StoredValue::new(BTreeMap::<String, i32>::new());
    let returning = StoredValue::new(false);
    window_event_listener(ev::popstate, move |_| returning.set_value(true));
    window_event_listener(ev::click, move |_| {
        returning.set_value(false);
        let top = window().scroll_y().unwrap_or_default() as i32;
        scrolls.write_value().insert(session.topic.read_untracked().href(), top);
    });

    let mut live = live;
    Effect::new(move |follower: Option<Follower>| {
        let route = Route::parse(&href.get(), session.edition);
        if let Some(follower) = follower {
            follower.go(route);
            return follower;
        }
        session.hydrated.set(true);
        if let Some(root) = document().document_element() {
            _ = root.set_attribute("data-hydrated", "");
        }
        Follower::start(session, live.take())
    });

    Effect::new(move |before: Option<String>| {
        let is_loading = session.loading.get();
        let topic = session.topic.get_untracked();
        let path = path_of(&topic);
        let Some(before) = before else { return path };
        if is_loading {
            return before;
        }
        if let Some(browser) = &browser {
            browser.ready_to_complete();
        }
        if path != before {
            focus_page();
        }
        if let (true, Some(&top)) = (returning.get_value(), scrolls.read_value().get(&topic.href()))
        {
            request_animation_frame(move || window().scroll_to_with_x_and_y(0.0, top.into()));
        }
        path
    });

    let navigate = use_navigate();
    Effect::new(move || {
        if let Some((href, replace)) = session.destination.get() {
            navigate(
                &href,
                NavigateOptions {
                    resolve: false,
                    replace,
                    scroll: !replace,
                    ..NavigateOptions::default()
                },
            );
        }
    });

    // A launch brings everyone in, whichever page they are on.
    let run =
        Memo::new(move |_| session.shown.read().viewer.as_ref().and_then(|viewer| viewer.run));
    Effect::new(move |before: Option<()>| {
        if let Some(run) = run.get().filter(|_| before.is_some()) {
            session.go(&Topic::run(run, true), false);
        }
    });

    let title = Memo::new(move |_| session.shown.read().title());
    Effect::new(move || document().set_title(&title.get()));

    view! { <Frame /> }
}

/// A keyboard or screen reader starts a new page at its top, as it would after a full load.
fn focus_page() {
    if let Some(main) = document().get_element_by_id("main") {
        focus_without_scrolling(&main);
    }
}
