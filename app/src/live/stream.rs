//! One connection to the event stream. Dropping it closes it.

use api::{Refusal, delta::Delta};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventSource, MessageEvent};

use super::fetch::read_refusal;

use crate::reading;

const EVENTS: [&str; 5] = ["open", "error", "snapshot", "delta", "refused"];

pub enum Heard {
    Opened,
    Snapshot {
        cursor: String,
        snapshot: Value,
    },
    Delta {
        cursor: String,
        delta: Delta,
    },
    Refused(Refusal),
    /// The connection ended, or sent something unreadable.
    Dropped,
}

pub struct Stream {
    source: EventSource,
    listener: Closure<dyn Fn(Event)>,
}

impl Stream {
    pub fn open(url: &str, hear: impl Fn(Heard) + 'static) -> Option<Self> {
        let source = EventSource::new(url).ok()?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            hear(read(&event).unwrap_or(Heard::Dropped));
        });
        for name in EVENTS {
            source
                .add_event_listener_with_callback(name, listener.as_ref().unchecked_ref())
                .ok()?;
        }
        Some(Self { source, listener })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.source.close();
        for name in EVENTS {
            let listener = self.listener.as_ref().unchecked_ref();
            _ = self.source.remove_event_listener_with_callback(name, listener);
        }
    }
}

fn read(event: &Event) -> Option<Heard> {
    let name = event.type_();
    if name == "open" {
        return Some(Heard::Opened);
    }
    let message = event.dyn_ref::<MessageEvent>()?;
    let data: Value = serde_json::from_str(&message.data().as_string()?).ok()?;
    let cursor = message.last_event_id();
    Some(match name.as_str() {
        "snapshot" => Heard::Snapshot { cursor, snapshot: data },
        "delta" => Heard::Delta { cursor, delta: reading::read(&data)? },
        _ => Heard::Refused(read_refusal(&data)),
    })
}
