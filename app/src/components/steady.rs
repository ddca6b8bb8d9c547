//! Lists that stand still while they are being read, and catch up with the first delta after.

use std::sync::Mutex;

use api::Topic;
use leptos::prelude::*;

use super::flow::Data;
use crate::live::session;

/// Still while the keyboard is inside `selector`, or the row that has it could be taken away.
pub fn steady<T: Data>(
    selector: &'static str,
    items: impl Fn() -> Vec<T> + Send + Sync + 'static,
) -> impl Fn() -> Vec<T> + Send + Sync + 'static {
    held_while(has_keyboard, selector, items)
}

/// For a list that grows at its head: also still while that is scrolled out of sight, since not
/// every browser keeps its place when rows arrive above it.
pub fn steady_feed<T: Data>(
    selector: &'static str,
    items: impl Fn() -> Vec<T> + Send + Sync + 'static,
) -> impl Fn() -> Vec<T> + Send + Sync + 'static {
    held_while(|selector| has_keyboard(selector) || is_scrolled_into(selector), selector, items)
}

fn held_while<T: Data>(
    is_being_read: fn(&str) -> bool,
    selector: &'static str,
    items: impl Fn() -> Vec<T> + Send + Sync + 'static,
) -> impl Fn() -> Vec<T> + Send + Sync + 'static {
    let session = session();
    let last = Mutex::new(None::<(Topic, Vec<T>)>);
    move || {
        session.shown.track();
        let (topic, items) = (session.topic.get(), items());
        let Ok(mut last) = last.lock() else { return items };
        match &*last {
            Some((at, held))
                if !cfg!(feature = "ssr") && *at == topic && is_being_read(selector) =>
            {
                held.clone()
            }
            _ => last.insert((topic, items)).1.clone(),
        }
    }
}

fn has_keyboard(selector: &str) -> bool {
    let focused = document().query_selector(&format!("{selector} :focus-visible"));
    focused.is_ok_and(|focused| focused.is_some())
}

fn is_scrolled_into(selector: &str) -> bool {
    let list = document().query_selector(selector).ok().flatten();
    list.is_some_and(|list| list.get_bounding_client_rect().top() < 0.0)
}
