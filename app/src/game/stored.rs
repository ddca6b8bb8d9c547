//! What this browser remembers. Where storage is refused, every choice lasts until the fight is left.

use client::bindings::Bindings;
use leptos::prelude::window;
use terms::{Class, Keyword};

pub const MUTED: Flag = Flag("emberwake.muted");
pub const HIDES_CHAT: Flag = Flag("emberwake.hides_chat");
pub const GUIDED: Flag = Flag("emberwake.guided");

pub struct Flag(&'static str);

impl Flag {
    pub fn is_set(&self) -> bool {
        read(self.0).is_some_and(|value| value == "true")
    }

    pub fn set(&self, is_set: bool) {
        write(self.0, &is_set.to_string());
    }
}

pub fn bindings(class: Class) -> Option<Bindings> {
    Bindings::restore(&read(&bindings_key(class))?)
}

pub fn keep_bindings(class: Class, bindings: &Bindings) {
    write(&bindings_key(class), &bindings.save());
}

fn bindings_key(class: Class) -> String {
    format!("emberwake.bindings.{}", class.key())
}

fn read(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

fn write(key: &str, value: &str) {
    if let Ok(Some(storage)) = window().local_storage() {
        _ = storage.set_item(key, value);
    }
}
