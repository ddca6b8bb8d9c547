//! Control flow over live data. A delta must never re-create what has not changed, since that
//! would take away focus and typed text.
//!
//! All of it rests on one keyed list, so the client holds one copy of that code.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use leptos::prelude::*;

/// A closure that reads one field of a memo: `part!(resident.zone.name)`.
macro_rules! part {
    ($memo:ident $(. $field:ident)+) => {
        move || Clone::clone(&$memo.read()$(.$field)+)
    };
}
pub(crate) use part;

pub trait Data: Clone + PartialEq + Send + Sync + 'static {}
impl<T: Clone + PartialEq + Send + Sync + 'static> Data for T {}

type Source<T> = Box<dyn Fn() -> T + Send + Sync>;
type Draw<T> = Box<dyn Fn(T) -> AnyView + Send + Sync>;

/// Shows `view` while the condition holds.
pub fn when<V: IntoView + 'static>(
    condition: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> V + Send + Sync + 'static,
) -> AnyView {
    rows(
        Box::new(move || if condition() { vec![0] } else { Vec::new() }),
        Box::new(move |_| view().into_any()),
    )
}

/// Builds `view` anew whenever the value changes, and at no other time.
pub fn redraw<T: Data, V: IntoView + 'static>(
    value: impl Fn() -> T + Send + Sync + 'static,
    view: impl Fn(T) -> V + Send + Sync + 'static,
) -> AnyView {
    each_fixed(move || vec![value()], view)
}

/// Builds `view` once for as long as there is a value, which it then follows.
pub fn optional<T: Data, V: IntoView + 'static>(
    value: impl Fn() -> Option<T> + Send + Sync + 'static,
    view: impl Fn(Memo<T>) -> V + Send + Sync + 'static,
) -> AnyView {
    fn present<T: Data>(value: Source<Option<T>>, view: Draw<Memo<T>>) -> AnyView {
        let value: Arc<dyn Fn() -> Option<T> + Send + Sync> = value.into();
        let watched = Arc::clone(&value);
        when(move || watched().is_some(), move || follow(Arc::clone(&value)).map(&view))
    }
    present(Box::new(value), Box::new(move |value| view(value).into_any()))
}

/// Builds a row once for each key. The row follows its item.
pub fn each<T: Data, V: IntoView + 'static>(
    items: impl Fn() -> Vec<T> + Send + Sync + 'static,
    key: fn(&T) -> u64,
    row: impl Fn(Memo<T>) -> V + Send + Sync + 'static,
) -> AnyView {
    fn list<T: Data>(items: Source<Vec<T>>, key: fn(&T) -> u64, row: Draw<Memo<T>>) -> AnyView {
        let items = Memo::new(move |_| items());
        let draw = move |wanted| {
            let find = move || items.read().iter().find(|item| key(item) == wanted).cloned();
            follow(Arc::new(find)).map(&row).into_any()
        };
        rows(Box::new(move || items.read().iter().map(key).collect()), Box::new(draw))
    }
    list(Box::new(items), key, Box::new(move |item| row(item).into_any()))
}

/// As [`each`], for items that seldom or never change: a row is built anew if its item does.
pub fn each_fixed<T: Data, V: IntoView + 'static>(
    items: impl Fn() -> Vec<T> + Send + Sync + 'static,
    row: impl Fn(T) -> V + Send + Sync + 'static,
) -> AnyView {
    fn list<T: Data>(items: Source<Vec<T>>, row: Draw<T>) -> AnyView {
        let known = Arc::new(Mutex::new((0, Vec::<(u64, T)>::new())));
        let written = Arc::clone(&known);
        let keys = move || {
            let items = items();
            let Ok(mut known) = written.lock() else { return Vec::new() };
            let (last_key, listed) = &mut *known;
            let mut before = std::mem::take(listed);
            for item in items {
                let kept = before.iter().position(|(_, old)| *old == item);
                *last_key += 1;
                listed.push((kept.map_or(*last_key, |index| before.remove(index).0), item));
            }
            listed.iter().map(|(key, _)| *key).collect()
        };
        let draw = move |wanted| {
            let item = known.lock().ok().and_then(|known| {
                known.1.iter().find(|(key, _)| *key == wanted).map(|(_, item)| item.clone())
            });
            item.map(&row).into_any()
        };
        rows(Box::new(keys), Box::new(draw))
    }
    list(Box::new(items), Box::new(move |item| row(item).into_any()))
}

/// A view may be asked to update just before it is removed, so it keeps its last value.
fn follow<T: Data>(value: Arc<dyn Fn() -> Option<T> + Send + Sync>) -> Option<Memo<T>> {
    let first = value()?;
    Some(Memo::new(move |last: Option<&T>| {
        value().unwrap_or_else(|| last.unwrap_or(&first).clone())
    }))
}

fn rows(keys: Source<Vec<u64>>, row: Draw<u64>) -> AnyView {
    let keys = Memo::new(move |_| keys());
    let owners = StoredValue::new(BTreeMap::<u64, Owner>::new());
    let current = move || {
        let keys = keys.get();
        // A removed row's effects may already be queued, and would read its disposed memos.
        owners.write_value().retain(|key, owner| {
            let stays = keys.contains(key);
            if !stays {
                owner.pause();
            }
            stays
        });
        keys
    };
    let row = Arc::new(row);
    let children = move |key| {
        if let (false, Some(owner)) = (cfg!(feature = "ssr"), Owner::current()) {
            owners.write_value().insert(key, owner);
        }
        untrack(|| row(key))
    };
    view! { <For each=current key=|key| *key children /> }.into_any()
}
