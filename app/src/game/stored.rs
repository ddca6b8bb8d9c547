//! A player's settings and key bindings: kept in the browser, and with their account if they have one.

use std::{cell::RefCell, collections::BTreeMap};

use api::commands::SavePreference;
use client::{Device, bindings::Bindings};
use leptos::{prelude::*, task::spawn_local};
use terms::{Class, Keyword};

use crate::{live::Session, storage, writes};

pub const MUTED: Flag = Flag("muted");
pub const HIDES_CHAT: Flag = Flag("hides_chat");

thread_local! {
    /// The account's, as they were last taken over. `None` for someone who is not signed in.
    static ADOPTED: RefCell<Option<BTreeMap<String, String>>> = const { RefCell::new(None) };
}

/// Only what has changed since the last time, or a page that lags would undo a newer choice.
pub fn adopt(session: Session) {
    let account = session.shown.read_untracked().viewer.as_ref().map(|it| it.preferences.clone());
    let before = ADOPTED.replace(account.clone()).unwrap_or_default();
    for (key, value) in
        account.iter().flatten().filter(|&(key, value)| before.get(key) != Some(value))
    {
        storage::write(&in_browser(key), value);
    }
}

/// A phone has a guide of its own, which someone who began at a keyboard has yet to see.
pub fn guided(device: Device) -> Flag {
    Flag(if device == Device::Touch { "guided_by_touch" } else { "guided" })
}

pub struct Flag(&'static str);

impl Flag {
    pub fn is_set(&self) -> bool {
        read(self.0).is_some_and(|value| value == "true")
    }

    pub fn set(&self, is_set: bool) {
        write(self.0, is_set.to_string());
    }
}

pub fn bindings(class: Class) -> Option<Bindings> {
    Bindings::restore(&read(&bindings_key(class))?)
}

pub fn keep_bindings(class: Class, bindings: &Bindings) {
    write(&bindings_key(class), bindings.save());
}

fn bindings_key(class: Class) -> String {
    format!("bindings.{}", class.key())
}

fn in_browser(key: &str) -> String {
    format!("emberwake.{key}")
}

fn read(key: &str) -> Option<String> {
    storage::read(&in_browser(key))
        .or_else(|| ADOPTED.with_borrow(|all| all.as_ref()?.get(key).cloned()))
}

/// If the realm cannot be reached, this browser still has it.
fn write(key: &str, value: String) {
    storage::write(&in_browser(key), &value);
    if ADOPTED.with_borrow(Option::is_some) {
        let save = SavePreference { key: key.to_owned(), value };
        spawn_local(async move { drop(writes::send(save.into()).await) });
    }
}
